import numpy as np

from jointlab.plot_checks import images
from jointlab_grader.marking import Plot

# No tick on an axis of counts would happen to carry these numbers.
UNROUND = [pixel for pixel in range(17, 64, 2) if pixel % 5]
# Where the large hump and the small one lie, as shares of full ink.
CHANCES = [0.2, 0.85], [0.8, 0.15], [0.1, 0.6], [0.9, 0.4], [0.45, 0.95]


def two_humped_pixels(rng, count=2):
    """Unlike each other, a real pixel and a normal curve, however much they are smoothed.

    They are listed in falling order, so that sorting the names but not the data shows.
    """
    X = rng.integers(0, 17, size=(120, 64))
    pixels = sorted(rng.choice(UNROUND, size=count, replace=False).tolist(), reverse=True)
    for pixel, chances in zip(pixels, CHANCES[:count], strict=True):
        humps = rng.binomial(16, np.repeat(chances, [60, 26]))
        X[:, pixel] = rng.permutation([*humps, *range(17), *range(17)])
    return X.astype(float), pixels


def one_and_five(rng):
    """Five overflow a fixed row of three panels, and a fixed square of four."""
    return [two_humped_pixels(rng, count) for count in (1, 5)]


question = Plot("plot_pixel_marginals")
question.case("shows each distribution", 4, two_humped_pixels, images.shows_marginals)
question.case("names each pixel", 2, two_humped_pixels, images.names_pixels)
question.case("a list of any length", 1, one_and_five, images.shows_marginals)
