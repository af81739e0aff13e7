import numpy as np

from jointlab.figures.rules import embedding
from jointlab_grader.marking import Plot


def six_classes(rng):
    """Labelled 0 to 5 like the notebook's, so that a loop over `range(6)` is right too."""
    labels = rng.permutation(np.repeat(np.arange(6), 5))
    centres = rng.normal(size=(6, 2)) * [4, 2]
    return centres[labels] + rng.normal(size=(30, 2)), labels


question = Plot("plot_embedding")
question.case("shows the points", 4, six_classes, embedding.shows_points)
question.case("the classes can be told apart", 4, six_classes, embedding.classes_apart)

globals().update(question.as_otter_test())
