from itertools import combinations

import numpy as np
from scipy.special import chdtr, ndtr

from hw1_gaussians.shared.inputs import gaussian
from jointlab_grader.marking import Function, WrongAnswer, numbers, sampling
from jointlab_reference.gaussians import covariance_matrix, whiten

STEP_RISK = sampling.RISK / 6  # three rules, each on two sets of draws
OFF_CENTRE = (
    "wrong-mean",
    "The draws are not centred on `mean`.",
    "Start from noise with mean 0, and add `mean` last, after multiplying by L.",
)


def request(rng, mean, cov, n=sampling.DRAWS):
    return mean, cov, n, np.random.default_rng(rng.integers(2**32))


def two_variables(rng):
    return request(rng, *gaussian(rng, 2))


def a_few_draws(rng):
    return request(rng, *gaussian(rng, 2), n=5)


def one_seed_twice_and_another(rng):
    mean, cov = gaussian(rng, 2)
    seed = rng.integers(2**32)
    return [(mean, cov, 200, np.random.default_rng(seed + step)) for step in (0, 0, 1)]


def draws_in(result, mean, n):
    draws = numbers(result, (n, len(mean)))
    if not np.isfinite(draws).all():
        raise WrongAnswer(
            "not-finite",
            "Some draws are NaN or infinite.",
            "Look for the square root of a negative number: `np.sqrt(cov)` works entry by entry.",
        )
    if not np.ptp(draws, axis=0).all():
        raise WrongAnswer("not-random", "Every row is the same.", "Draw new noise for each row.")
    return draws


def right_mean(result, mean, cov, n, rng):
    """Measured against the draws' own spread, so that a wrong covariance costs nothing here."""
    draws = draws_in(result, mean, n)
    scores = ((draws - mean) / draws.std(axis=0, ddof=1)).T
    if not all(sampling.has_zero_mean(each, STEP_RISK / len(mean)) for each in scores):
        raise WrongAnswer(*OFF_CENTRE)


def right_covariance(result, mean, cov, n, rng):
    axes = list(whiten(draws_in(result, mean, n), mean, cov).T)
    views = axes + [(a + sign * b) / 2**0.5 for a, b in combinations(axes, 2) for sign in (1, -1)]
    if not all(sampling.has_unit_variance(each, STEP_RISK / len(views)) for each in views):
        raise WrongAnswer(
            "wrong-covariance",
            "The covariance of the draws is not `cov`.",
            "Compare `np.cov(draws, rowvar=False)` with `cov` for a large n. Your factor should "
            "satisfy L Lᵀ = cov.",
        )


def right_distribution(result, *args):
    right_mean(result, *args)
    right_covariance(result, *args)
    mean, cov, n, _ = args
    white = whiten(draws_in(result, mean, n), mean, cov)
    tests = [(axis, ndtr) for axis in white.T]
    tests.append(((white**2).sum(axis=1), lambda squares: chdtr(len(mean), squares)))
    tests.append((np.arctan2(*white.T[:2]), lambda angles: angles / (2 * np.pi) + 0.5))
    if not all(sampling.follows(values, cdf, STEP_RISK / len(tests)) for values, cdf in tests):
        raise WrongAnswer(
            "not-gaussian",
            "The draws have the right mean and covariance, but they are not Gaussian.",
            "Start from independent standard normal numbers: `rng.standard_normal`.",
        )


def follows_the_generator(*calls):
    first, again, other = (draws_in(result, mean, n) for result, mean, _, n, _ in calls)
    if not np.allclose(first, again) or np.allclose(first, other):
        raise WrongAnswer(
            "generator-ignored",
            "The draws do not come from the `rng` that is passed in.",
            "Do not use `np.random`, or make a generator of your own. SciPy's `rvs` takes "
            "`random_state=rng`.",
        )
    _, mean, _, _, _ = calls[0]
    if (abs(first.mean(axis=0) - mean) > first.std(axis=0) / 2).all():  # bare noise earns nothing
        raise WrongAnswer(*OFF_CENTRE)


def spread_like(factor_from):
    """Recognises draws that were made with another factor in place of L."""

    def recognise(result, mean, cov, n, rng):
        factor, found = factor_from(cov), np.cov(draws_in(result, mean, n).T)
        gaps = [abs(found - each).max() / abs(each).max() for each in (factor @ factor.T, cov)]
        return n == sampling.DRAWS and gaps[0] < 0.05 < gaps[1]

    return recognise


question = Function("sample_gaussian")
question.case("the mean", 1, two_variables, right_mean)
question.case("the covariance", 3, two_variables, right_covariance)
question.case("the whole distribution", 2, two_variables, right_distribution)
question.case("three variables", 1, lambda rng: request(rng, *gaussian(rng, 3)), right_distribution)
question.relates("the draws come from rng", 1, one_seed_twice_and_another, follows_the_generator)
question.refuses(
    "refuses an impossible covariance",
    2,
    bad=lambda rng: request(rng, np.ones(2), covariance_matrix(2, 5, -rng.uniform(1.2, 1.6)), n=5),
    good=a_few_draws,
    error=ValueError,
    otherwise=(
        "impossible-accepted",
        "A matrix with a negative eigenvalue is accepted.",
        "`rng.multivariate_normal` only warns. Test `cov` yourself, and use `raise ValueError`: "
        "printing or returning an error does not stop the caller.",
    ),
)
question.refuses(
    "refuses a singular covariance",
    1,
    bad=lambda rng: request(rng, np.ones(2), np.array([[4.0, 6], [6, 9]]), n=5),
    good=a_few_draws,
    error=ValueError,
    otherwise=(
        "singular-accepted",
        "A singular matrix is accepted.",
        'It is only semidefinite, which even `check_valid="raise"` lets through. Test `cov` with '
        "your `is_positive_definite`.",
    ),
)

question.mistake(
    "factor-transposed",
    "The draws have covariance LᵀL, not L Lᵀ.",
    "With one draw to a row, multiply by the transpose: `z @ L.T`. SciPy's `cholesky` returns "
    "Lᵀ unless you pass `lower=True`.",
    when=spread_like(lambda cov: np.linalg.cholesky(cov).T),
)
question.mistake(
    "covariance-as-factor",
    "The noise is multiplied by `cov` itself, so the draws have covariance `cov @ cov`.",
    "A variance is the square of a scale. Multiply by a square root: the Cholesky factor.",
    when=spread_like(lambda cov: cov),
)
question.mistake(
    "correlation-ignored",
    "The variances are right, but the columns are independent.",
    "Each column must mix the same noise as the others: multiply by the whole of L.",
    when=spread_like(lambda cov: np.diag(np.sqrt(np.diag(cov)))),
)
question.mistake(
    "uniform-noise",
    "The noise is uniform between 0 and 1, not standard normal.",
    "`rng.random` and `rng.uniform` are flat. Use `rng.standard_normal`.",
    when=spread_like(lambda cov: np.linalg.cholesky(cov) / 12**0.5),
)
question.mistake(
    "mean-forgotten",
    "The draws are centred on the origin.",
    "Add `mean` to each row.",
    when=lambda result, mean, cov, n, rng: abs(draws_in(result, mean, n).mean(axis=0)).max() < 0.3,
)
