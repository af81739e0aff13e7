"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "mean_and_covariance"
points = 0

@test_case(points=None, hidden=False)
def test_a_tall_and_a_wide_table(env):
    X = np.array([[0.0, 1], [2, 1], [4, 7]])
    check.returns(env, 'mean_and_covariance', (X,), ([2, 3], [[4, 6], [6, 12]]), advice='Is the data centred, and is the divisor n - 1?')
    X, cov = (np.array([[1, 0, 2], [2, 3, 0]]) / 3, np.array([[1, 3, -2], [3, 9, -6], [-2, -6, 4]]) / 18)
    check.returns(env, 'mean_and_covariance', (X,), ([1 / 2, 1 / 2, 1 / 3], cov), advice='Here n = 2 and d = 3. Do not round.')
    check.whole_numbers(env, 'mean_and_covariance', (np.array([[0, 1], [1, 4]]),), ([0.5, 2.5], [[0.5, 1.5], [1.5, 4.5]]))
