import numpy as np

from hw5_images.shared.rebuild_mistakes import (
    LEAKS,
    WRONG_MEANS,
    WRONG_REBUILDS,
    add_mistakes,
    is_error_of,
    rightly,
)
from jointlab_grader.marking import Close, Function
from jointlab_grader.marking.inputs import cloud, unsorted_cloud
from jointlab_reference.images import held_out_error, reconstruction_error

TRAIN_ROWS = 20

SLIPS = {
    **WRONG_MEANS,
    (
        "divided-by-train",
        "The squared errors of `test` are divided by the size of `train`.",
        "The two may differ in their number of rows. Average over the entries of `test`.",
    ): lambda squares: squares.mean(axis=1).sum() / TRAIN_ROWS,
}


def centred(rng):
    """With other axes, since a random split hides which of them was fitted."""
    return [
        (cloud(rng, TRAIN_ROWS, 6, shifted=False), cloud(rng, 9, 6, shifted=False), k)
        for k in (1, 3)
    ]


def same_mean(rng):
    shift = rng.uniform(3, 8, size=6)
    return [(train + shift, test + shift, k) for train, test, k in centred(rng)]


def different_means(rng):
    return [(unsorted_cloud(rng, TRAIN_ROWS, 5, k), cloud(rng, 9, 5), k) for k in (1, 3)]


def however_summed(result, *args):
    if not is_error_of(rightly, SLIPS.values(), result, *args):
        Close()(result, held_out_error(*args))


question = Function("held_out_error", held_out_error)
question.case("the components come from train", 3, centred, however_summed)
question.case("sets with the same mean", 2, same_mean)
question.case("sets with different means", 3, different_means)

add_mistakes(question, LEAKS | WRONG_REBUILDS, np.mean, SLIPS)
question.mistake(
    "error-on-train",
    "This is the error on the training rows.",
    "Rebuild `test`, and compare the result with `test`.",
    computes=lambda train, test, k: reconstruction_error(train, k),
)
