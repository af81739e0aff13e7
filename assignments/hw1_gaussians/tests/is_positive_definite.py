"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "is_positive_definite"
points = 0

@test_case(points=None, hidden=False)
def test_six_matrices(env):
    for matrix, expected, advice in [([[2, -1], [-1, 2]], True, 'Its eigenvalues are 1 and 3.'), ([[1, 2], [2, 1]], False, 'Its eigenvalues are -1 and 3.'), ([[1, 1], [1, 1]], False, 'It is singular: its eigenvalues are 0 and 2.'), ([[2, 1], [0, 2]], False, 'It is not symmetric.'), ([[2, 1, 0], [1, 2, 1], [0, 1, 2]], True, 'The matrix may have any size.'), ([[1, 2, 2], [2, 1, 2], [2, 2, 1]], False, 'Its eigenvalues are -1, -1 and 5.')]:
        check.returns(env, 'is_positive_definite', (np.array(matrix, dtype=float),), expected, advice=advice)
