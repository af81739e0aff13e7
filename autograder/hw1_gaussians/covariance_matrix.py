import numpy as np

from jointlab.compare import agrees
from jointlab_grader.marking import Close, Function, numbers
from jointlab_reference.gaussians import covariance_matrix


def three_correlations(rng):
    """Variances far from 1 and from each other, so that no root or product can be mistaken."""
    low, high = rng.uniform([2.5, 7], [4.5, 12]).tolist()
    positive, negative = rng.uniform([0.4, -0.8], [0.8, -0.4]).tolist()
    return [(low, high, positive), (high / 20, low / 20, negative), (high, low, 0.0)]


def at_and_beyond_one(rng):
    rhos = rng.uniform(1.3, 1.8), -rng.uniform(1.3, 1.8), 1.0, -1.0
    return [(*rng.uniform([2.5, 7], [4.5, 12]).tolist(), rho) for rho in rhos]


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
question.case("the covariance", 2.5, whole_variances_too, compare=entries(np.eye(2) == 0))
question.case("rho of ±1 and beyond", 1, at_and_beyond_one)
question.precision("full precision", 0.5, Close(relative=0.02))

question.example(4.0, 9.0, 0.5)
question.example(0.25, 0.04, -0.75)
question.example(9, 25, 0.5)
for rho in 1.5, -1.5, 1.0, -1.0, 0.0:
    question.example(4.0, 9.0, rho)
question.example(2.0, 3.0, 0.5)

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
    "rho-clipped",
    "A rho beyond ±1 is pulled back into that range.",
    "Use rho as it is given: the next questions need matrices that are impossible.",
    when=lambda result, var1, var2, rho: (
        abs(rho) > 1 and agrees(Close(0.01), result, covariance_matrix(var1, var2, np.sign(rho)))
    ),
)
question.mistake(
    "sign-lost",
    "A negative rho gives a positive covariance.",
    "The covariance has the sign of rho, so keep rho outside the square root.",
    computes=lambda var1, var2, rho: covariance_matrix(var1, var2, abs(rho)),
)
question.mistake(
    "variances-swapped",
    "The two variances have changed places.",
    "`var1` belongs at the top left, whichever is larger.",
    computes=lambda var1, var2, rho: covariance_matrix(var2, var1, rho),
)
question.symptom(
    "not-symmetric",
    "The two entries off the diagonal differ.",
    "The same covariance belongs in both.",
    when=lambda result, *args: not np.allclose(numbers(result, (2, 2)), numbers(result).T),
)
question.symptom(
    "wrong-covariance",
    "The entries off the diagonal are not rho times both standard deviations.",
    "Each standard deviation is the square root of its own variance.",
    when=only_covariance_wrong,
)
