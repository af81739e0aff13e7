"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "plot_embedding"
points = 0

@test_case(points=None, hidden=False)
def test_six_small_classes(env):
    from jointlab.plot_checks import pca
    rng = np.random.default_rng(0)
    labels = rng.permutation(np.arange(30) % 6)
    points = rng.uniform(-1, 1, size=(30, 2)) + np.column_stack([1.8 * labels - 4.5, 7 * (labels % 2) - 3.5])
    check.plot(env, 'plot_embedding', (points, labels), pca.shows_points, pca.true_key)
