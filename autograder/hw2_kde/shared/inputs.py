"""A few rows under wide kernels: quadrature is quick, and finds every bump from minus infinity.

Neither the bandwidth nor the data's spread is near 1, which would hide most misreadings of it.
"""

import numpy as np

from jointlab_reference.moments import centre

# Wide kernels lie this far out, beyond a grid from -10 to 10 but still within reach of `quad`.
FAR_X, FAR_Y = -11, 9
# Narrow kernels are also shrunk by this factor, to the Abalone's scale, where densities exceed 1.
SMALL = 0.12
# Wide ones are also stretched by this one, past any fixed margin around the data.
LARGE = 4

# For worked examples.
THREE_VALUES = np.array([4.0, 1, 1])
THREE_PAIRS = np.array([[4.0, 5], [1, 2], [1, 2]])


def narrow(rng):
    return rng.uniform(0.5, 0.62)


def wide(rng):
    return rng.uniform(1.6, 1.9)


def values(rng):
    """Seven unsorted values in two groups, two of them equal."""
    distinct = np.array([-2.2, -1.3, 0.9, 1.4, 2.0, 2.7]) + rng.uniform(-0.2, 0.2, size=6)
    return rng.permutation(np.append(distinct, distinct[3]))


def pairs(rng):
    """Seven rows, two of them equal. The columns rise together, and differ in centre and spread."""
    rows = np.array([[-2.0, 0.2], [-1.3, 1.0], [0.8, 2.2], [1.3, 3.4], [1.8, 2.6], [2.5, 4.2]])
    distinct = rows + rng.uniform(-0.15, 0.15, size=rows.shape)
    return rng.permutation(np.vstack([distinct, distinct[2]]))


def far_pairs(rng):
    return pairs(rng) + np.array([FAR_X, FAR_Y])


def whole_values(rng):
    """`x`, `data` and a bandwidth, for a function of one variable."""
    return np.array([2, -1, 0]), np.round(values(rng)).astype(np.int64), wide(rng)


def near(rng, *places):
    return np.array(places) + rng.uniform(-0.1, 0.1, size=np.shape(places))


def just_above(column):
    """A limit so near an observation that counting differs from using a tiny bandwidth."""
    return float(column.max()) + 0.005


def between(rng, low, high):
    return tuple(near(rng, low, high).tolist())


# Plots get data on the Abalone's scale, so a grid or a margin that suits those will do.


def values_to_plot(rng):
    data = np.concatenate([rng.uniform(0.2, 0.32, size=10), rng.uniform(0.48, 0.72, size=20)])
    a, b = rng.uniform(0.41, 0.44), rng.uniform(0.63, 0.66)
    return rng.permutation(data), rng.uniform(0.038, 0.045), a, b


def pairs_to_plot(rng):
    """Three unequal clumps. The columns are uncorrelated, with one spread, because only then can
    seaborn and SciPy be given a round kernel. Their ranges differ, so a mixed-up grid shows."""
    angles = np.radians(np.repeat([15, 135, 255], [11, 8, 5]))
    rows = np.column_stack([np.cos(angles), np.sin(angles)]) + rng.uniform(-0.3, 0.3, size=(24, 2))
    left, _, right = np.linalg.svd(centre(rows), full_matrices=False)
    data = [0.45, 0.9] + 0.17 * np.sqrt(len(rows) - 1) * left @ right
    x_range, y_range = np.array([[0.36, 0.6], [0.67, 0.97]]) + rng.uniform(-0.01, 0.01, (2, 2))
    return rng.permutation(data), rng.uniform(0.068, 0.072), tuple(x_range), tuple(y_range)
