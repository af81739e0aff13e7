"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "decorrelating_angle"
points = 0

@test_case(points=None, hidden=False)
def test_five_matrices(env):
    for rows in ([[6.0, 2], [2, 3]], [[1.0, -1], [-1, 7]], [[2.0, 1], [1, 2]], [[2.0, 0], [0, 5]], [[3.0, 0], [0, 3]]):
        angle = check.numbers(check.call(env, 'decorrelating_angle', np.array(rows)), ())
        check.that(np.isfinite(angle), f'For `cov = {rows}` the angle is {angle}.', 'Is there a 0 / 0?')
        (first, between), (_, second) = rows
        left = between * np.cos(2 * angle) - (first - second) / 2 * np.sin(2 * angle)
        small = abs(left) <= 0.002 * np.hypot(first - second, 2 * between)
        check.that(small, f'For `cov = {rows}` your angle, {angle:.4f}, leaves a covariance of {left:.3f}.', 'Check its sign, its unit, each factor of 2, and any case that you treat separately.')
