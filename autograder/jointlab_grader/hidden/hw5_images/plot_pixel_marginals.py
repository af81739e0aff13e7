import numpy as np

from jointlab.figures.rules import marginals
from jointlab_grader.marking import Plot

# No tick on an axis of counts would happen to carry these numbers.
UNROUND = [pixel for pixel in range(17, 64, 2) if pixel % 5]


def two_humped_pixels(rng):
    """Unlike each other, a real pixel and a normal curve, however much they are smoothed."""
    X = rng.integers(0, 17, size=(120, 64))
    pixels = rng.choice(UNROUND, size=2, replace=False).tolist()
    for pixel, chances in zip(pixels, ([0.2, 0.85], [0.8, 0.15]), strict=True):
        humps = rng.binomial(16, np.repeat(chances, [60, 26]))
        X[:, pixel] = rng.permutation([*humps, *range(17), *range(17)])
    return X.astype(float), pixels


question = Plot("plot_pixel_marginals")
question.case("shows each distribution", 5, two_humped_pixels, marginals.shows_marginals)
question.case("names each pixel", 2, two_humped_pixels, marginals.names_pixels)

globals().update(question.as_otter_test())
