import numpy as np

from jointlab.figures.rules import scree
from jointlab_grader.marking import Plot


def six_ratios(rng):
    falling = np.cumprod(rng.uniform(0.5, 0.8, size=6))
    return (falling / falling.sum() * rng.uniform(0.7, 0.85),)


question = Plot("plot_scree")
question.case("shows the ratios", 6, six_ratios, scree.shows_ratios)
question.case("both axes are labelled", 2, six_ratios, scree.labelled)

globals().update(question.as_otter_test())
