"""The real data that hidden tests draw on."""

from functools import cache
from importlib.metadata import distribution

import numpy as np
from numpy.typing import NDArray

from jointlab_reference.arrays import Array


@cache
def digits() -> tuple[Array, NDArray[np.int64]]:
    """All 1,797 digits and their labels. Reading the file spares a second of imports."""
    file = distribution("scikit-learn").locate_file("sklearn/datasets/data/digits.csv.gz")
    table = np.loadtxt(str(file), delimiter=",")
    return table[:, :-1], table[:, -1].astype(np.int64)
