import numpy as np

from jointlab.compare import agrees
from jointlab_grader.marking import Close, Function, numbers
from jointlab_grader.marking.inputs import cloud
from jointlab_reference.images import nearest_on_plane, reconstruct
from jointlab_reference.moments import centre, standardize
from jointlab_reference.pca import principal_axes, principal_components, project


def along(directions):
    """Rebuilds from the wrong directions, which are given as rows."""
    return lambda X, k: nearest_on_plane(X, X.mean(axis=0), directions(X)[:k])


def unshifted(X, k):
    return nearest_on_plane(X, 0, principal_components(X, k))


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
question.case("data with mean zero", 4, lambda rng: (cloud(rng, 20, 5, shifted=False), 2))
question.case("data that is not centred", 3, lambda rng: (cloud(rng, 25, 7), 3))
question.case("one component, and all", 2, lambda rng: [(cloud(rng, 12, 4), k) for k in (1, 4)])

question.mistake(
    "mean-not-added-back",
    "The result is the rebuilt data with its mean still subtracted.",
    "Add the mean back as the last step.",
    computes=lambda X, k: centre(reconstruct(X, k)),
)
question.mistake(
    "not-centred",
    "The components come from data that was not centred.",
    "Subtract each column's mean first, and add it back at the end.",
    computes=lambda X, k: nearest_on_plane(X, 0, np.linalg.svd(X)[2][:k]),
)
question.mistake(
    "scores-not-centred",
    "The components are right, but the rows were projected with their mean still in them.",
    "A score is (x − μ) · v. Subtract the mean before projecting, and add it back once.",
    when=lambda result, X, k: any(
        agrees(Close(), result, unshifted(X, k) + shift) for shift in (0, X.mean(axis=0))
    ),
)
question.mistake(
    "scaled-inside",
    "The function standardises the columns, which changes the components.",
    "Centre `X`, but do not scale it.",
    computes=lambda X, k: reconstruct(standardize(X), k) * X.std(axis=0) + X.mean(axis=0),
)
question.mistake(
    "left-rising",
    "The components with the least variance were kept.",
    "`eigh` returns rising eigenvalues, so the first components are its last columns.",
    computes=along(lambda X: principal_axes(X)[1].T[::-1]),
)
question.mistake(
    "rows-for-columns",
    "The data is projected onto directions that are not its components.",
    "`eigh` gives eigenvectors as columns; `svd` and `PCA` give them as rows. Check which you "
    "slice, and that they are sorted by falling variance.",
    when=is_another_projection,
)
question.mistake(
    "scores-returned",
    "These are the k scores of each row.",
    "Multiply them by the components and add the mean, to get back to d columns.",
    when=are_scores,
)
question.mistake(
    "off-by-one",
    "One component too few is used.",
    "The slice `[:k]` already holds k of them.",
    computes=lambda X, k: reconstruct(X, k - 1),
)
question.mistake(
    "k-ignored",
    "The result is `X` itself, as if every component were kept.",
    "Keep only the first k.",
    computes=lambda X, k: X,
)
question.mistake(
    "clipped",
    "The result is clipped to the range of the ink.",
    "Return it as the formula gives it: the function is used on other data too.",
    computes=lambda X, k: reconstruct(X, k).clip(0, 16),
)

globals().update(question.as_otter_test())
