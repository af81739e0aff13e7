"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "plot_decorrelation"
points = 0

@test_case(points=None, hidden=False)
def test_a_small_cloud(env):
    from jointlab.plot_checks import transforms
    after = np.random.default_rng(1).uniform(-1, 1, size=(12, 2)) * [1.1, 0.5]
    before = after @ np.array([[5, 12], [-12, 5]]) / 13 + [2.4, 2.8]
    rules = (transforms.shows_both, transforms.side_by_side, transforms.equal_scales)
    check.plot(env, 'plot_decorrelation', (before, after), *rules)
