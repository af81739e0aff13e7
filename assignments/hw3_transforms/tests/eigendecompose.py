"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "eigendecompose"
points = 0

@test_case(points=None, hidden=False)
def test_known_axes(env):
    compare = check.each(check.Close(), check.Close(0.001, signs='columns'))
    advice = 'Either sign will do for each column. Mind the order, and reorder columns, not rows.'
    check.returns(env, 'eigendecompose', (np.diag([2.0, 1, 5]),), ([5, 2, 1], np.eye(3)[:, [2, 0, 1]]), compare, advice)
    cov = np.array([[34.0, 12], [12, 41]])
    check.returns(env, 'eigendecompose', (cov,), ([50, 25], np.array([[0.6, -0.8], [0.8, 0.6]])), compare, advice)
    singular, vectors = (np.array([[1, 2], [2, 4]]) / 3, np.array([[1, -2], [2, 1]]) / np.sqrt(5))
    check.returns(env, 'eigendecompose', (singular,), ([5 / 3, 0], vectors), compare, 'An eigenvalue of 0 counts too. Do not round.')
    vectors = check.numbers(check.parts(check.call(env, 'eigendecompose', np.diag([2.0, 5, 2])), 2)[1], (3, 3))
    check.that(np.allclose(vectors.T @ vectors, np.eye(3), atol=0.001), 'For `np.diag([2, 5, 2])`, the columns are not unit vectors at right angles.', 'An eigenvalue that occurs twice has two different eigenvectors.')
