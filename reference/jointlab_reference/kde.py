"""Gaussian kernel density estimates. `bandwidth` is the standard deviation of the kernel.

The estimate is an equal mixture of normals with independent coordinates, so every quantity is an
average over the data of a product with one factor for each column.
"""

import numpy as np
from scipy.special import ndtr, softmax

from jointlab_reference.arrays import Array

Range = tuple[float, float]


def kernels(x: Array | float, data: Array, bandwidth: float) -> Array:
    """The height of each of the N kernels at each x, along a new last axis."""
    z = np.subtract.outer(x, data) / bandwidth
    return np.asarray(np.exp(-(z**2) / 2) / (bandwidth * np.sqrt(2 * np.pi)))


def masses(a: float, b: float, data: Array, bandwidth: float) -> Array:
    """The mass of each of the N kernels between a and b."""
    return np.asarray(ndtr((b - data) / bandwidth) - ndtr((a - data) / bandwidth))


def empirical_probability(data: Array, a: float, b: float) -> float:
    return np.count_nonzero((a < data) & (data <= b)) / len(data)


def kde_pdf(x: Array, data: Array, bandwidth: float) -> Array:
    return np.asarray(kernels(x, data, bandwidth).mean(axis=-1))


def kde_cdf(x: Array, data: Array, bandwidth: float) -> Array:
    return np.asarray(ndtr(np.subtract.outer(x, data) / bandwidth).mean(axis=-1))


def kde_interval(a: float, b: float, data: Array, bandwidth: float) -> float:
    return float(masses(a, b, data, bandwidth).mean())


def kde_pdf_2d(points: Array, data: Array, bandwidth: float) -> Array:
    across, up = (kernels(points[:, axis], data[:, axis], bandwidth) for axis in (0, 1))
    return np.asarray((across * up).mean(axis=-1))


def kde_rectangle(x_range: Range, y_range: Range, data: Array, bandwidth: float) -> float:
    across, up = masses(*x_range, data[:, 0], bandwidth), masses(*y_range, data[:, 1], bandwidth)
    return float((across * up).mean())


def kde_marginal(x: Array, data: Array, bandwidth: float, axis: int) -> Array:
    return kde_pdf(x, data[:, axis], bandwidth)


def kde_conditional(x: Array, y: float, data: Array, bandwidth: float) -> Array:
    """The density of column 0 where column 1 is y: rows count by how near to y they lie."""
    weights = softmax(-(((y - data[:, 1]) / bandwidth) ** 2) / 2)  # never 0 / 0, however far y is
    return np.asarray(kernels(x, data[:, 0], bandwidth) @ weights)


def kde_sample(data: Array, bandwidth: float, n: int, rng: np.random.Generator) -> Array:
    centres = data[rng.integers(len(data), size=n)]
    return centres + bandwidth * rng.standard_normal(centres.shape)
