"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "covariance_matrix"
points = 0

@test_case(points=None, hidden=False)
def test_variances_4_and_25(env):
    check.returns(env, 'covariance_matrix', (4.0, 25.0, 0.0), [[4, 0], [0, 25]], advice='The variances go on the diagonal as they are.')
    check.returns(env, 'covariance_matrix', (4.0, 25.0, -0.3), [[4, -3], [-3, 25]], advice='The standard deviations are 2 and 5.')
    check.returns(env, 'covariance_matrix', (4, 25, 0.25), [[4, 2.5], [2.5, 25]], advice='An array made from ints holds only ints: use `dtype=float`.')
    check.returns(env, 'covariance_matrix', (4.0, 25.0, 1.5), [[4, 15], [15, 25]], advice='Use any rho as it is, even one beyond 1.')
