import numpy as np

from jointlab.compare import CLOSE, agrees
from jointlab_grader.marking import Close, Function, each
from jointlab_grader.marking.inputs import cloud
from jointlab_reference.moments import mean_and_covariance
from jointlab_reference.transforms import transform_moments

mean_only, covariance_only = each(CLOSE, None), each(None, CLOSE)


def arguments(rng, m, d):
    b = rng.uniform(2, 6, size=m) * rng.choice([-1, 1], size=m)
    return rng.normal(size=(m, d)), b, *mean_and_covariance(cloud(rng, 10, d))


def square(rng):
    return arguments(rng, 3, 3)


def oblong(rng):
    return [arguments(rng, 2, 4), arguments(rng, 3, 2), arguments(rng, 1, 3)]


def whole_but_for_the_map(rng):
    b, mean = rng.integers(1, 9, size=(2, 2))
    return rng.normal(size=(2, 2)), b, mean, np.array([[7, -2], [-2, 3]])


def mean_is(wrong):
    return lambda result, A, b, mean, cov: agrees(mean_only, result, (wrong(A, b, mean), None))


def covariance_is(*wrongs):
    return lambda result, A, b, mean, cov: any(
        agrees(covariance_only, result, (None, wrong(A, b, cov))) for wrong in wrongs
    )


question = Function("transform_moments", transform_moments)
question.case("the mean, for a square A", 2, square, compare=mean_only)
question.case("the covariance, for a square A", 2.5, square, compare=covariance_only)
question.case("the mean, for any A", 1, oblong, compare=mean_only)
question.case("the covariance, for any A", 1.5, oblong, compare=covariance_only)
question.whole_numbers(0.5, whole_but_for_the_map)
question.precision("full precision", 0.5, Close(relative=0.02))

for A in [[1.0, -2], [3, 1]], [[2.0, -1]], [[1.0, 0], [2, -1], [1 / 3, 1]]:
    b = np.array([10.0, 20, 30])[: len(A)]
    question.example(np.array(A), b, np.array([3.0, 1]), np.array([[2.0, -1], [-1, 3]]))

question.mistake(
    "transpose-on-the-left",
    "The covariance is AᵀKA, with the transpose on the wrong side.",
    "Follow the shapes: with A of shape (m, d), only one order gives an (m, m) result.",
    when=covariance_is(lambda A, b, K: A.T @ K @ A),
)
question.mistake(
    "shift-in-the-covariance",
    "`b` is added to the covariance.",
    "A shift moves every point and the mean alike, so it cancels in Y − E[Y].",
    when=covariance_is(
        lambda A, b, K: A @ K @ A.T + b,
        lambda A, b, K: A @ K @ A.T + b[:, None],
        lambda A, b, K: A @ K @ A.T + np.outer(b, b),
    ),
)
question.mistake(
    "matrix-applied-once",
    "The covariance is multiplied by A only once.",
    "It is the mean of a product of two deviations, and A acts on both: Var(aX) = a² Var(X).",
    when=covariance_is(lambda A, b, K: A @ K),
)
question.mistake(
    "transpose-forgotten",
    "The covariance is AKA, which is not symmetric.",
    "The transpose of a product is the product of the transposes, in reverse order.",
    when=covariance_is(lambda A, b, K: A @ K @ A),
)
question.mistake(
    "entrywise-product",
    "The matrices are multiplied entry by entry.",
    "The matrix product is `@`, not `*`.",
    when=covariance_is(lambda A, b, K: A * K * A.T),
)
question.mistake(
    "shift-forgotten",
    "`b` is missing from the mean.",
    "Shifting every point shifts their mean.",
    when=mean_is(lambda A, b, mean: A @ mean),
)
question.mistake(
    "shifted-first",
    "The mean is shifted before it is multiplied by A.",
    "In AX + b, the matrix acts first.",
    when=mean_is(lambda A, b, mean: A @ (mean + b)),
)
question.mistake(
    "mean-on-the-left",
    "The mean is multiplied by the transpose of A.",
    "`mean @ A` treats the mean as a row. Put the matrix on the left.",
    when=mean_is(lambda A, b, mean: mean @ A + b),
)
question.mistake(
    "correlations-ignored",
    "Only the variances in `cov` are used, as if the entries of X were uncorrelated.",
    "The variance of a sum has the covariances in it too. Use the whole of `cov`.",
    when=covariance_is(lambda A, b, K: A * np.diag(K) @ A.T),
)
question.mistake(
    "covariance-unchanged",
    "The covariance is that of X.",
    "The shift `b` leaves it as it is, but the matrix A does not.",
    when=covariance_is(lambda A, b, K: K),
)
