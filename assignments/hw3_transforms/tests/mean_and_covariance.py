"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "mean_and_covariance"
points = 0

@test_case(points=None, hidden=False)
def test_three_points(env):
    X = np.array([[0.0, 1], [2, 1], [4, 7]])
    check.returns(env, 'mean_and_covariance', (X,), ([2, 3], [[4, 6], [6, 12]]), advice='Is the data centred, and is the divisor n - 1?')
