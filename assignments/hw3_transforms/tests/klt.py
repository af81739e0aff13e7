"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "klt"
points = 0

@test_case(points=None, hidden=False)
def test_a_turned_cross(env):
    arms = np.array([[1.0, 4, 8], [8, -4, 1], [4, 7, -4]]) / 9
    coordinates = np.vstack([np.diag([27.0, 18, 9]), np.diag([-27.0, -18, -9])])
    cross, columns = (coordinates @ arms, check.Close(0.001, signs='columns'))
    check.returns(env, 'klt', (cross,), coordinates, columns, 'Either sign will do for each column. Mind their order, and whether you need U or its transpose.')
    check.returns(env, 'klt', (cross + [50, -20, 10],), coordinates, columns, 'Shifting the data must change nothing. Is each column centred on its own mean?')
    flat = coordinates * [1, 1, 0] / 700
    check.returns(env, 'klt', (flat @ arms,), flat, columns, 'Keep every column, however small its variance, and do not round.')
    check.whole_numbers(env, 'klt', (np.array([[0, 1], [1, 1], [4, 1], [5, 1]]),), [[-2.5, 0], [-1.5, 0], [1.5, 0], [2.5, 0]], columns)
