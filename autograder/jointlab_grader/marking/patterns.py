"""Ways in which a wrong result can resemble the right one, for a mistake's `when`."""

from typing import Any

import numpy as np

from jointlab.compare import numbers
from jointlab_reference.arrays import Array


def in_proportion(result: Any, expected: Array, axis: int) -> bool:
    """Whether each vector along `axis` is a non-zero multiple of the expected one."""
    found = numbers(result, expected.shape)
    lengths = np.linalg.norm(found, axis=axis) * np.linalg.norm(expected, axis=axis)
    overlaps = np.abs((found * expected).sum(axis=axis))
    return bool(np.all(overlaps > (1 - 1e-6) * lengths))
