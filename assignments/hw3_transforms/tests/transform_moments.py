"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "transform_moments"
points = 0

@test_case(points=None, hidden=False)
def test_three_maps(env):
    mean, cov = (np.array([1.0, 2]), np.array([[4.0, 1], [1, 9]]))
    shear, shift = (np.array([[1.0, 2], [0, 1]]), np.array([10.0, 20]))
    check.returns(env, 'transform_moments', (shear, shift, mean, cov), ([15, 22], [[44, 19], [19, 9]]), advice='Here Y2 = X2 + 20. What must its variance be?')
    check.returns(env, 'transform_moments', (np.array([[1.0, 1]]), np.zeros(1), mean, cov), ([3], [[15]]), advice='This A forms the sum X1 + X2.')
    tall, expected = (np.array([[1, 0], [0, 1], [1 / 3, 1 / 3]]), np.array([[12, 3, 5], [3, 27, 10], [5, 10, 5]]) / 3)
    check.returns(env, 'transform_moments', (tall, np.ones(3), mean, cov), ([2, 3, 2], expected), advice='This A makes three variables out of two. Do not round.')
    check.whole_numbers(env, 'transform_moments', (np.array([[0.5, 0], [0, 1]]), np.array([0, 0]), np.array([1, 2]), np.array([[1, 1], [1, 9]])), ([0.5, 2], [[0.25, 0.5], [0.5, 9]]))
