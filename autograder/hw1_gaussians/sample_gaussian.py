from itertools import combinations

import numpy as np
from scipy.special import chdtr, ndtr

from hw1_gaussians.shared.inputs import gaussian
from jointlab.compare import brief
from jointlab_grader.marking import Function, WrongAnswer, numbers, sampling
from jointlab_reference.gaussians import covariance_matrix, whiten

STEP_RISK = sampling.RISK / 12  # four rules, each on three sets of draws
OFF_CENTRE = (
    "wrong-mean",
    "The draws are not centred on `mean`.",
    "Start from noise with mean 0, and add `mean` last, after multiplying by L.",
)


def request(rng, mean, cov, n=sampling.DRAWS):
    return mean, cov, n, np.random.default_rng(rng.integers(2**32))


def two_variables(rng):
    return request(rng, *gaussian(rng, 2))


def other_dimensions(rng):
    mean, cov = gaussian(rng, 1)
    return [request(rng, *gaussian(rng, 3)), request(rng, mean, cov / 50, n=500)]


def impossible(rng):
    """The second has a positive determinant, and the third no |rho| above 1."""
    too_strong = covariance_matrix(2, 5, -rng.uniform(1.2, 1.6))
    clash = np.eye(3) - rng.uniform(0.6, 0.8) * (1 - np.eye(3))
    matrices = too_strong, -gaussian(rng, 2)[1], clash
    return [request(rng, np.ones(len(cov)), cov, n=5) for cov in matrices]


def a_few_draws(rng):
    """Their covariance is nearly singular, and must be accepted."""
    return request(rng, gaussian(rng, 2)[0], covariance_matrix(2, 5, 0.9998), n=5)


def one_seed_twice_and_another(rng):
    mean, cov = gaussian(rng, 2)
    seed = rng.integers(2**32)
    return [(mean, cov, 200, np.random.default_rng(seed + step)) for step in (0, 0, 1)]


def draws_in(result, mean, n):
    """For one variable, a flat array says the same as a column."""
    found = numbers(result)
    is_flat = len(mean) == 1 and found.ndim == 1
    draws = numbers(found[:, None] if is_flat else found, (n, len(mean)))
    draws = np.asfortranarray(draws)  # every test goes down the columns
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
    if len(mean) > 1:
        tests.append((np.arctan2(*white.T[:2]), lambda angles: angles / (2 * np.pi) + 0.5))
    if not all(sampling.follows(values, cdf, STEP_RISK / len(tests)) for values, cdf in tests):
        raise WrongAnswer(
            "not-gaussian",
            "The draws have the right mean and covariance, but they are not Gaussian.",
            "Start from independent standard normal numbers: `rng.standard_normal`.",
        )
    if not rows_are_independent(white):
        raise WrongAnswer(
            "rows-dependent",
            "The rows are not independent: they are repeated, mirrored, sorted or recentred.",
            "Draw new noise for each row, and leave the rows as they come.",
        )


def rows_are_independent(white):
    """Each is set beside the next, and beside the one that is half of the rows further on."""
    pairs = (white[::2], white[1::2]), np.split(white, 2)
    sums = [column for first, second in pairs for column in (first + second).T / 2**0.5]
    distinct = len(np.unique(white[:, 0])) > 0.9 * len(white)
    recentred = abs(white.mean(axis=0)).max() < 1e-11
    if recentred or not distinct:
        return False
    return all(sampling.has_unit_variance(s, STEP_RISK / len(sums)) for s in sums)


def moments_of(result, mean, cov, n, rng):
    draws = draws_in(result, mean, n)
    centre, spread = draws.mean(axis=0).round(2), np.cov(draws.T).round(2)
    return f"gave draws with mean `{brief(centre)}` and covariance `{brief(spread)}`."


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


question = Function("sample_gaussian", describe=moments_of)
question.case("the mean", 1, two_variables, right_mean)
question.case("the covariance", 3, two_variables, right_covariance)
question.case("the whole distribution", 2, two_variables, right_distribution)
question.case("other numbers of variables", 1, other_dimensions, right_distribution)
question.relates("the draws come from rng", 1, one_seed_twice_and_another, follows_the_generator)
question.refuses(
    "refuses an impossible covariance",
    2,
    bad=impossible,
    good=a_few_draws,
    error=ValueError,
    otherwise=(
        "impossible-accepted",
        "A matrix with a negative eigenvalue is accepted.",
        "Test every eigenvalue: `rng.multivariate_normal` only warns. Use `raise ValueError`, for "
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

for mean, cov in (
    ([10, -5], [[4, -3], [-3, 9]]),
    ([1, 2, 3], [[4, 2, 1], [2, 3, -1], [1, -1, 5]]),
    ([5], [[0.04]]),
):
    question.example(
        np.array(mean, float), np.array(cov, float), sampling.DRAWS, np.random.default_rng(0)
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
