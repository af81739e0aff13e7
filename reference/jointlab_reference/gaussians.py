"""The multivariate normal distribution. Rows are points."""

import numpy as np

from jointlab_reference.arrays import Array

ROUNDING = 1e-12  # an eigenvalue that is a smaller share of the largest counts as 0


def covariance_matrix(var1: float, var2: float, rho: float) -> Array:
    between = rho * np.sqrt(var1 * var2)
    return np.array([[var1, between], [between, var2]])


def is_positive_definite(matrix: Array) -> bool:
    """Symmetric, with every eigenvalue above zero by more than a rounding error."""
    values = np.linalg.eigvalsh(matrix)
    return bool(np.allclose(matrix, matrix.T) and values.min() > ROUNDING * np.abs(values).max())


def whiten(points: Array, mean: Array, cov: Array) -> Array:
    """The (n, d) points in coordinates in which the Gaussian is the standard one."""
    return np.asarray(np.linalg.solve(np.linalg.cholesky(cov), (points - mean).T).T)


def gaussian_pdf(points: Array, mean: Array, cov: Array) -> Array:
    squared_distances = (whiten(points, mean, cov) ** 2).sum(axis=1)
    density: Array = np.exp(-squared_distances / 2) / np.sqrt(np.linalg.det(2 * np.pi * cov))
    return density


def conditional_gaussian(mean: Array, cov: Array, x2: float) -> tuple[float, float]:
    """The mean and variance of X1 given X2 = x2."""
    slope = cov[0, 1] / cov[1, 1]
    return float(mean[0] + slope * (x2 - mean[1])), float(cov[0, 0] - slope * cov[0, 1])


def share_within(distance: float) -> float:
    """The probability within a Mahalanobis distance of the mean, in two dimensions."""
    return float(-np.expm1(-(distance**2) / 2))
