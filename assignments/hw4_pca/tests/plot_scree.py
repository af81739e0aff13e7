"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "plot_scree"
points = 0

@test_case(points=None, hidden=False)
def test_five_ratios(env):
    from jointlab.figures.rules import scree
    ratios = np.array([0.42, 0.23, 0.12, 0.07, 0.03])
    check.plot(env, 'plot_scree', (ratios,), scree.shows_ratios, scree.labelled)
