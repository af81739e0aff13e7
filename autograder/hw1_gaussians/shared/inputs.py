"""Makes hidden Gaussians on which right and wrong answers lie far apart."""

import numpy as np

from jointlab_reference.arrays import Array


def gaussian(rng: np.random.Generator, d: int) -> tuple[Array, Array]:
    """A mean away from 0, and a covariance with strong correlations of either sign.

    The variances differ from 1 and from each other, or a missing root or square would not show.
    """
    places = np.arange(d)
    deviations = rng.permutation(1.6 * 1.5**places * rng.uniform(0.95, 1.05, size=d))
    deviations *= rng.choice([-1, 1], size=d)
    correlations = rng.uniform(0.55, 0.75) ** abs(places[:, None] - places)
    mean = rng.uniform(2, 5, size=d) * rng.choice([-1, 1], size=d)
    return mean, correlations * np.outer(deviations, deviations)
