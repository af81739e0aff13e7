"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "plot_pixel_marginals"
points = 0

@test_case(points=None, hidden=False)
def test_three_pixels(env):
    from sklearn.datasets import load_digits
    from jointlab.figures.rules import marginals
    some_images = load_digits().data[:300]
    check.plot(env, 'plot_pixel_marginals', (some_images, [21, 43, 59]), marginals.shows_marginals, marginals.names_pixels)
