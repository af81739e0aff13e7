"""Joint tables, affine maps of a random vector, and the maps that decorrelate it."""

import numpy as np

from jointlab_reference.arrays import Array
from jointlab_reference.moments import centre, eigendecompose, mean_and_covariance

ROUNDING = 1e-9  # probabilities that differ by less count as equal


def marginals(joint_pmf: Array) -> tuple[Array, Array]:
    """The PMFs of X, which indexes the rows, and of Y."""
    return joint_pmf.sum(axis=1), joint_pmf.sum(axis=0)


def dependence(joint_pmf: Array) -> Array:
    """How far each cell lies above the product of its marginals."""
    return joint_pmf - np.outer(*marginals(joint_pmf))


def is_independent(joint_pmf: Array) -> bool:
    return bool(np.abs(dependence(joint_pmf)).max() < ROUNDING)


def transform_moments(A: Array, b: Array, mean: Array, cov: Array) -> tuple[Array, Array]:
    """The mean and covariance of AX + b."""
    return A @ mean + b, A @ cov @ A.T


def turned_axes(angle: float) -> Array:
    """Its rows are the axes of the plane, turned anticlockwise by `angle` radians."""
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([[cos, sin], [-sin, cos]])


def decorrelating_angle(cov: Array) -> float:
    """The turn that lays the first axis along the greatest variance. Quarter turns may be added."""
    return float(np.arctan2(2 * cov[0, 1], cov[0, 0] - cov[1, 1]) / 2)


def klt(X: Array) -> Array:
    """The centred rows in the eigenbasis of their covariance, by falling variance."""
    scores: Array = centre(X) @ eigendecompose(mean_and_covariance(X)[1])[1]
    return scores
