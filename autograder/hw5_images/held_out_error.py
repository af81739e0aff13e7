import numpy as np

from hw5_images.shared.rebuild_mistakes import (
    ERRORS_AGREE,
    LEAKS,
    NEARLY,
    WRONG_MEANS,
    WRONG_REBUILDS,
    add_examples,
    add_mistakes,
    is_error_of,
    rightly,
)
from jointlab_grader.marking import Function
from jointlab_grader.marking.inputs import cloud, unsorted_cloud
from jointlab_reference.images import held_out_error, rebuild, reconstruction_error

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
    train, test, _ = centred(rng)[0]
    return train + shift, test + shift, 2


def different_means(rng):
    """With more test rows than training rows too, with just one, and with every component."""
    return [
        (unsorted_cloud(rng, TRAIN_ROWS, 5, 1), cloud(rng, 24, 5), 1),
        (unsorted_cloud(rng, TRAIN_ROWS, 5, 3), cloud(rng, 9, 5)[:1], 3),
        (cloud(rng, TRAIN_ROWS, 3), cloud(rng, 5, 3), 3),
    ]


def however_summed(result, *args):
    if not is_error_of(rightly, SLIPS.values(), result, *args):
        ERRORS_AGREE(result, held_out_error(*args))


question = Function("held_out_error", held_out_error, ERRORS_AGREE)
question.case("the components come from train", 2.5, centred, however_summed)
question.case("sets with the same mean", 2, same_mean)
question.case("sets of any size, with different means", 2.5, different_means)
question.keeps_arguments(0.5, same_mean)
question.precision("full precision", 0.5, NEARLY)
add_examples(question, held_out=True)

add_mistakes(question, LEAKS | WRONG_REBUILDS, np.mean, SLIPS)
question.mistake(
    "error-on-train",
    "This is the error on the training rows.",
    "Rebuild `test`, and compare the result with `test`.",
    computes=lambda train, test, k: reconstruction_error(train, k),
)
question.mistake(
    "not-squared",
    "The errors are not squared: their absolute values are averaged.",
    "Square each difference before you average.",
    computes=lambda train, test, k: abs(test - rebuild(train, test, k)).mean(),
)
