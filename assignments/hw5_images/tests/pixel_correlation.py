"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "pixel_correlation"
points = 0

@test_case(points=None, hidden=False)
def test_four_images(env):
    X = np.tile(np.array([[1.0, 9, 2, 5], [2, 7, 1, 5], [3, 5, 4, 5], [4, 3, 3, 5]]), 16)
    R = check.numbers(check.call(env, 'pixel_correlation', X), (64, 64))
    for other, expected in enumerate([1, -1, 0.6]):
        problem = f'Pixels with the values `{X[:, 0].tolist()}` and `{X[:, other].tolist()}` have correlation {expected}, but yours is {R[0, other]:.4g}.'
        check.that(np.allclose(R[::4, other::4], expected, atol=0.0001), problem, 'Centre each column, and use one divisor throughout.')
    constant = np.arange(64) % 4 == 3
    check.that(np.array_equal(np.isnan(R), constant | constant[:, None]), 'The NaN entries are not in the right places.', 'They fill the row and the column of every constant pixel, whatever its value.')
    check.whole_numbers(env, 'pixel_correlation', (np.tile([[0], [1], [4]], 64),), np.ones((64, 64)))
