import numpy as np

from jointlab_grader.marking import Close, Function
from jointlab_reference.kde import empirical_probability as share


def rounded(rng):
    """Six distinct values, each repeated a different number of times."""
    distinct = np.cumsum(rng.integers(1, 4, size=6)) / 4 - 2
    return rng.permutation(np.repeat(distinct, [1, 2, 4, 7, 3, rng.choice([6, 9, 12])])), distinct


def between_values(rng):
    data, distinct = rounded(rng)
    inside = [(data, distinct[i] + 0.1, distinct[j] + 0.1) for i, j in ((0, 2), (2, 5))]
    just_short = data, distinct[1] - 1e-6, distinct[3] - 1e-6
    holds_none = data, distinct[2] + 0.05, distinct[2] + 0.2
    return [*inside, just_short, holds_none, (data, distinct[0] - 5, distinct[4] + 0.1)]


def on_values(rng):
    data, distinct = rounded(rng)
    return [(data, distinct[i], distinct[j]) for i, j in ((1, 3), (0, 5), (3, 3))]


question = Function("empirical_probability", share)
question.case("limits between the values", 1.5, between_values)
question.case("limits that equal some values", 2, on_values)
question.precision("full precision", 0.5, Close(relative=0.05, absolute=0.005))

for a, b in (1.5, 4.5), (2.0, 5.0), (-3.0, 2.0), (1.999999, 3.999999), (2.5, 3.5), (2.0, 2.0):
    question.example(np.array([4.0, 2, -1, 5, 2, 1, 4]), a, b)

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
question.mistake(
    "repeats-dropped",
    "A value that occurs several times is counted once.",
    "Count every entry of `data`.",
    computes=lambda data, a, b: share(np.unique(data), a, b),
)
question.mistake(
    "divided-by-n-minus-one",
    "The count is divided by N − 1.",
    "A share is a count divided by the number of all values, N.",
    computes=lambda data, a, b: share(data, a, b) * len(data) / (len(data) - 1),
)
