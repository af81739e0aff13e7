import numpy as np

from jointlab_grader.marking import Function
from jointlab_reference.kde import empirical_probability as share


def rounded(rng):
    """Six distinct values, each repeated a different number of times."""
    distinct = np.cumsum(rng.integers(1, 4, size=6)) / 4 - 1
    return rng.permutation(np.repeat(distinct, [1, 2, 4, 7, 3, rng.integers(6, 10)])), distinct


def between_values(rng):
    data, distinct = rounded(rng)
    return [(data, distinct[i] + 0.1, distinct[j] + 0.1) for i, j in ((0, 2), (2, 5))]


def on_values(rng):
    data, distinct = rounded(rng)
    return [(data, distinct[i], distinct[j]) for i, j in ((1, 3), (0, 4))]


question = Function("empirical_probability", share)
question.case("limits between the values", 2, between_values)
question.case("limits that equal some values", 2, on_values)

question.mistake(
    "lower-limit-included",
    "Values equal to `a` are counted.",
    "The interval is a < x ≤ b. pandas' `between` includes both ends unless told otherwise.",
    computes=lambda data, a, b: np.mean((a <= data) & (data <= b)),
)
question.mistake(
    "upper-limit-left-out",
    "Values equal to `b` are not counted.",
    "The interval is a < x ≤ b.",
    computes=lambda data, a, b: np.mean((a < data) & (data < b)),
)
question.mistake(
    "wrong-end-included",
    "Values equal to `a` are counted, and those equal to `b` are not.",
    "It should be the other way round: a < x ≤ b.",
    computes=lambda data, a, b: np.mean((a <= data) & (data < b)),
)
question.mistake(
    "count-not-share",
    "This is the number of values in the interval.",
    "Divide by the number of all values.",
    computes=lambda data, a, b: share(data, a, b) * len(data),
)
question.mistake(
    "percent",
    "The share is in percent.",
    "Return a fraction between 0 and 1.",
    computes=lambda data, a, b: 100 * share(data, a, b),
)
