"""Makes hidden inputs on which right and wrong answers lie far apart."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def rotation(rng: np.random.Generator, d: int) -> Array:
    """A random orthogonal matrix."""
    return np.linalg.qr(rng.normal(size=(d, d)))[0]


def cloud(rng: np.random.Generator, n: int, d: int, *, shifted: bool = True) -> Array:
    """n > d correlated rows whose principal variances fall by a factor of 1.7 to 2.6 each.

    Keep n below 10·d, where scikit-learn's PCA would change to a less exact solver.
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
