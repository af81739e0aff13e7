import numpy as np

from jointlab.compare import agrees
from jointlab_grader.marking import Close, Function
from jointlab_grader.marking.inputs import cloud
from jointlab_reference.images import held_out_error, rebuild, reconstruction_error
from jointlab_reference.moments import centre


def two_clouds(shifted):
    """With other axes, since a random split hides which of them was fitted."""
    return lambda rng: [
        (cloud(rng, 20, 6, shifted=shifted), cloud(rng, 9, 6, shifted=shifted), k) for k in (1, 3)
    ]


def same_mean(rng):
    shift = rng.uniform(3, 8, size=6)
    return [(train + shift, test + shift, k) for train, test, k in centred(rng)]


def rooted(train, test, k):
    return np.sqrt(held_out_error(train, test, k))


def per_image(train, test, k):
    return held_out_error(train, test, k) * test.shape[1]


def however_summed(result, *args):
    if not any(agrees(Close(), result, slip(*args)) for slip in (rooted, per_image)):
        Close()(result, held_out_error(*args))


centred = two_clouds(shifted=False)

question = Function("held_out_error", held_out_error)
question.case("the components come from train", 3, centred, however_summed)
question.case("sets with the same mean", 2, same_mean)
question.case("sets with different means", 3, two_clouds(shifted=True))

question.mistake(
    "fitted-on-test",
    "The mean and the components come from `test`, so nothing is held out.",
    "Fit on `train`. Then call `transform` on `test`, and not `fit_transform`.",
    computes=lambda train, test, k: reconstruction_error(test, k),
)
question.mistake(
    "fitted-on-both",
    "The test rows took part in the fitting.",
    "Find the mean and the components from `train` alone.",
    computes=lambda train, test, k: held_out_error(np.vstack([train, test]), test, k),
)
question.mistake(
    "test-centred-on-itself",
    "`test` is centred on its own mean.",
    "The mean is part of the model: subtract that of `train`, and add the same one back.",
    when=lambda result, train, test, k: any(
        agrees(Close(), result, held_out_error(centre(train), centre(test), k) + gap)
        for gap in (0, np.mean((train.mean(axis=0) - test.mean(axis=0)) ** 2))
    ),
)
question.mistake(
    "error-on-train",
    "This is the error on the training rows.",
    "Rebuild `test`, and compare the result with `test`.",
    computes=lambda train, test, k: reconstruction_error(train, k),
)
question.mistake(
    "mean-not-added-back",
    "`test` is compared with rebuilt rows whose mean is still subtracted.",
    "Add the mean of `train` back when you rebuild.",
    computes=lambda train, test, k: np.mean(
        (test - rebuild(train, test, k) + train.mean(axis=0)) ** 2
    ),
)
question.mistake(
    "root-taken",
    "This is the root of the mean squared error.",
    "Leave out the square root.",
    computes=rooted,
)
question.mistake(
    "error-per-image",
    "This is the mean squared error of a whole row.",
    "Divide by the number of columns as well.",
    computes=per_image,
)

globals().update(question.as_otter_test())
