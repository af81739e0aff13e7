"""Wrong ways to rebuild rows from k components, and to sum up the squared errors.

A slip in rebuilding is carried into every error that is measured with it, so each question that
rebuilds rows knows them all.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from typing import Any

import numpy as np

from jointlab.compare import agrees
from jointlab_grader.marking import Close, Function
from jointlab_grader.marking.diagnosis import Hint
from jointlab_grader.marking.inputs import SOLID_CROSS, TURNED_CROSS, UPRIGHT_CROSS, WIDE_TABLE
from jointlab_reference.arrays import Array
from jointlab_reference.images import nearest_on_plane, rebuild
from jointlab_reference.moments import centre
from jointlab_reference.pca import principal_axes, principal_components

# With every component kept the error is 0, but for rounding, which float32 makes this large.
ERRORS_AGREE = Close(absolute=1e-4)
NEARLY = Close(relative=0.05, absolute=1e-3)

# Takes `train`, `test` and k, and lists the forms that `test` can take when it is rebuilt so.
Rebuild = Callable[[Array, Array, int], list[Array]]
# Takes the table of squared errors.
Summary = Callable[[Array], Any]
Rows = tuple[tuple[float, ...], ...]


def _along(directions: Callable[[Array], list[Array]]) -> Rebuild:
    """From the first k rows of each matrix of wrong directions."""
    return lambda train, test, k: [
        nearest_on_plane(test, train.mean(axis=0), rows[:k]) for rows in directions(train)
    ]


def _sliced_across(X: Array) -> list[Array]:
    rising = np.linalg.eigh(np.cov(X.T))[1]
    return [rising[::-1], rising[:, ::-1], np.linalg.svd(centre(X))[2].T]


def _scores_not_centred(train: Array, test: Array, k: int) -> list[Array]:
    rebuilt = nearest_on_plane(test, np.zeros(1), principal_components(train, k))
    return [rebuilt, rebuilt + train.mean(axis=0)]


def _centred_on_one_mean(train: Array, test: Array, k: int) -> list[Array]:
    mean = train.mean(keepdims=True)
    fitted = principal_components(train, k), np.linalg.svd(train - mean)[2][:k]
    return [nearest_on_plane(test, mean, directions) for directions in fitted]


def _scaled(train: Array, test: Array, k: int) -> list[Array]:
    spread = np.where(np.ptp(train, axis=0) > 0, train.std(axis=0), 1)
    return [rebuild(train / spread, test / spread, k) * spread]


def _centred_on_itself(train: Array, test: Array, k: int) -> list[Array]:
    rebuilt = rebuild(centre(train), centre(test), k)
    return [rebuilt + rows.mean(axis=0) for rows in (test, train)]


ROWS_FOR_COLUMNS = (
    "rows-for-columns",
    "The data is projected onto directions that are not its components.",
    "`eigh` gives eigenvectors as columns; `svd` and `PCA` give them as rows. Check which you "
    "slice, and that they are sorted by falling variance.",
)

WRONG_REBUILDS: dict[Hint, Rebuild] = {
    (
        "mean-not-added-back",
        "The mean is subtracted, and not put back.",
        "Add it back as the last step of rebuilding. Write `X - mean`, since `X -= mean` takes it "
        "from the caller's array too.",
    ): lambda train, test, k: [rebuild(train, test, k) - train.mean(axis=0)],
    (
        "not-centred",
        "The components come from data that was not centred.",
        "Subtract each column's mean before you fit, and add it back when you rebuild.",
    ): lambda train, test, k: [nearest_on_plane(test, np.zeros(1), np.linalg.svd(train)[2][:k])],
    (
        "scores-not-centred",
        "The components are right, but the rows were projected with the mean still in them.",
        "A score is (x − μ) · v. Subtract the mean before projecting, and add it back once.",
    ): _scores_not_centred,
    (
        "centred-on-one-mean",
        "The mean of the whole table is subtracted from every column.",
        "Each column needs its own: pass `axis=0`.",
    ): _centred_on_one_mean,
    (
        "scaled-inside",
        "The columns are standardised, which changes the components.",
        "Centre the data, but do not scale it.",
    ): _scaled,
    (
        "left-rising",
        "The components with the least variance were kept.",
        "`eigh` returns rising eigenvalues, so the first components are its last columns.",
    ): _along(lambda X: [principal_axes(X)[1].T[::-1]]),
    (
        "unsorted",
        "The components that were kept are not the k with the most variance.",
        "`eig` returns its eigenvalues in no set order. Order the columns by "
        "`np.argsort(-values)`.",
    ): _along(lambda X: [np.linalg.eig(np.cov(X.T))[1].real.T]),
    ROWS_FOR_COLUMNS: _along(_sliced_across),
    (
        "off-by-one",
        "One component too few is used.",
        "The slice `[:k]` already holds k of them.",
    ): lambda train, test, k: [rebuild(train, test, k - 1)],
    (
        "one-too-many",
        "One component too many is used.",
        "The slice `[:k]` already holds k of them.",
    ): lambda train, test, k: [rebuild(train, test, k + 1)],
    (
        "clipped",
        "The rebuilt rows are clipped to the range of the ink.",
        "Leave them as the formula gives them: the function is used on other data too.",
    ): lambda train, test, k: [rebuild(train, test, k).clip(0, top) for top in (16, None)],
}

LEAKS: dict[Hint, Rebuild] = {
    (
        "fitted-on-test",
        "The mean and the components come from `test`, so nothing is held out.",
        "Fit on `train`. Then call `transform` on `test`, and not `fit_transform`.",
    ): lambda train, test, k: [rebuild(test, test, k)],
    (
        "fitted-on-both",
        "The test rows took part in the fitting.",
        "Find the mean and the components from `train` alone.",
    ): lambda train, test, k: [rebuild(np.vstack([train, test]), test, k)],
    (
        "test-centred-on-itself",
        "`test` is centred on its own mean.",
        "The mean is part of the model: subtract that of `train`, and add the same one back.",
    ): _centred_on_itself,
}

WRONG_MEANS: dict[Hint, Summary] = {
    (
        "root-taken",
        "This is the root of the mean squared error.",
        "Leave out the square root.",
    ): lambda squares: np.sqrt(squares.mean()),
    (
        "error-per-image",
        "This is the mean squared error of a whole row.",
        "Divide by the number of columns as well.",
    ): lambda squares: squares.sum(axis=1).mean(),
    ("errors-summed", "This is the sum of the squared errors.", "Divide by their number."): np.sum,
    (
        "one-error-per-row",
        "The result has an error for each row.",
        "Average over the rows as well, to get one number.",
    ): lambda squares: squares.mean(axis=1),
    (
        "columns-taken-for-64",
        "The error of a row is divided by 64, whatever the number of columns.",
        "Read the number of columns from the shape of the argument.",
    ): lambda squares: squares.sum(axis=1).mean() / 64,
}


def rightly(train: Array, test: Array, k: int) -> list[Array]:
    return [rebuild(train, test, k)]


@cache  # every wrong answer is held against the same few inputs
def _squared_errors(rebuilds: Rebuild, train: Rows, test: Rows, k: int) -> list[Array]:
    return [(test - rebuilt) ** 2 for rebuilt in rebuilds(np.array(train), np.array(test), k)]


def is_error_of(rebuilds: Rebuild, summaries: Iterable[Summary], result: Any, *args: Any) -> bool:
    """Whether the result is one of the summaries. `args` are (train, test, k), or (X, k)."""
    train, test = (tuple(map(tuple, rows.tolist())) for rows in (args[0], args[-2]))
    tables = _squared_errors(rebuilds, train, test, args[-1])
    return any(agrees(ERRORS_AGREE, result, summary(t)) for summary in summaries for t in tables)


def add_mistakes(
    question: Function,
    rebuilds: Mapping[Hint, Rebuild],
    right: Summary,
    wrong: Mapping[Hint, Summary],
) -> None:
    """For a question that measures an error. A wrong rebuild is named however it is summed up."""
    for hint, summary in wrong.items():
        question.mistake(*hint, when=partial(is_error_of, rightly, [summary]))
    for hint, slip in rebuilds.items():
        question.mistake(*hint, when=partial(is_error_of, slip, [right, *wrong.values()]))


def add_examples(question: Function, *, held_out: bool) -> None:
    for X, k in (
        (UPRIGHT_CROSS, 1),
        (TURNED_CROSS, 1),
        (SOLID_CROSS, 2),
        (WIDE_TABLE, 1),
        (TURNED_CROSS, 2),
    ):
        if held_out:
            question.example(X, X[:2, ::-1] + 1, k)
        else:
            question.example(X, k)
    if held_out:
        question.example(UPRIGHT_CROSS, np.array([[8.0, 2]]), 1)
