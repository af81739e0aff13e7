"""Ways in which a wrong result can resemble the right one, for a mistake's `when`."""

from typing import Any

import numpy as np

from jointlab.compare import numbers, parts
from jointlab_grader.marking.inputs import Array


def in_proportion(result: Any, expected: Array, axis: int) -> bool:
    """Whether each vector along `axis` is a non-zero multiple of the expected one.

    It suits a missing or extra factor:

        when=lambda result, X: in_proportion(result, scores(X), axis=0)
    """
    found = numbers(result, expected.shape)
    lengths = np.linalg.norm(found, axis=axis) * np.linalg.norm(expected, axis=axis)
    overlaps = np.abs((found * expected).sum(axis=axis))
    return bool(np.all(overlaps > (1 - 1e-6) * lengths))


def unsorted(same: Any) -> bool:
    """Whether a result holds right items, but not the first ones in their order.

    `same[i, j]` says whether its item i is item j of the whole sorted list:

        when=lambda result, X, k: unsorted(np.isclose(numbers(result)[:, None], variances(X)))
    """
    picks = same.argmax(axis=1).tolist()
    distinct = same.any(axis=1).all() and len(set(picks)) == len(picks)
    return bool(distinct and picks != list(range(len(picks))))


def rounded(result: Any, expected: Any) -> bool:
    """Whether the result is the expected one but for its signs, rounded to at most four places.

    `Function.precision` applies it to every question that has that step.
    """
    if isinstance(expected, tuple):
        return all(map(rounded, parts(result, len(expected)), expected, strict=True))
    wanted = np.abs(expected)
    found = np.abs(numbers(result, wanted.shape))
    fewest = 0 if found.size > 2 else 2  # one or two numbers may be round by chance
    return bool(found.any()) and any(
        np.allclose(found, wanted.round(places), rtol=0, atol=1e-9, equal_nan=True)
        for places in range(fewest, 5)
    )
