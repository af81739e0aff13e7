"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "gaussian_pdf"
points = 0

@test_case(points=None, hidden=False)
def test_two_variables(env):
    mean, cov = (np.array([1.0, 2]), np.array([[5.0, 4], [4, 5]]))
    points = np.array([[1.0, 2], [4, 5], [2, 1]])
    check.returns(env, 'gaussian_pdf', (points, mean, cov), np.array([0.0530516, 0.0195166, 0.0195166]), advice='Here the determinant is 9, and the squared distances are 0, 2 and 2.')

@test_case(points=None, hidden=False)
def test_one_and_three_variables(env):
    advice = 'The constant in front depends on the number of variables.'
    check.returns(env, 'gaussian_pdf', (np.array([[0.0], [2]]), np.zeros(1), np.array([[4.0]])), np.array([0.199471, 0.120985]), advice=advice)
    check.returns(env, 'gaussian_pdf', (np.array([[0.0, 0, 0], [1, 1, 0]]), np.zeros(3), np.eye(3)), np.array([0.0634936, 0.023358]), advice=advice)
    check.whole_numbers(env, 'gaussian_pdf', (np.array([[0], [2]]), np.array([0]), np.array([[4]])), [0.199471, 0.120985])
