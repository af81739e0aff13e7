import numpy as np

from hw4_pca.shared import hints
from jointlab_grader.marking import Close, Function, numbers
from jointlab_grader.marking.inputs import (
    SOLID_CROSS,
    TURNED_CROSS,
    UPRIGHT_CROSS,
    WIDE_TABLE,
    cloud,
    unsorted_cloud,
    wide_cloud,
)
from jointlab_grader.marking.patterns import in_proportion, unsorted
from jointlab_reference.moments import standardize
from jointlab_reference.pca import principal_axes
from jointlab_reference.pca import principal_components as components


def takes_rows(result, X, k):
    """The first k rows of the eigenvector matrix, sorted or merely turned upside down."""
    found = np.abs(numbers(result, (k, X.shape[1])))
    vectors = np.abs(principal_axes(X)[1])
    return any(np.allclose(found, rows[:k], atol=1e-3) for rows in (vectors, vectors[::-1, ::-1]))


def in_another_order(result, X, k):
    return unsorted(abs(abs(numbers(result, (k, X.shape[1])) @ principal_axes(X)[1]) - 1) < 1e-5)


question = Function("principal_components", components, Close(relative=1e-3, signs="rows"))
question.case("centred data", 3, lambda rng: (cloud(rng, 30, 6, shifted=False), 2))
question.case("data that is not centred", 3.5, lambda rng: (unsorted_cloud(rng, 25, 5, 3), 3))
question.case("all components", 1.5, lambda rng: (cloud(rng, 20, 4), 4))
question.case("one component, of a wide table", 1, lambda rng: (wide_cloud(rng, 6, 8), 1))
question.precision("full precision", 1, Close(relative=0.02, signs="rows"))

for X, k in (UPRIGHT_CROSS, 1), (TURNED_CROSS, 2), (SOLID_CROSS, 2), (WIDE_TABLE, 1):
    question.example(X, k)

question.mistake(*hints.NOT_CENTRED, computes=lambda X, k: np.linalg.svd(X)[2][:k])
question.mistake(*hints.SCALED_INSIDE, computes=lambda X, k: components(standardize(X), k))
question.mistake(
    "components-as-columns",
    "The components are the columns of the result.",
    "Transpose it, so that each row is a component.",
    computes=lambda X, k: components(X, k).T,
)
question.mistake(
    "left-rising",
    "These are the directions of least variance.",
    "`eigh` returns rising eigenvalues: reverse the columns before you keep k.",
    computes=lambda X, k: components(X, X.shape[1])[::-1][:k],
)
question.mistake(
    "first-k-reversed",
    "The right components come in the wrong order.",
    "The direction of greatest variance goes first.",
    computes=lambda X, k: components(X, k)[::-1],
)
question.mistake(
    "rows-of-the-eigenvector-matrix",
    "These are rows of the matrix of eigenvectors, but its eigenvectors are the columns.",
    "Take the first k columns, and transpose them.",
    when=takes_rows,
)
question.mistake(
    "signs-dropped",
    "Every entry is positive, which changes the directions.",
    "A component may be negated as a whole, but not entry by entry.",
    computes=lambda X, k: np.abs(components(X, k)),
)
question.mistake(
    "not-unit-length",
    "The directions are right, but the rows are not of length 1.",
    "Do not multiply the eigenvectors by their eigenvalues or singular values.",
    when=lambda result, X, k: in_proportion(result, components(X, k), axis=1),
)
question.symptom(
    "unsorted",
    "These are principal components, but not the first k in order of falling variance.",
    "`eig` returns its eigenvalues in no set order. Order the columns by `np.argsort(-values)`.",
    when=in_another_order,
)
question.mistake(*hints.ONE_MEAN, computes=lambda X, k: np.linalg.svd(X - X.mean())[2][:k])
question.mistake(*hints.ROWS_AS_VARIABLES, computes=lambda X, k: components(X.T, k))
question.mistake(
    "k-ignored",
    "All d components are returned.",
    "Keep the first k.",
    computes=lambda X, k: components(X, X.shape[1]),
)
question.mistake(
    "first-skipped",
    "The components start at the second.",
    "Positions start at 0, so the first k are `[:k]`.",
    computes=lambda X, k: components(X, k + 1)[1:],
)
