"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "plot_corner"
points = 0

@test_case(points=None, hidden=False)
def test_skewed_samples(env):
    from jointlab.plot_checks import gaussians
    first, noise = np.random.default_rng(0).gamma(4, 0.5, size=(2, 500))
    samples = np.column_stack([first, 1 - first - noise])
    check.plot(env, 'plot_corner', (samples,), *gaussians.CORNER)
