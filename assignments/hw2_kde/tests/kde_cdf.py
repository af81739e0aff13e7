"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "kde_cdf"
points = 0

@test_case(points=None, hidden=False)
def test_three_bumps(env):
    data = np.array([-1.0, 0, 3])
    accuracy = check.Close(relative=0, absolute=0.0005)
    x = np.array([3.0, -0.5, 1.5, -2.0])
    check.returns(env, 'kde_cdf', (x, data, 0.5), [0.833333, 0.333333, 0.666667, 0.007594], accuracy, 'To the left of 3 lie two whole bumps and half of the third. Does your integral start at minus infinity?')
    check.returns(env, 'kde_cdf', (x, data, 2.0), [0.803481, 0.346686, 0.63145, 0.157801], accuracy, 'A wide kernel reaches a long way to the left.')
    check.whole_numbers(env, 'kde_cdf', (np.array([3, -2]), np.array([-1, 0, 3]), 0.5), [0.833333, 0.007594], accuracy)
