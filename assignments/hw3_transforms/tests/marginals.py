"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "marginals"
points = 0

@test_case(points=None, hidden=False)
def test_two_tables(env):
    joint = np.array([[0.1, 0.2, 0.4], [0.05, 0.15, 0.1]])
    check.returns(env, 'marginals', (joint,), ([0.7, 0.3], [0.15, 0.35, 0.5]), advice='Each marginal must add up to 1.')
    joint, totals = (np.arange(20).reshape(4, 5), (np.array([10, 35, 60, 85]), np.array([30, 34, 38, 42, 46])))
    check.returns(env, 'marginals', (joint / 190,), (totals[0] / 190, totals[1] / 190), advice='Use every row and column, and do not round.')
