"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "plot_correlation_map"
points = 0

@test_case(points=None, hidden=False)
def test_made_up_correlations(env):
    from jointlab.plot_checks import images
    angles = np.random.default_rng(0).uniform(0, 2 * np.pi, size=64)
    angles[7] = np.nan
    correlation = np.cos(angles - angles[:, None])
    check.plot(env, 'plot_correlation_map', (correlation, 11), images.shows_correlations, images.has_a_key)
