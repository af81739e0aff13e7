import numpy as np

from hw1_gaussians.shared.inputs import gaussian
from jointlab.compare import agrees
from jointlab_grader.marking import Close, Function, numbers
from jointlab_grader.marking.patterns import in_proportion
from jointlab_reference.gaussians import gaussian_pdf, whiten


def points_near(rng, mean, cov, n=7):
    """Near enough to the mean that no density is lost in the tolerance."""
    steps = rng.uniform(-1.3, 1.3, size=(n, len(mean)))
    return mean + steps @ np.linalg.cholesky(cov).T, mean, cov


def uncorrelated(rng):
    return points_near(rng, np.zeros(2), np.diag(np.diag(gaussian(rng, 2)[1])))


def correlated(rng):
    return points_near(rng, *gaussian(rng, 2))


def other_dimensions(rng):
    """One has as many points as variables, and one is narrow enough for densities above 1."""
    narrow = gaussian(rng, 1)[0], rng.uniform(0.04, 0.06, size=(1, 1))
    return [
        points_near(rng, *gaussian(rng, 3)),
        points_near(rng, *narrow),
        points_near(rng, *gaussian(rng, 4), n=4),
    ]


def integers(rng):
    mean = rng.integers(2, 6, size=2)
    return mean + rng.integers(-2, 3, size=(5, 2)), mean, np.array([[7, -2], [-2, 3]])


def up_to_a_constant(result, expected):
    if not in_proportion(result, expected, axis=0):
        Close()(result, expected)


def peak(cov):
    return 1 / np.sqrt(np.linalg.det(2 * np.pi * cov))


def has_wrong_constant(result, *args):
    right = gaussian_pdf(*args)
    return in_proportion(result, right, axis=0) and not agrees(Close(), result, right)


def with_exponent(matrix_from):
    """The density, with another matrix in place of the inverse of `cov`."""

    def density(points, mean, cov):
        gaps = points - mean
        return peak(cov) * np.exp(-(gaps @ matrix_from(cov) * gaps).sum(axis=1) / 2)

    return density


def times(factor_from):
    return lambda points, mean, cov: gaussian_pdf(points, mean, cov) * factor_from(cov)


question = Function("gaussian_pdf", gaussian_pdf)
question.case("uncorrelated, with mean zero", 2, uncorrelated)
question.case("the exponent, for correlated variables", 2.5, correlated, compare=up_to_a_constant)
question.case("the density, for correlated variables", 2, correlated)
question.case("other numbers of variables", 2, other_dimensions)
question.whole_numbers(0.5, integers)
question.precision("full precision", 1)

question.example(
    np.array([[1.0, 2], [3, 2], [3, 1]]), np.array([1.0, 2]), np.array([[4.0, -1], [-1, 2]])
)
question.example(np.array([[1.0, 2], [3, 3]]), np.array([1.0, 2]), np.array([[4.0, 1], [1, 2]]))
question.example(np.array([[3.0], [3.2]]), np.array([3.0]), np.array([[0.04]]))
question.example(
    np.array([[1.0, 0, 2], [2, 1, 1]]),
    np.array([1.0, 0, 2]),
    np.array([[4.0, 1, 1], [1, 2, 0], [1, 0, 3]]),
)

question.mistake(
    "not-inverted",
    "The exponent uses `cov` where it needs its inverse.",
    "Use `np.linalg.inv(cov)` or `np.linalg.solve`.",
    computes=with_exponent(lambda cov: cov),
)
question.mistake(
    "inverted-entrywise",
    "Each entry of `cov` is inverted by itself.",
    "`1 / cov` and `cov ** -1` are not the inverse matrix. Use `np.linalg.inv(cov)`.",
    computes=with_exponent(lambda cov: 1 / cov),
)
question.mistake(
    "half-missing",
    "The density falls off too fast: the exponent lacks its factor of one half.",
    "The exponent is minus half the squared distance.",
    computes=with_exponent(lambda cov: 2 * np.linalg.inv(cov)),
)
question.mistake(
    "no-root-on-determinant",
    "The constant in front divides by the determinant, not by its square root.",
    "The root covers the determinant as well as the power of 2π.",
    computes=times(lambda cov: np.linalg.det(cov) ** -0.5),
)
question.mistake(
    "constant-for-two-variables",
    "The constant in front is right for two variables only.",
    "The power of 2π depends on d, which is `len(mean)`.",
    computes=times(lambda cov: (2 * np.pi) ** (len(cov) / 2 - 1)),
)
question.mistake(
    "power-of-pi-alone",
    "The constant in front raises π to the power d, but not the 2.",
    "Use brackets: `(2 * np.pi) ** d`.",
    computes=times(lambda cov: 2 ** ((len(cov) - 1) / 2)),
)
question.mistake(
    "rows-for-variables",
    "The constant in front takes d to be the number of points.",
    "d is the number of variables: `len(mean)`, or `points.shape[1]`.",
    when=lambda result, points, mean, cov: agrees(
        Close(),
        numbers(result) * (2 * np.pi) ** ((len(points) - len(mean)) / 2),
        gaussian_pdf(points, mean, cov),
    ),
)
question.mistake(
    "mean-forgotten",
    "The density is centred on the origin.",
    "Subtract `mean` from the points first.",
    computes=lambda points, mean, cov: gaussian_pdf(points, 0 * mean, cov),
)
question.mistake(
    "correlation-ignored",
    "This is the product of the marginal densities, which ignores the correlations.",
    "Use the whole of `cov`, not only its diagonal.",
    computes=lambda points, mean, cov: gaussian_pdf(points, mean, np.diag(np.diag(cov))),
)
question.mistake(
    "log-density",
    "This is the logarithm of the density.",
    "Return the density itself.",
    computes=lambda *args: np.log(gaussian_pdf(*args)),
)
question.symptom(
    "not-normalised",
    "The shape is right, but the constant in front is not.",
    "Divide by the square root of (2π)^d times the determinant, so that the density integrates "
    "to 1.",
    when=has_wrong_constant,
)
question.mistake(
    "all-pairs",
    "The result has an entry for every pair of points.",
    "`gaps @ inverse @ gaps.T` pairs each point with every other, and only its diagonal is "
    "needed. Multiply `gaps @ inverse` by `gaps` entry by entry, and add up each row.",
    when=lambda result, points, *_: numbers(result).shape == (len(points), len(points)),
)
question.mistake(
    "sign-of-exponent",
    "The density grows with the distance from the mean.",
    "The exponent is minus half the squared distance.",
    computes=with_exponent(lambda cov: -np.linalg.inv(cov)),
)
question.mistake(
    "factor-transposed",
    "The distances are those of the covariance LᵀL, not L Lᵀ.",
    "Solve with the lower Cholesky factor L. SciPy's `cholesky` returns Lᵀ unless `lower=True`.",
    computes=with_exponent(
        lambda cov: np.linalg.inv(np.linalg.cholesky(cov).T @ np.linalg.cholesky(cov))
    ),
)
question.mistake(
    "distance-not-squared",
    "The exponent holds the distance, not its square.",
    "`gap @ inverse @ gap` is the squared distance already. SciPy's `mahalanobis` is its root.",
    computes=lambda points, mean, cov: (
        peak(cov) * np.exp(-np.linalg.norm(whiten(points, mean, cov), axis=1) / 2)
    ),
)
