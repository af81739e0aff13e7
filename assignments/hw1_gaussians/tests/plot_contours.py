"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "plot_contours"
points = 0

@test_case(points=None, hidden=False)
def test_a_tilted_gaussian(env):
    from jointlab.plot_checks import gaussians
    mean, cov = (np.array([-12.0, 15.0]), np.array([[0.8, -0.8], [-0.8, 2.4]]))
    check.plot(env, 'plot_contours', (mean, cov), gaussians.in_view, gaussians.centred, gaussians.shaped, gaussians.several)
