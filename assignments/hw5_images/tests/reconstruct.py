"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "reconstruct"
points = 0

@test_case(points=None, hidden=False)
def test_a_turned_cross(env):
    arms = np.array([[6.0, 9, 18], [12, 4, -6], [3, -6, 2]])
    cross = np.vstack([arms, -arms])
    two_arms = cross * np.tile([1, 1, 0], 2)[:, None]
    one_arm = cross * np.tile([1, 0, 0], 2)[:, None]
    check.returns(env, 'reconstruct', (cross, 2), two_arms, advice='Two components keep the two long arms of this cross, and lose the short one.')
    check.returns(env, 'reconstruct', (cross + 20, 1), one_arm + 20, advice='Subtract the mean before you project, and add it back afterwards.')
    upright = np.array([[1.0, 0], [-1, 0], [0, 4], [0, -4]])
    check.returns(env, 'reconstruct', (upright, 1), upright * [0, 1], advice='Keep the direction of greatest variance, wherever `eig` or `eigh` lists it.')
    check.whole_numbers(env, 'reconstruct', (np.array([[0, 0], [0, 1], [6, 0], [6, 1]]), 1), [[0, 0.5], [0, 0.5], [6, 0.5], [6, 0.5]])
    check.keeps_arguments(env, 'reconstruct', (cross + 20, 1))
