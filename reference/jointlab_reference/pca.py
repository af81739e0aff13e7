"""Principal component analysis. Every function centres `X` and none scales it."""

import numpy as np

from jointlab_reference.arrays import Array
from jointlab_reference.moments import centre, eigendecompose, mean_and_covariance


def principal_axes(X: Array) -> tuple[Array, Array]:
    """The variance along every principal direction, and the directions as columns."""
    return eigendecompose(mean_and_covariance(X)[1])


def explained_variance_ratio(X: Array, k: int) -> Array:
    variances = principal_axes(X)[0]
    return variances[:k] / float(variances.sum())


def components_needed(ratios: Array, fraction: float) -> int:
    """The fewest components whose ratios add up to at least `fraction`."""
    return int(np.count_nonzero(np.cumsum(ratios) < fraction)) + 1


def principal_components(X: Array, k: int) -> Array:
    return principal_axes(X)[1][:, :k].T


def project(X: Array, k: int) -> Array:
    scores: Array = centre(X) @ principal_components(X, k).T
    return scores
