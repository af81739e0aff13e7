import numpy as np

from jointlab_grader.marking import Close, Function, numbers
from jointlab_grader.marking.inputs import cloud, whole_cloud
from jointlab_grader.marking.patterns import in_proportion
from jointlab_reference.moments import centre, standardize


def unequal_units(rng):
    return (cloud(rng, 8, 3) * [1, 40, 5],)


def with_constant_columns(rng):
    """The constants are whole numbers, so that their spread is 0 without rounding.

    Of the others, one has a single outlier, and one has mean 0 and entries equal to its mean. The
    spread of the last is far below 1, and far above any tiny number that guards a division.
    """
    outlier = np.where(np.arange(12) == rng.integers(2, 11), rng.uniform(3, 9), 1)
    balanced = rng.permutation([-3, -2, -1, 0, 0, 0, 0, 0, 1, 1, 2, 2])
    faint = rng.permutation(np.arange(12)) * rng.uniform(0.01, 0.012)
    constants = np.zeros(12), np.full(12, rng.integers(2, 9))
    columns = rng.permutation([*constants, outlier, balanced, faint])
    return (columns.T.copy(),)


def sample_divisor(X):
    return standardize(X) * np.sqrt(1 - 1 / len(X))


def spreads(X):
    return np.where(X.std(axis=0) > 0, X.std(axis=0), 1)


def has_nan_where_constant(result, X):
    broken = np.isnan(numbers(result, X.shape)).any(axis=0)
    return broken.any() and np.array_equal(broken, X.std(axis=0) == 0)


question = Function("standardize", standardize)
question.case("every column centred and scaled", 2, unequal_units)
question.case("constant and nearly constant columns", 1.5, with_constant_columns)
question.whole_numbers(0.5, lambda rng: (whole_cloud(rng, 9, 2),))
question.keeps_arguments(1, unequal_units)
question.precision("full precision, with the divisor n", 1, Close(relative=0.07))

question.example(np.array([[1.0, 10], [2, 70], [6, 40]]))
question.example(np.array([[0.01, -2, 5, 0], [0.02, 0, 5, 0], [0.06, 2, 5, 0]]))
question.example(np.array([[1.0]] * 5 + [[13.0]] + [[1.0]] * 6))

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
question.mistake(
    "centred-on-one-mean",
    "The mean of the whole table is subtracted from every column.",
    "Each column needs its own: `X.mean(axis=0)`.",
    computes=lambda X: (X - X.mean()) / spreads(X),
)
question.mistake(
    "one-spread-for-all",
    "Every column is divided by the same number.",
    "Each column needs its own standard deviation: pass `axis=0`.",
    when=lambda result, X: in_proportion(numbers(result, X.shape).ravel(), centre(X).ravel(), 0),
)
question.mistake(
    "brackets-missing",
    "Only the mean is divided by the standard deviation.",
    "Division comes before subtraction, so write `(X - mean) / spread`.",
    computes=lambda X: X - X.mean(axis=0) / spreads(X),
)
question.mistake(
    "constant-column-dropped",
    "The constant columns are left out.",
    "Keep them in their places, as zeros.",
    computes=lambda X: standardize(X[:, np.ptp(X, axis=0) > 0]),
)
question.mistake(
    "constant-column-of-ones",
    "A constant column becomes ones.",
    "It is its spread that may be replaced by 1. The column itself must become zeros.",
    computes=lambda X: np.where(X.std(axis=0) > 0, standardize(X), 1),
)
question.mistake(
    "small-spread-not-scaled",
    "A column whose spread is below 1 is not scaled.",
    "Replace a standard deviation by 1 only where the column is constant.",
    computes=lambda X: centre(X) / np.maximum(X.std(axis=0), 1),
)
