import numpy as np

from jointlab_grader.marking import Close, Function, numbers
from jointlab_reference.data import digits
from jointlab_reference.images import pixel_correlation
from jointlab_reference.moments import mean_and_covariance


def all_varying(rng):
    X = rng.choice(digits()[0], size=10, replace=False)
    X[rng.integers(2, 9), np.ptp(X, axis=0) == 0] = 5
    return (X,)


def one_faint(rng):
    """One pixel hardly varies, and one has a spread of exactly 1. Neither is constant."""
    (X,) = all_varying(rng)
    faint, unit = rng.choice(64, size=2, replace=False)
    X[:, faint] /= 64
    X[:, unit] = rng.permutation([0.5, 0.5, 3.5, 3.5, 2, 2, 2, 2, 2, 2])
    return (X,)


def some_constant(rng):
    """Not the pixels that are constant in the digits, and not all of them blank."""
    (X,) = all_varying(rng)
    X[:, rng.choice(np.arange(1, 32), size=3, replace=False)] = 0, 16, 7
    return (X,)


def varying(X):
    return np.ptp(X, axis=0) > 0


def where_defined(result, expected):
    Close()(np.where(np.isnan(expected), np.nan, numbers(result, expected.shape)), expected)


def wrong_only_where_undefined(result, X):
    where_defined(result, pixel_correlation(X))
    return True


def covariance(X):
    return mean_and_covariance(X)[1]


def is_multiple(result, expected, factors):
    found = numbers(result, expected.shape)
    return any(np.allclose(found, expected * f, atol=1e-4, equal_nan=True) for f in factors)


def divided_by_one_pixel(result, X):
    tables = [covariance(X) / np.where(varying(X), X.std(axis=0), np.nan) ** p for p in (1, 2)]
    factors = 1, 1 - 1 / len(X)
    return any(is_multiple(result, form, factors) for each in tables for form in (each, each.T))


question = Function("pixel_correlation", pixel_correlation)
question.case("pixels that all vary", 2.5, one_faint)
question.case("varying pixels beside constant ones", 2, some_constant, compare=where_defined)
question.case("NaN for constant pixels", 2, some_constant)
question.whole_numbers(0.5, lambda rng: (all_varying(rng)[0].astype(np.int64),))
question.precision("full precision, with one divisor", 1, Close(relative=0.12))

for rows in (
    [[1, 9], [2, 3], [6, 5]],
    [[1, 0.02], [2, 0.01], [6, 0]],
    [[1, 9, 5, 0], [2, 3, 5, 0], [6, 5, 5, 0]],
):
    copies = 64 // len(rows[0])
    question.example(np.tile(rows, copies).astype(float), text=f"np.tile({rows}, {copies})")

question.mistake(
    "nan-missing",
    "The correlations of a constant pixel are not all NaN.",
    "They are 0/0, on the diagonal too. Do not replace them or add to the divisor, and find the "
    "constant pixels from `X` itself.",
    when=wrong_only_where_undefined,
)
question.mistake(
    "constant-pixels-dropped",
    "The constant pixels are left out, so the others have lost their numbers.",
    "Keep all 64 rows and columns, with NaN in those of a constant pixel.",
    computes=lambda X: pixel_correlation(X[:, varying(X)]),
)
question.mistake(
    "rows-as-variables",
    "These are correlations between images.",
    "`np.corrcoef` takes each row as a variable unless you pass `rowvar=False`.",
    computes=np.corrcoef,
)
question.mistake(
    "covariance-for-correlation",
    "These are covariances.",
    "Divide each by the standard deviations of both its pixels.",
    when=lambda result, X: is_multiple(result, covariance(X), (1, 1 - 1 / len(X))),
)
question.mistake(
    "mixed-divisors",
    "The covariances and the standard deviations have different divisors.",
    "`np.cov` divides by n − 1 and `np.std` by n. Use one of the two for both.",
    when=lambda result, X: is_multiple(
        result, pixel_correlation(X), (1 - 1 / len(X), len(X) / (len(X) - 1))
    ),
)
question.mistake(
    "divided-by-variances",
    "The covariances are divided by variances.",
    "The diagonal of C holds the squares of the standard deviations: take their roots.",
    when=lambda result, X: is_multiple(
        result,
        covariance(X) / np.outer(*[np.where(varying(X), X.var(axis=0), np.nan)] * 2),
        (1 - 1 / len(X), (1 - 1 / len(X)) ** 2),
    ),
)
question.mistake(
    "not-centred",
    "The columns were not centred, so no correlation is negative.",
    "Subtract each pixel's mean before you multiply.",
    computes=lambda X: X.T @ X / np.outer(*[np.linalg.norm(X, axis=0)] * 2),
)
question.mistake(
    "divided-by-one-pixel",
    "Each covariance is divided by the spread of only one of its two pixels.",
    "`sigma * sigma` is a row of 64 numbers. All the products are in `np.outer(sigma, sigma)`.",
    when=divided_by_one_pixel,
)
question.mistake(
    "argument-ignored",
    "These are the correlations of the notebook's `data`, whatever `X` is.",
    "Use `X` throughout the function.",
    computes=lambda X: pixel_correlation(digits()[0]),
)
question.mistake(
    "signs-dropped",
    "Every correlation is positive.",
    "Keep the sign: it says whether two pixels rise together or trade off.",
    computes=lambda X: abs(pixel_correlation(X)),
)
