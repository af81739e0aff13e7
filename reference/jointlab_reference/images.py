"""8 × 8 images as draws from a joint distribution, and how well a few components rebuild them."""

import numpy as np

from jointlab_reference.arrays import Array
from jointlab_reference.moments import centre, mean_and_covariance, standardize
from jointlab_reference.pca import principal_axes, principal_components

SHAPE = 8, 8


def pixel_moments(X: Array) -> tuple[Array, Array]:
    """The mean image and the standard-deviation image, with divisor n."""
    variances = (centre(X) ** 2).mean(axis=0)
    return X.mean(axis=0).reshape(SHAPE), np.sqrt(variances).reshape(SHAPE)


def pixel_correlation(X: Array) -> Array:
    """NaN in the whole row and column of a constant pixel."""
    scaled = np.where(np.ptp(X, axis=0) > 0, standardize(X), np.nan)
    correlation: Array = scaled.T @ scaled / len(X)
    return correlation


def total_variance(X: Array) -> float:
    """The trace of the covariance, with divisor n."""
    return float(np.trace(mean_and_covariance(X)[1])) * (len(X) - 1) / len(X)


def covariance_rank(X: Array) -> int:
    """How many eigenvalues of the covariance are too large to be rounding errors."""
    variances = principal_axes(X)[0]
    return int(np.count_nonzero(variances > variances[0] * len(variances) * np.finfo(float).eps))


def nearest_on_plane(X: Array, origin: Array, directions: Array) -> Array:
    """Each row's nearest point on the plane through `origin` along the orthonormal rows given."""
    nearest: Array = origin + (X - origin) @ directions.T @ directions
    return nearest


def rebuild(train: Array, test: Array, k: int) -> Array:
    """`test` from the mean and the first k components of `train`."""
    return nearest_on_plane(test, train.mean(axis=0), principal_components(train, k))


def anomaly_scores(train: Array, test: Array, k: int) -> Array:
    scores: Array = ((test - rebuild(train, test, k)) ** 2).mean(axis=1)
    return scores


def held_out_error(train: Array, test: Array, k: int) -> float:
    return float(anomaly_scores(train, test, k).mean())


def reconstruct(X: Array, k: int) -> Array:
    return rebuild(X, X, k)


def reconstruction_error(X: Array, k: int) -> float:
    return held_out_error(X, X, k)
