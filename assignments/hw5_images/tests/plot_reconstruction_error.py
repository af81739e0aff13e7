"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "plot_reconstruction_error"
points = 0

@test_case(points=None, hidden=False)
def test_five_errors(env):
    from jointlab.plot_checks import images
    ks, errors = (np.array([1, 2, 5, 10, 20]), np.array([12.0, 9.5, 6.0, 3.5, 1.5]))
    check.plot(env, 'plot_reconstruction_error', (ks, errors), images.shows_errors, images.error_labels)
