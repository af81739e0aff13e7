import numpy as np

from hw5_images.shared.rebuild_mistakes import (
    ERRORS_AGREE,
    WRONG_MEANS,
    WRONG_REBUILDS,
    add_examples,
    add_mistakes,
    is_error_of,
    rightly,
)
from jointlab_grader.marking import Close, Function
from jointlab_grader.marking.inputs import cloud, unsorted_cloud, wide_cloud
from jointlab_reference.images import reconstruct, reconstruction_error

SLIPS = {
    **WRONG_MEANS,
    (
        "wrong-divisor",
        "The error is too large by a factor of n / (n − 1).",
        "Eigenvalues from `PCA` or `np.cov` have the divisor n − 1, and a mean has n.",
    ): lambda squares: squares.sum() / (squares.size - squares.shape[1]),
}


def one_half_right(result, X, k):
    """The rebuilding or the mean, so that a slip in `reconstruct` is not paid in full twice."""
    summed_wrongly = is_error_of(rightly, SLIPS.values(), result, X, k)
    rebuilt_wrongly = (
        is_error_of(slip, [np.mean], result, X, k) for slip in WRONG_REBUILDS.values()
    )
    if not summed_wrongly and not any(rebuilt_wrongly):
        ERRORS_AGREE(result, reconstruction_error(X, k))


def centred(rng):
    return [(cloud(rng, 8, 5, shifted=False), k) for k in (1, 3)]


def shifted(rng):
    return [(wide_cloud(rng, 8, 10), 2), (unsorted_cloud(rng, 9, 4, 1), 1), (cloud(rng, 8, 3), 3)]


question = Function("reconstruction_error", reconstruction_error, ERRORS_AGREE)
question.case("measures the squared errors", 1.5, centred, one_half_right)
question.case("their mean over all entries", 1, centred)
question.case("data that is not centred, with any k", 1.5, shifted)
question.keeps_arguments(0.5, shifted)
question.precision("full precision", 0.5, Close(relative=0.15, absolute=1e-3))
add_examples(question, held_out=False)

add_mistakes(question, WRONG_REBUILDS, np.mean, SLIPS)
question.mistake(
    "not-squared",
    "This is the mean absolute error.",
    "Square each difference before you average.",
    computes=lambda X, k: abs(X - reconstruct(X, k)).mean(),
)
question.mistake(
    "errors-vanish",
    "The result is 0, though components were dropped.",
    "Square each difference before you average, or they cancel. Check too that the rebuilt data "
    "keeps only k components.",
    computes=lambda X, k: 0,
)
