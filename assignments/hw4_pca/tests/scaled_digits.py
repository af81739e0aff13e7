"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "scaled_digits"
points = 0

@test_case(points=None, hidden=False)
def test_means_and_variances(env):
    scaled = check.value(env, 'scaled_digits', (1083, 64))
    check.that(np.isfinite(scaled).all(), 'Some entries are NaN or infinite.', 'Which columns have a standard deviation of 0?')
    check.that(np.allclose(scaled.mean(axis=0), 0, atol=0.0001), 'Not every column has mean 0.', "Subtract each column's own mean.")
    unit = np.isclose(scaled.std(axis=0), 1, atol=0.001).sum()
    check.that(unit == 61, f'{unit} columns have variance 1, but 61 should.', 'Divide each column by its own standard deviation.')
