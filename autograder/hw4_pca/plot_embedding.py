import numpy as np

from jointlab.plot_checks import pca
from jointlab_grader.marking import Plot


def six_classes(rng):
    """Labelled like the notebook's map and within its limits, so `range(6)` is right too."""
    labels = rng.permutation(np.repeat(np.arange(6), 5))
    centres = rng.normal(size=(6, 2)) * [4, 2]
    points = centres[labels] + rng.normal(size=(30, 2))
    return points / abs(points).max(axis=0) * [5, 4], labels


question = Plot("plot_embedding")
question.case("shows the points", 4, six_classes, pca.shows_points)
question.case("the classes can be told apart", 3, six_classes, pca.classes_apart)
question.case("any key to the classes is true", 1, six_classes, pca.true_key)
