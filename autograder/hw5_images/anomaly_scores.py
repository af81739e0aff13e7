import numpy as np

from hw5_images.shared.rebuild_mistakes import (
    ERRORS_AGREE,
    LEAKS,
    NEARLY,
    WRONG_REBUILDS,
    add_examples,
    add_mistakes,
)
from jointlab.compare import agrees
from jointlab_grader.marking import Function, WrongAnswer, numbers
from jointlab_grader.marking.inputs import cloud, unsorted_cloud
from jointlab_reference.images import anomaly_scores, rebuild

SLIPS = {
    (
        "errors-summed",
        "Each score is the sum of the row's squared errors.",
        "Take their mean.",
    ): lambda squares: squares.sum(axis=1),
    (
        "one-score-per-column",
        "There is a score for each column.",
        "Average along each row, with `axis=1`.",
    ): lambda squares: squares.mean(axis=0),
    (
        "one-score-for-all",
        "The result is one number for the whole of `test`.",
        "Average along each row only, with `axis=1`.",
    ): np.mean,
}


def centred(rng):
    return cloud(rng, 18, 5, shifted=False), cloud(rng, 8, 5, shifted=False), 2


def different_means(rng):
    """One `test` is square, so its shape does not tell rows from columns. One is a single row."""
    return [
        (unsorted_cloud(rng, 24, 7, 3), cloud(rng, 10, 7)[:7], 3),
        (unsorted_cloud(rng, 24, 4, 1), cloud(rng, 10, 4)[:1], 1),
    ]


def in_any_unit(result, train, test, k):
    """The scores times any positive number, or the roots of those, rank the rows alike."""
    expected = anomaly_scores(train, test, k)
    found = numbers(result, expected.shape)
    if not any(
        0 < form[0] < np.inf and np.allclose(form * expected[0], expected * form[0], rtol=1e-2)
        for form in (found, found * abs(found))
    ):
        raise WrongAnswer(
            "wrong-values",
            "The scores do not follow the squared errors of the rows.",
        )


def rooted(result, *args):
    """Of the mean of a row's squared errors, or of their sum."""
    scores, columns = anomaly_scores(*args), args[0].shape[1]
    return any(agrees(ERRORS_AGREE, result, np.sqrt(scores * factor)) for factor in (1, columns))


question = Function("anomaly_scores", anomaly_scores, ERRORS_AGREE)
question.case("a score for each row", 1.5, centred, in_any_unit)
question.case("the mean of the row's squared errors", 1, centred)
question.case("sets of any size, with different means", 1.5, different_means)
question.keeps_arguments(0.5, different_means)
question.precision("full precision", 0.5, NEARLY)
add_examples(question, held_out=True)

add_mistakes(question, LEAKS | WRONG_REBUILDS, lambda squares: squares.mean(axis=1), SLIPS)
question.mistake(
    "root-taken",
    "Each score is a distance: a square root was taken.",
    "Return the mean of the squared errors as it is.",
    when=rooted,
)
question.mistake(
    "not-squared",
    "The errors are not squared: their absolute values are averaged.",
    "Square each difference before you average.",
    computes=lambda train, test, k: abs(test - rebuild(train, test, k)).mean(axis=1),
)
