from functools import partial

import numpy as np

from hw5_images.shared.rebuild_mistakes import ROWS_FOR_COLUMNS, WRONG_REBUILDS, add_examples
from jointlab.compare import agrees
from jointlab_grader.marking import Close, Function, numbers
from jointlab_grader.marking.inputs import cloud, unsorted_cloud, whole_cloud, wide_cloud
from jointlab_reference.images import reconstruct
from jointlab_reference.moments import centre
from jointlab_reference.pca import project


def shifted(rng):
    return [(cloud(rng, 25, 7), 3), (wide_cloud(rng, 6, 8), 2)]


def one_and_all(rng):
    return [(unsorted_cloud(rng, 12, 4, 1), 1), (cloud(rng, 12, 4), 4)]


def is_rebuilt_by(slip, result, X, k):
    return any(agrees(Close(), result, rebuilt) for rebuilt in slip(X, X, k))


def is_another_projection(result, X, k):
    """Onto k directions: what is kept has rank k, and is perpendicular to what is lost."""
    kept = numbers(result, X.shape) - X.mean(axis=0)
    overlap = np.sum(kept * (centre(X) - kept))
    is_projection = abs(overlap) < 1e-2 and np.linalg.matrix_rank(kept, tol=1e-3) == k
    return is_projection and not agrees(Close(), result, reconstruct(X, k))


def are_scores(result, X, k):
    Close(signs="columns")(result, project(X, k))
    return True


question = Function("reconstruct", reconstruct)
question.case("data with mean zero", 3, lambda rng: (cloud(rng, 20, 5, shifted=False), 2))
question.case("data that is not centred", 2.5, shifted)
question.case("one component, and all", 1.5, one_and_all)
question.whole_numbers(0.5, lambda rng: (whole_cloud(rng, 9, 3), 2))
question.keeps_arguments(1, shifted)
question.precision("full precision", 0.5, Close(relative=0.06))
add_examples(question, held_out=False)

for hint, slip in WRONG_REBUILDS.items():
    whole_rows_show = hint == ROWS_FOR_COLUMNS  # so it is recognised with any signs and order
    when = is_another_projection if whole_rows_show else partial(is_rebuilt_by, slip)
    question.mistake(*hint, when=when)
question.mistake(
    "scores-returned",
    "These are the k scores of each row.",
    "Multiply them by the components and add the mean, to get back to d columns.",
    when=are_scores,
)
question.mistake(
    "k-ignored",
    "The result is `X` itself, as if every component were kept.",
    "Keep only the first k.",
    computes=lambda X, k: X,
)
