import numpy as np

from hw1_gaussians.shared.inputs import gaussian
from jointlab.compare import agrees
from jointlab_grader.marking import Close, Function, numbers
from jointlab_grader.marking.patterns import in_proportion
from jointlab_reference.gaussians import gaussian_pdf


def points_near(rng, mean, cov):
    """Near enough to the mean that no density is lost in the tolerance."""
    steps = rng.uniform(-1.3, 1.3, size=(7, len(mean)))
    return mean + steps @ np.linalg.cholesky(cov).T, mean, cov


def uncorrelated(rng):
    return points_near(rng, np.zeros(2), np.diag(np.diag(gaussian(rng, 2)[1])))


def correlated(rng):
    return points_near(rng, *gaussian(rng, 2))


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
question.case("the exponent, for correlated variables", 3, correlated, compare=up_to_a_constant)
question.case("the density, for correlated variables", 2, correlated)
question.case(
    "other numbers of variables",
    3,
    lambda rng: [points_near(rng, *gaussian(rng, d)) for d in (3, 1)],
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
question.mistake(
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
