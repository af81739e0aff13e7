"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "principal_components"
points = 0

@test_case(points=None, hidden=False)
def test_a_turned_cross(env):
    arms = np.array([[2.0, 3, 6], [6, 2, -3], [3, -6, 2]]) / 7
    cross = np.vstack([arms * [[21], [14], [7]], arms * [[-21], [-14], [-7]]])
    rows = check.Close(signs='rows')
    check.returns(env, 'principal_components', (cross, 2), arms[:2], rows, 'Either sign will do. Mind the order, and whether your route gives rows or columns.')
    check.returns(env, 'principal_components', (cross + 30, 1), arms[:1], rows, 'Shifting the data must change nothing. Is it centred?')
    upright = np.array([[1.0, 0], [-1, 0], [0, 3], [0, -3]])
    check.returns(env, 'principal_components', (upright, 1), [[0, 1]], rows, 'The greatest variance comes first. `eig` does not sort its eigenvalues.')
