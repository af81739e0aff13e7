import numpy as np

from jointlab.plot_checks import transforms
from jointlab_grader.marking import Plot


def filling(rng, low, high):
    """Sixteen points that reach all four sides of a box."""
    points = rng.uniform(size=(16, 2))
    return low + (points - points.min(axis=0)) / np.ptp(points, axis=0) * np.subtract(high, low)


def tall_and_wide(rng):
    """Within the ranges of the notebook's clouds, so that limits chosen for those do no harm.

    One is tall and one is wide, and together they are wider than any usual panel, so that
    none has equal scales by chance, with shared axes or without.
    Both are small beside their distance apart, or `axis("equal")` would crop a shared axis.
    """
    return filling(rng, (3.0, 0.6), (3.7, 2.4)), filling(rng, (-1.1, -0.25), (0.2, 0.25))


question = Plot("plot_decorrelation")
question.case("shows both clouds", 3, tall_and_wide, transforms.shows_both)
question.case("side by side", 1, tall_and_wide, transforms.side_by_side)
question.case("each with equal scales", 2, tall_and_wide, transforms.equal_scales)
