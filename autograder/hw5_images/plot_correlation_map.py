import numpy as np

from jointlab.plot_checks import images
from jointlab_grader.marking import Plot
from jointlab_reference.images import pixel_correlation


def strong_correlations(rng):
    """Of both signs, with two constant pixels, for a pixel off the image's diagonal."""
    X = rng.normal(size=(12, 3)) @ rng.normal(size=(3, 64)) + rng.normal(size=(12, 64)) / 4
    allowed = rng.permutation(np.flatnonzero(np.arange(63) % 9))
    # The pixel least like any other, so that no other's map can pass for its own.
    likeness = abs(pixel_correlation(X) - np.eye(64)).max(axis=1)
    pixel = min(allowed[2:], key=likeness.__getitem__)
    X[:, allowed[:2]] = 0
    return pixel_correlation(X), int(pixel)


question = Plot("plot_correlation_map")
question.case("shows the pixel's map", 4, strong_correlations, images.shows_correlations)
question.case("has a colour bar", 2, strong_correlations, images.has_a_key)
