"""Makes hidden inputs on which right and wrong answers lie far apart."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

# For worked examples. All are off-centre, and their principal variances differ.
UPRIGHT_CROSS = np.array([[4.0, 1], [6, 1], [5, -1], [5, 3]])
TURNED_CROSS = np.array([[16.0, 28], [4, 12], [14, 17], [6, 23]])
SOLID_CROSS = np.array(
    [[7.0, 11, 23], [-5, -7, -13], [13, 6, -1], [-11, -2, 11], [4, -4, 7], [-2, 8, 3]]
)
WIDE_TABLE = np.array([[1.0, 2, 0, 4], [3, 2, 1, 0], [8, 2, 5, 2]])


def rotation(rng: np.random.Generator, d: int) -> Array:
    """A random (d, d) orthogonal matrix.

    `turn * values @ turn.T`, with `turn = rotation(rng, 3)`, has the eigenvalues `values`.
    """
    return np.linalg.qr(rng.normal(size=(d, d)))[0]


def cloud(rng: np.random.Generator, n: int, d: int, *, shifted: bool = True) -> Array:
    """n > d correlated rows whose principal variances fall by a factor of 1.7 to 2.6 each.

    Its d column means lie well away from 0 if it is `shifted`, and are 0 otherwise. Keep n below
    10·d, where scikit-learn's PCA would change to a less exact solver.

        question.case("eight rows", 2, lambda rng: (cloud(rng, 8, 3),))
    """
    noise = rng.normal(size=(n, d))
    white = np.linalg.qr(noise - noise.mean(axis=0))[0] * np.sqrt(n - 1)
    spreads = 6 / np.cumprod(rng.uniform(1.3, 1.6, size=d))
    shift = rng.uniform(3, 8, size=d) * rng.choice([-1, 1], size=d) if shifted else 0
    data: Array = (white * spreads) @ rotation(rng, d) + shift
    return data


def unsorted_cloud(rng: np.random.Generator, n: int, d: int, k: int) -> Array:
    """A `cloud` for which `np.linalg.eig` does not happen to put the k largest variances first."""
    while True:
        data = cloud(rng, n, d)
        if (np.argsort(-np.linalg.eig(np.cov(data.T))[0].real)[:k] != np.arange(k)).any():
            return data


def wide_cloud(rng: np.random.Generator, n: int, d: int) -> Array:
    """A `cloud` of rank 4, for 4 < n < d: wider than it is tall. Its first column is constant."""
    turned = cloud(rng, n, 4, shifted=False) @ rotation(rng, d - 1)[:4]
    return np.asarray(np.insert(turned, 0, 0, axis=1) + rng.integers(3, 9, size=d))


def whole_cloud(rng: np.random.Generator, n: int, d: int) -> NDArray[np.int64]:
    """A `cloud` of integers, for `Function.whole_numbers`. Keep d to 4, or rounding blurs it."""
    return np.round(3 * cloud(rng, n, d)).astype(np.int64)
