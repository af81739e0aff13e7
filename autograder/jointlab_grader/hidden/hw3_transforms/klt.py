import numpy as np

from jointlab.compare import agrees
from jointlab_grader.marking import Close, Function, numbers
from jointlab_grader.marking.inputs import cloud
from jointlab_grader.marking.patterns import in_proportion
from jointlab_reference.moments import centre, eigendecompose, standardize
from jointlab_reference.transforms import klt, turned_axes

any_signs = Close(relative=1e-3, signs="columns")


def centred(rng):
    """The pair's second column varies most, so `eig` leaves its eigenvalues rising."""
    pair = klt(cloud(rng, 12, 2)) @ turned_axes(rng.uniform(1, 1.3))
    return [(cloud(rng, 20, 4, shifted=False),), (pair,)]


def shifted(rng):
    return [(cloud(rng, 25, 5),), (cloud(rng, 10, 3),)]


def redundant(rng):
    X = cloud(rng, 16, 3, shifted=False)
    return (np.column_stack([X, X[:, 0] - X[:, 1]]),)


def eigenvectors(X):
    return eigendecompose(np.cov(X.T))[1]


def by_falling_variance(result, X):
    found = numbers(result, X.shape)
    return found[:, np.argsort(-found.var(axis=0))]


def in_any_order(result, X):
    any_signs(by_falling_variance(result, X), klt(X))


def uses_the_transpose(result, X):
    """The matrix that was applied has the eigenvectors in its rows, in any order."""
    applied = np.linalg.lstsq(centre(X), numbers(result, X.shape))[0]
    return np.allclose(np.abs(applied @ eigenvectors(X)).max(axis=0), 1, atol=1e-4)


question = Function("klt", klt, any_signs)
question.case("the coordinates, in any order", 2, centred, in_any_order)
question.case("by falling variance", 2, centred)
question.case("data that is not centred", 3, shifted)
question.case("a column that others determine", 1, redundant)

question.mistake(
    "coordinates-not-centred",
    "The axes are right, but the data was turned without being centred.",
    "Subtract the mean from `X` before multiplying by the eigenvectors.",
    computes=lambda X: X @ eigenvectors(X),
)
question.mistake(
    "not-centred",
    "The axes come from data that was not centred, so they depend on where the mean lies.",
    "Subtract each column's mean first.",
    computes=lambda X: X @ np.linalg.svd(X)[2].T,
)
question.mistake(
    "left-rising",
    "The columns come by rising variance.",
    "Put the largest eigenvalue first: `eigh` puts it last, and `eig` promises no order.",
    computes=lambda X: klt(X)[:, ::-1],
)
question.mistake(
    "unsorted",
    "The columns are right, but not in order of falling variance.",
    "`eig` promises no order: sort the eigenvectors by their eigenvalues.",
    when=lambda result, X: agrees(any_signs, by_falling_variance(result, X), klt(X)),
)
question.mistake(
    "rows-for-columns",
    "The data is multiplied by the transpose of the eigenvector matrix.",
    "The formula has Uᵀ for one column vector. With an observation in each row, it becomes U, "
    "on the right.",
    when=uses_the_transpose,
)
question.mistake(
    "scaled-inside",
    "The function standardises the columns.",
    "It should centre `X` and leave the scaling to its caller.",
    when=lambda result, X: in_proportion(result, klt(standardize(X)), axis=0),
)
question.mistake(
    "whitened",
    "Each column is in proportion to the right one, but on another scale.",
    "The transform only turns the axes, so each column keeps its eigenvalue as its variance.",
    when=lambda result, X: in_proportion(result, klt(X), axis=0),
)
question.mistake(
    "columns-dropped",
    "Only the leading coordinates are returned.",
    "Keep all d of them, however small their variance.",
    when=lambda result, X: any(
        agrees(any_signs, result, klt(X)[:, :k]) for k in range(1, len(X.T))
    ),
)

globals().update(question.as_otter_test())
