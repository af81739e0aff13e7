from functools import partial

import numpy as np
from scipy.special import ndtri

from jointlab.plot_checks import gaussians
from jointlab_grader.marking import Plot


def skewed_samples(rng):
    """Skewed, so that the mean is not the median, and with columns that share no quantile.

    They are skewed in opposite directions, so a 2D histogram differs from its transpose.
    Each column is an evenly spread sample put in a random order, so its shape is the same for
    every seed.
    """
    first = rng.normal(size=400)
    ranks = np.argsort(np.argsort([first, rng.choice([-1, 1]) * first + rng.normal(size=400)]))
    skewed = np.expm1(0.3 * ndtri((ranks.T + 0.5) / 400)) / 0.3 * [1, -1]
    return (skewed * rng.uniform([0.8, 1.6], [1.2, 2]) + rng.uniform([2, -3], [3, -2]),)


question = Plot("plot_corner")
question.case("the marginal of column 0", 1.5, skewed_samples, partial(gaussians.marginal, 0))
question.case("the marginal of column 1", 1.5, skewed_samples, partial(gaussians.marginal, 1))
question.case("the joint distribution", 2, skewed_samples, gaussians.joint)
question.case("column 0 runs across the joint panel", 1, skewed_samples, gaussians.joint_upright)
question.case("a median is marked", 1, skewed_samples, gaussians.a_median)
question.case("the three quantiles of column 0", 1, skewed_samples, partial(gaussians.quantiles, 0))
question.case("the three quantiles of column 1", 1, skewed_samples, partial(gaussians.quantiles, 1))
