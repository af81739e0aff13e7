"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "plot_scree"
points = 0

@test_case(points=None, hidden=False)
def test_thirteen_ratios(env):
    from jointlab.plot_checks import pca
    ratios = np.array([32, 18, 12, 8, 6, 5, 4, 3, 2.5, 2, 1.5, 1.2, 1]) / 100
    check.plot(env, 'plot_scree', (ratios,), pca.shows_ratios, pca.scree_labels)
