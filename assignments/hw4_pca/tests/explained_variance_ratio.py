"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "explained_variance_ratio"
points = 0

@test_case(points=None, hidden=False)
def test_a_cross(env):
    cross = np.array([[3.0, 0], [-3, 0], [0, 1], [0, -1]])
    check.returns(env, 'explained_variance_ratio', (cross, 2), [0.9, 0.1])
    check.returns(env, 'explained_variance_ratio', (cross, 1), [0.9], advice='The denominator has all the eigenvalues.')
    turned = cross @ np.array([[0.6, 0.8], [-0.8, 0.6]]) + [10, 20]
    check.returns(env, 'explained_variance_ratio', (turned, 2), [0.9, 0.1], advice='Turning or shifting the data must change nothing. Is it centred?')
    check.returns(env, 'explained_variance_ratio', (cross[:, ::-1], 2), [0.9, 0.1], advice='The largest comes first. `eig` does not sort its eigenvalues.')
