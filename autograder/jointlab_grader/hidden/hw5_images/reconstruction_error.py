import numpy as np

from jointlab.compare import agrees
from jointlab_grader.marking import Close, Function
from jointlab_grader.marking.inputs import cloud
from jointlab_reference.images import reconstruct, reconstruction_error
from jointlab_reference.moments import centre

# The right squared errors, summed up in the wrong way.
SLIPS = {
    ("root-taken", "This is the root of the mean squared error.", "Leave out the square root."): (
        lambda squares: np.sqrt(squares.mean())
    ),
    (
        "error-per-image",
        "This is the mean squared error of a whole row.",
        "Divide by the number of columns as well.",
    ): lambda squares: squares.sum(axis=1).mean(),
    ("errors-summed", "This is the sum of the squared errors.", "Divide by n × d."): np.sum,
    (
        "wrong-divisor",
        "The error is too large by a factor of n / (n − 1).",
        "Eigenvalues from `PCA` or `np.cov` have the divisor n − 1, and a mean has n.",
    ): lambda squares: squares.sum() / (squares.size - squares.shape[1]),
    (
        "one-error-per-row",
        "The result has an error for each row.",
        "Average over the rows as well, to get one number.",
    ): lambda squares: squares.mean(axis=1),
}


def squared_errors(X, k):
    return (X - reconstruct(X, k)) ** 2


def however_summed(result, X, k):
    if not any(agrees(Close(), result, slip(squared_errors(X, k))) for slip in SLIPS.values()):
        Close()(result, reconstruction_error(X, k))


def centred(rng):
    return [(cloud(rng, 8, 5, shifted=False), k) for k in (1, 3)]


question = Function("reconstruction_error", reconstruction_error)
question.case("measures the squared errors", 2, centred, however_summed)
question.case("their mean over all entries", 1, centred)
question.case("data that is not centred", 2, lambda rng: (cloud(rng, 10, 6), 2))

for hint, slip in SLIPS.items():
    question.mistake(*hint, computes=lambda X, k, slip=slip: slip(squared_errors(X, k)))
question.mistake(
    "not-squared",
    "This is the mean absolute error.",
    "Square each difference before you average.",
    computes=lambda X, k: np.sqrt(squared_errors(X, k)).mean(),
)
question.mistake(
    "mean-not-added-back",
    "`X` is compared with rebuilt data whose mean is still subtracted.",
    "Add the mean back when you rebuild.",
    computes=lambda X, k: np.mean((X - centre(reconstruct(X, k))) ** 2),
)
question.mistake(
    "not-centred",
    "The components come from data that was not centred.",
    "Subtract each column's mean before you fit, and add it back when you rebuild.",
    computes=lambda X, k: np.sum(np.linalg.svdvals(X)[k:] ** 2) / X.size,
)

globals().update(question.as_otter_test())
