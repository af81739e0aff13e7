"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "is_independent"
points = 0

@test_case(points=None, hidden=False)
def test_small_tables(env):
    coins = np.array([[1, 1, 2], [3, 3, 6]]) / 16
    check.returns(env, 'is_independent', (coins,), True)
    check.returns(env, 'is_independent', (np.array([[0.5, 0], [0, 0.5]]),), False)
    rounded = np.array([[0.02, 0.03, 0.05], [0.04, 0.06, 0.1], [0.14, 0.21, 0.35]])
    check.returns(env, 'is_independent', (rounded,), True, advice='Allow for rounding.')
    nearly = np.array([[0.1, 0.202, 0.198], [0.1, 0.198, 0.202]])
    check.returns(env, 'is_independent', (nearly,), False, advice='Test every cell, and allow for no more than rounding.')
    bent = np.array([[2, 2, 2], [2, 3, 1], [2, 0, 4], [2, 3, 1]]) / 24
    check.returns(env, 'is_independent', (bent,), False, advice='Test every cell: one row, one column or one summary is not enough.')
    check.returns(env, 'is_independent', (np.array([[0.25, 0.75], [0, 0]]),), True, advice='Does the row of zeros cause a 0 / 0?')
    check.returns(env, 'is_independent', (np.roll(bent, -1, axis=0),), False, advice='The last cell must not decide alone.')
