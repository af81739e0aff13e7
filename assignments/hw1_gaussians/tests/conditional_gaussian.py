"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "conditional_gaussian"
points = 0

@test_case(points=None, hidden=False)
def test_rho_of_a_half(env):
    mean, near = (np.array([10.0, 20]), check.Close(relative=0.001))
    check.returns(env, 'conditional_gaussian', (mean, np.array([[4.0, 4], [4, 16]]), 24.0), (11, 3), near, 'The standard deviations are 2 and 4, and rho is 0.5.')
    check.returns(env, 'conditional_gaussian', (mean, np.array([[4.0, -4], [-4, 16]]), 24.0), (9, 3), near, 'Here rho is -0.5.')
    check.whole_numbers(env, 'conditional_gaussian', (np.array([10, 20]), np.array([[4, 2], [2, 8]]), 21), (10.25, 3.5), near)
