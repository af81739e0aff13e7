"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "plot_eigendigits"
points = 0

@test_case(points=None, hidden=False)
def test_nine_patterns_and_two(env):
    from jointlab.plot_checks import pca
    patterns = np.random.default_rng(0).normal(size=(9, 64)) / 8
    for some in (patterns, patterns[:2]):
        check.plot(env, 'plot_eigendigits', (some,), pca.shows_eigendigits, pca.eigendigit_titles)
