"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "held_out_error"
points = 0

@test_case(points=None, hidden=False)
def test_points_off_a_line(env):
    line = np.array([[0.0, 5], [1, 5], [5, 5]])
    check.returns(env, 'held_out_error', (line, np.array([[2.0, 2], [2, 8]]), 1), 4.5, advice='The training points lie on the line y = 5, so each test point is rebuilt as its nearest point on that line.')
    check.returns(env, 'held_out_error', (line, np.array([[0.0, 6], [9, 8]]), 1), 2.5, advice='Centre `test` on the mean of `train`, not on its own.')
    check.returns(env, 'held_out_error', (line[:, ::-1], np.array([[2.0, 2], [8, 2]]), 1), 4.5, advice='Keep the direction of greatest variance, wherever `eig` or `eigh` lists it.')
    check.keeps_arguments(env, 'held_out_error', (line, np.array([[0.0, 6], [9, 8]]), 1))
