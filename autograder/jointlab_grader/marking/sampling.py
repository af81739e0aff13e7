"""Judges a sampler by the distribution of its draws, never by the draws themselves.

Each test takes the chance with which it may fail a right sampler. A question shares RISK out
among all the tests that it makes.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import chdtri, ndtri

from jointlab_grader.marking.inputs import Array

DRAWS = 20_000  # enough for the known mistakes to lie far beyond the limits
RISK = 9e-7  # that a right sampler loses any mark


def ks_distance(values: Array, cdf: Callable[[Array], Array]) -> float:
    """The largest gap between the CDF of the (n,) values and a continuous `cdf`."""
    expected = cdf(np.sort(values))
    steps = np.arange(len(values) + 1) / len(values)
    return float(np.maximum(steps[1:] - expected, expected - steps[:-1]).max())


def follows(values: Array, cdf: Callable[[Array], Array], risk: float) -> bool:
    """Whether the (n,) values suit `cdf`. Right ones are refused with a chance below `risk`.

    It is the Kolmogorov–Smirnov test, with the Dvoretzky–Kiefer–Wolfowitz bound as its limit.

        follows(draws, scipy.stats.norm(5, 2).cdf, RISK)
    """
    return bool(ks_distance(values, cdf) < np.sqrt(np.log(2 / risk) / (2 * len(values))))


def has_zero_mean(values: Array, risk: float) -> bool:
    """Whether the mean of the (n,) values suits standard normal draws, as in `follows`."""
    return bool(abs(values.mean()) * np.sqrt(len(values)) < -ndtri(risk / 2))


def has_unit_variance(values: Array, risk: float) -> bool:
    """Whether their variance does. It is taken about their own mean, which is judged apart."""
    high, low = chdtri(len(values) - 1, [risk / 2, 1 - risk / 2])
    return bool(low < len(values) * values.var() < high)
