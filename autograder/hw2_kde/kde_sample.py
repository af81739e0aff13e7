from functools import partial

import numpy as np

from hw2_kde.shared import mistakes
from jointlab.compare import brief
from jointlab_grader.marking import Function, WrongAnswer, numbers
from jointlab_grader.marking.sampling import DRAWS, RISK, follows
from jointlab_reference.kde import kde_cdf

# The lines along which draws are compared with the estimate: the axes and the diagonals.
AXES = {1: np.eye(1), 2: np.eye(2)}
DIAGONALS = {1: np.empty((0, 1)), 2: np.array([[1, 1], [1, -1]]) / np.sqrt(2)}
TESTS = 5


def drawing(n, rows):
    def inputs(rng):
        data = np.array(rows) - rng.uniform(1.5, 2.5, size=len(rows[0]))
        return data, rng.uniform(0.36, 0.42), n, np.random.default_rng(rng.integers(2**32))

    return inputs


def rows_of(draws, data, n):
    """In one dimension, a flat array says the same as a column."""
    found = numbers(draws)
    return numbers(found[:, None] if found.ndim == 1 else found, (n, data.shape[1]))


def fits(draws, data, h, lines):
    return all(
        follows(draws @ line, partial(kde_cdf, data=data @ line, bandwidth=h), RISK / TESTS)
        for line in lines
    )


def fits_in_full(draws, data, h):
    return fits(draws, data, h, np.vstack([AXES[data.shape[1]], DIAGONALS[data.shape[1]]]))


def follows_the_estimate(draws, data, h, n, rng):
    if not fits_in_full(rows_of(draws, data, n), data, h):
        raise WrongAnswer(
            "wrong-distribution",
            "The draws do not follow the estimate.",
            "Each draw needs its own row, with every row equally likely, and its own normal noise.",
        )


def new_points_near_the_data(draws, data, h, n, rng):
    found = numbers(draws, (n, data.shape[1]))
    gaps = np.abs(found[:, None] - data).max(axis=2).min(axis=1)
    if len(np.unique(found, axis=0)) <= len(data) or not np.all(gaps < 8 * h):
        raise WrongAnswer(
            "wrong-distribution",
            "The draws are not new points near the data.",
            "Choose rows of `data`, and add noise to each.",
        )


def a_few(rng):
    return [drawing(9, rows)(rng) for rows in ([[20], [21], [25]], [[20, 9], [21, 12], [25, 7]])]


def judged(test):
    """A mistake's `when`, for a test of many draws, the data and the bandwidth."""
    return lambda draws, data, h, n, rng: n == DRAWS and test(rows_of(draws, data, n), data, h)


def same_noise(draws, data, h):
    across = (draws[:100, None] - data) @ [1, -1]
    return np.isclose(across, 0, atol=1e-5).any(axis=1).all()


def moments_of(draws, data, h, n, rng):
    found = rows_of(draws, data, n)
    mean, spread = found.mean(axis=0).round(2), found.std(axis=0).round(2)
    right_mean, right_spread = data.mean(axis=0).round(2), np.hypot(data.std(axis=0), h).round(2)
    return (
        f"gave draws with mean `{brief(mean)}` and standard deviation `{brief(spread)}`. Those of "
        f"the estimate are `{brief(right_mean)}` and `{brief(right_spread)}`."
    )


question = Function("kde_sample", describe=moments_of)
question.case("new points, in the right shape", 1, a_few, new_points_near_the_data)
question.case("one dimension", 2, drawing(DRAWS, [[5], [1], [1], [0]]), follows_the_estimate)
question.case(
    "two dimensions", 3, drawing(DRAWS, [[4, 1], [0, 0], [4, 1], [1, 3]]), follows_the_estimate
)

for rows in [[3.0]], [[-4.0], [1], [1]], [[-4.0, 5], [1, 2], [1, 2]]:
    question.example(np.array(rows), 0.5, DRAWS, np.random.default_rng(0))

for *hint, used in mistakes.MISREADINGS:
    question.mistake(
        *hint, when=judged(lambda draws, data, h, used=used: fits_in_full(draws, data, used(h)))
    )
question.mistake(
    *mistakes.SCIPY_FACTOR,
    when=judged(
        lambda draws, data, h: all(
            fits(draws, data, h * (data @ axis).std(ddof=1), [axis]) for axis in AXES[data.shape[1]]
        )
    ),
)
question.mistake(
    "no-noise",
    "Every draw is one of the observations.",
    "That samples the data, not the estimate. Add normal noise to each row that you choose.",
    when=lambda draws, data, h, n, rng: np.isin(
        numbers(draws).astype(np.float32), data.astype(np.float32)
    ).all(),
)
question.mistake(
    "noise-reused",
    "The same few points are drawn again and again.",
    "Choose the n rows first, and then give each its own noise.",
    when=lambda draws, data, h, n, rng: (
        len(np.unique(rows_of(draws, data, n)[:100], axis=0)) <= len(data)
    ),
)
question.mistake(
    "same-noise-in-both-columns",
    "Both coordinates of a draw get the same noise, so it moves only along a diagonal.",
    "Draw noise of shape (n, d).",
    when=judged(same_noise),
)
question.mistake(
    "columns-sampled-independently",
    "Each column follows its marginal, but the two no longer go together.",
    "Choose whole rows, so that both coordinates come from the same observation.",
    when=judged(
        lambda draws, data, h: fits_in_full(
            draws, np.stack(np.meshgrid(*data.T), axis=-1).reshape(-1, data.shape[1]), h
        )
    ),
)
question.mistake(
    "noise-broadcast",
    "The result has shape (n, n).",
    "Adding an (n,) array to an (n, 1) array does that. Give the noise the shape (n, d).",
    when=lambda draws, data, h, n, rng: numbers(draws).shape == (n, n),
)
question.mistake(
    "repeats-dropped",
    "An observation that occurs twice is chosen no more often than the others.",
    "Choose among all the rows of `data`.",
    when=judged(lambda draws, data, h: fits_in_full(draws, np.unique(data, axis=0), h)),
)
question.mistake(
    "last-row-left-out",
    "The last row of `data` is never chosen.",
    "`rng.integers(N)` already stops at N − 1.",
    when=judged(lambda draws, data, h: fits_in_full(draws, data[:-1], h)),
)
