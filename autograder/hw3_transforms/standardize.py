import numpy as np

from jointlab.compare import CLOSE, agrees
from jointlab_grader.marking import Function, numbers
from jointlab_grader.marking.inputs import cloud
from jointlab_reference.moments import centre, standardize


def unequal_units(rng):
    return (cloud(rng, 8, 3) * [1, 40, 5],)


def with_a_constant_column(rng):
    """The constant is a whole number, so that its standard deviation is 0 without rounding."""
    return (np.insert(cloud(rng, 8, 3), rng.integers(4), rng.integers(2, 9), axis=1),)


def sample_divisor(X):
    return standardize(X) * np.sqrt(1 - 1 / len(X))


def either_divisor(result, X):
    if not agrees(CLOSE, result, sample_divisor(X)):
        CLOSE(result, standardize(X))


def spreads(X):
    return np.where(X.std(axis=0) > 0, X.std(axis=0), 1)


def has_nan_where_constant(result, X):
    broken = np.isnan(numbers(result, X.shape)).any(axis=0)
    return broken.any() and np.array_equal(broken, X.std(axis=0) == 0)


question = Function("standardize", standardize)
question.case("every column centred and scaled", 2, unequal_units, either_divisor)
question.case("the divisor n", 2, unequal_units)
question.case("a constant column", 2, with_a_constant_column, either_divisor)

question.mistake(
    "wrong-divisor",
    "The standard deviations have the divisor n − 1.",
    "Use n here: `ddof=0`. That is NumPy's default for `std`, but not that of pandas.",
    computes=sample_divisor,
)
question.mistake(
    "nan-from-constant-column",
    "A constant column became NaN, from 0 / 0.",
    "Divide such a column by 1 instead, so that it stays zero.",
    when=has_nan_where_constant,
)
question.mistake(
    "constant-column-kept",
    "A constant column keeps its value.",
    "It cannot be scaled, but it must still be centred, which makes it zeros.",
    computes=lambda X: np.where(X.std(axis=0) > 0, standardize(X), X),
)
question.mistake(
    "divided-by-variance",
    "The columns are divided by their variances.",
    "Divide by the standard deviation, which has the same unit as the data.",
    computes=lambda X: standardize(X) / spreads(X),
)
question.mistake(
    "not-centred",
    "The columns are scaled, but their means were not subtracted.",
    "Subtract each column's mean before dividing.",
    computes=lambda X: X / spreads(X),
)
question.mistake(
    "not-scaled",
    "The columns are centred, but not scaled.",
    "Divide each by its own standard deviation.",
    computes=centre,
)
question.mistake(
    "one-scale-for-all",
    "One mean and one spread were used for the whole table.",
    "Each column needs its own: pass `axis=0`.",
    computes=lambda X: (X - X.mean()) / X.std(),
)
question.mistake(
    "rows-as-variables",
    "Each row was standardised, not each column.",
    "A variable is a column, so average down the rows with `axis=0`.",
    computes=lambda X: standardize(X.T).T,
)
question.mistake(
    "every-column-zeroed",
    "One constant column turns the whole table into zeros.",
    "Only that column must become zeros. Standardise the others as usual.",
    computes=lambda X: standardize(X) * X.std(axis=0).all(),
)
