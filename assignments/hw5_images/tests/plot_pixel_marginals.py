"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "plot_pixel_marginals"
points = 0

@test_case(points=None, hidden=False)
def test_five_pixels_and_one(env):
    from sklearn.datasets import load_digits
    from jointlab.plot_checks import images
    some_images = load_digits().data[:300]
    for pixels in ([21, 43, 59, 26, 36], [43]):
        check.plot(env, 'plot_pixel_marginals', (some_images, pixels), images.shows_marginals, images.names_pixels)
