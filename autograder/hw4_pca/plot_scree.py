import numpy as np

from jointlab.plot_checks import pca
from jointlab_grader.marking import Plot


def twelve_ratios(rng):
    falling = np.cumprod(rng.uniform(0.7, 0.88, size=12))
    return (falling / falling.sum() * rng.uniform(0.7, 0.85),)


question = Plot("plot_scree")
question.case("shows the ratios", 6, twelve_ratios, pca.shows_ratios)
question.case("both axes are labelled", 2, twelve_ratios, pca.scree_labels)
