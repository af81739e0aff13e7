"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "plot_decorrelation"
points = 0

@test_case(points=None, hidden=False)
def test_a_small_cloud(env):
    from jointlab.figures.rules import decorrelation
    after = np.random.default_rng(1).uniform(-1, 1, size=(12, 2)) * [1.1, 0.5]
    before = after @ np.array([[5, 12], [-12, 5]]) / 13 + [2.4, 2.8]
    rules = (decorrelation.shows_both, decorrelation.side_by_side, decorrelation.equal_scales)
    check.plot(env, 'plot_decorrelation', (before, after), *rules)
