"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "pixel_moments"
points = 0

@test_case(points=None, hidden=False)
def test_two_images(env):
    ramp = np.arange(64.0) / 8
    mean, spread = check.parts(check.call(env, 'pixel_moments', np.array([ramp, 2 * ramp])), 2)
    mean, spread = (check.numbers(mean, (8, 8)), check.numbers(spread, (8, 8)))
    example = 'Of two images, pixel 16 (row 2, column 0) has ink 2 in one and 4 in the other.'
    check.that(np.allclose(mean.ravel(), 1.5 * ramp, atol=0.0001), f'{example} Its mean should be 3, and yours is {mean[2, 0]:.4g}; other pixels were tried too.', 'Average down each column, and return the means first.')
    check.that(np.allclose(spread.ravel(), 0.5 * ramp, atol=0.0001), f'{example} Its standard deviation should be 1, and yours is {spread[2, 0]:.4g}; other pixels were tried too.', 'Divide by n, and take the square root.')
    check.whole_numbers(env, 'pixel_moments', (np.tile([[0], [1]], 64),), (np.full((8, 8), 0.5),) * 2)
