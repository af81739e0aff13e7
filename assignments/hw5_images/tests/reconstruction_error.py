"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "reconstruction_error"
points = 0

@test_case(points=None, hidden=False)
def test_a_cross(env):
    cross = np.array([[5.0, 0], [-5, 0], [0, 3], [0, -3]])
    check.returns(env, 'reconstruction_error', (cross, 1), 2.25, advice='Two of the eight entries are out by 3.')
    check.returns(env, 'reconstruction_error', (cross + [10, 20], 1), 2.25, advice='Shifting the data must change nothing.')
    check.returns(env, 'reconstruction_error', (cross[:, ::-1], 1), 2.25, advice='Keep the direction of greatest variance, wherever `eig` or `eigh` lists it.')
    check.returns(env, 'reconstruction_error', (cross, 2), 0, advice='With every component kept, nothing is lost.')
    check.keeps_arguments(env, 'reconstruction_error', (cross + 20, 1))
