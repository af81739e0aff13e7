"""Data that ships with the homeworks. README.md in this folder has its credit and licence."""

from importlib.resources import files

import numpy as np
from numpy.typing import NDArray


def abalone() -> NDArray[np.float64]:
    """A (4177, 2) array: each abalone's length in units of 200 mm, and weight in units of 200 g."""
    rows = files(__name__).joinpath("abalone.csv").read_text(encoding="utf-8").splitlines()
    return np.loadtxt(rows, delimiter=",", skiprows=1)
