import numpy as np

from jointlab.plot_checks import images
from jointlab_grader.marking import Plot


def six_errors(rng):
    """At uneven values of k, so that a plot against 1, 2, 3 differs."""
    ks = np.cumsum([2, *rng.permutation([1, 2, 3, 5, 7])])
    return ks, 14 * np.cumprod(rng.uniform(0.55, 0.8, size=6))


question = Plot("plot_reconstruction_error")
question.case("shows the error against k", 4, six_errors, images.shows_errors)
question.case("both axes are labelled", 1, six_errors, images.error_labels)
