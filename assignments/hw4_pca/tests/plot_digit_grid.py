"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "plot_digit_grid"
points = 0

@test_case(points=None, hidden=False)
def test_thirteen_digits(env):
    from sklearn.datasets import load_digits
    from jointlab.plot_checks import pca
    rules = (pca.shows_digits, pca.ten_to_a_row, pca.without_axes)
    check.plot(env, 'plot_digit_grid', (load_digits().images[200:213],), *rules)
