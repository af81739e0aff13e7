"""Means, covariances and their eigenvectors. Rows are observations."""

import numpy as np

from jointlab_reference.arrays import Array


def centre(X: Array) -> Array:
    centred: Array = X - X.mean(axis=0)
    return centred


def mean_and_covariance(X: Array) -> tuple[Array, Array]:
    """With divisor n − 1."""
    centred = centre(X)
    return X.mean(axis=0), centred.T @ centred / (len(X) - 1)


def standardize(X: Array) -> Array:
    """Mean 0 and variance 1 with divisor n. A constant column becomes zeros."""
    varies = np.ptp(X, axis=0) > 0
    scaled: Array = np.divide(centre(X), X.std(axis=0), out=np.zeros(X.shape), where=varies)
    return scaled


def eigendecompose(cov: Array) -> tuple[Array, Array]:
    """Eigenvalues falling, and unit eigenvectors as columns."""
    values, vectors = np.linalg.eigh(cov)
    return values[::-1], vectors[:, ::-1]
