import numpy as np

from jointlab_grader.marking import Close, Function, numbers
from jointlab_reference.gaussians import covariance_matrix


def three_correlations(rng):
    """Variances far from 1 and from each other, so that no root or product can be mistaken."""
    return [
        (*rng.permutation(rng.uniform([2.5, 7], [4.5, 12])).tolist(), sign * rng.uniform(0.3, 0.8))
        for sign in (1, -1, 0)
    ]


def whole_variances_too(rng):
    """An array made from ints, as students type them, drops the covariance's fraction."""
    var1, var2 = int(rng.integers(2, 5)), int(rng.integers(7, 12))
    between = int(rng.integers(1, 3)) + rng.uniform(0.3, 0.7)
    return [*three_correlations(rng), (var1, var2, between / (var1 * var2) ** 0.5)]


def entries(chosen):
    return lambda result, expected: Close()(numbers(result, (2, 2))[chosen], expected[chosen])


def with_covariance(var1, var2, between):
    return np.array([[var1, between], [between, var2]])


def only_covariance_wrong(result, *args):
    right = np.isclose(numbers(result, (2, 2)), covariance_matrix(*args), rtol=1e-4)
    return np.array_equal(right, np.eye(2))


question = Function("covariance_matrix", covariance_matrix)
question.case("the variances", 2, three_correlations, compare=entries(np.eye(2) == 1))
question.case("the covariance", 4, whole_variances_too, compare=entries(np.eye(2) == 0))

question.mistake(
    "rho-as-covariance",
    "The entries off the diagonal are rho itself.",
    "Rho has no units. Multiply it by both standard deviations to get the covariance.",
    computes=with_covariance,
)
question.mistake(
    "rho-times-variances",
    "The entries off the diagonal are rho times both variances.",
    "They need the standard deviations, which are the variances' square roots.",
    computes=lambda var1, var2, rho: with_covariance(var1, var2, rho * var1 * var2),
)
question.mistake(
    "variances-squared",
    "The arguments are treated as standard deviations.",
    "They are variances already, and go on the diagonal as they are.",
    computes=lambda var1, var2, rho: covariance_matrix(var1**2, var2**2, rho),
)
question.mistake(
    "deviations-on-diagonal",
    "The diagonal holds the standard deviations.",
    "It should hold the variances. Only the entries off the diagonal need square roots.",
    when=lambda result, var1, var2, rho: np.allclose(
        np.diag(numbers(result, (2, 2))) ** 2, [var1, var2]
    ),
)
question.mistake(
    "integer-array",
    "The covariance loses its fraction when the variances are whole numbers.",
    "An array made from ints holds only ints. Make it with `dtype=float`.",
    computes=lambda *args: np.trunc(covariance_matrix(*args)),
)
question.mistake(
    "wrong-covariance",
    "The entries off the diagonal are not rho times both standard deviations.",
    "Check what your square root covers: `a * b ** 0.5` is the root of `b` alone, and "
    "`a ** 1 / 2` is half of `a`.",
    when=only_covariance_wrong,
)
