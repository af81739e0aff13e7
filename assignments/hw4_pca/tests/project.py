"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "project"
points = 0

@test_case(points=None, hidden=False)
def test_a_turned_cross(env):
    scores = np.array([[10.0, 0], [-10, 0], [0, 5], [0, -5]])
    cross = scores @ np.array([[0.6, 0.8], [-0.8, 0.6]])
    columns = check.Close(signs='columns')
    check.returns(env, 'project', (cross, 2), scores, columns, 'Either sign will do for each column.')
    check.returns(env, 'project', (cross + [10, 20], 1), scores[:, :1], columns, 'Shifting the data must change nothing. Do you project the centred data?')
    check.returns(env, 'project', (scores[:, ::-1], 2), scores, columns, 'The greatest variance comes first. `eig` does not sort its eigenvalues.')
    check.whole_numbers(env, 'project', (np.array([[0, 1], [1, 1], [4, 1], [5, 1]]), 1), [[-2.5], [-1.5], [1.5], [2.5]], columns)
