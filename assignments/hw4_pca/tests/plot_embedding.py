"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "plot_embedding"
points = 0

@test_case(points=None, hidden=False)
def test_six_small_classes(env):
    from jointlab.figures.rules import embedding
    labels = np.arange(24) % 6
    points = np.random.default_rng(0).normal(size=(24, 2)) + np.column_stack([2 * labels, labels % 2])
    check.plot(env, 'plot_embedding', (points, labels), embedding.shows_points, embedding.classes_apart)
