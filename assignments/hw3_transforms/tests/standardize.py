"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "standardize"
points = 0

@test_case(points=None, hidden=False)
def test_four_rows(env):
    X = np.array([[1.0, 30], [1, 90], [5, 110], [5, 170]])
    check.returns(env, 'standardize', (X,), np.array([[-1, -1.4], [-1, -0.2], [1, 0.2], [1, 1.4]]), advice='Treat each column by itself, with the divisor n.')
    X = np.array([[0.0, 7], [0, 7], [3, 7]])
    check.returns(env, 'standardize', (X,), np.array([[-1, 0], [-1, 0], [2, 0]]) / np.sqrt(2), advice='A constant column must become zeros, and the others be standardised as usual. Do not round.')
    check.returns(env, 'standardize', (np.array([[0.1], [0.3]]),), [[-1], [1]], advice='A small spread is scaled like any other.')
    check.whole_numbers(env, 'standardize', (np.array([[0], [0], [3]]),), np.array([[-1], [-1], [2]]) / np.sqrt(2))
    check.keeps_arguments(env, 'standardize', (X,))
