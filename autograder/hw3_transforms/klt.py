import numpy as np

from jointlab.compare import CLOSE, agrees
from jointlab_grader.marking import Close, Function, numbers
from jointlab_grader.marking.inputs import (
    SOLID_CROSS,
    TURNED_CROSS,
    UPRIGHT_CROSS,
    cloud,
    whole_cloud,
)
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
    """Multiplying by U then gives the centred columns back, in some order and with some signs."""
    undone = numbers(result, X.shape) @ eigenvectors(X)
    return agrees(CLOSE, np.sort(np.abs(undone)), np.sort(np.abs(centre(X))))


def rescales(result, expected):
    """A coordinate with no variance holds only rounding errors, and is passed over."""
    rank = np.linalg.matrix_rank(expected, tol=1e-6)
    return in_proportion(numbers(result, expected.shape)[:, :rank], expected[:, :rank], axis=0)


def turned_elsewhere(result, X):
    """Lengths and angles are kept, but the coordinates are not the right ones in any order."""
    found = by_falling_variance(result, X)
    rigid = agrees(CLOSE, found @ found.T, centre(X) @ centre(X).T)
    return rigid and not agrees(any_signs, found, klt(X))


question = Function("klt", klt, any_signs)
question.case("the coordinates, in any order", 1.5, centred, in_any_order)
question.case("by falling variance", 2, centred)
question.case("data that is not centred", 2.5, shifted)
question.case("a column that others determine", 1, redundant)
question.whole_numbers(0.5, lambda rng: (whole_cloud(rng, 9, 3),))
question.precision("full precision", 0.5, Close(relative=0.05, signs="columns"))

for X in UPRIGHT_CROSS, TURNED_CROSS, SOLID_CROSS, np.array([[1.0, 2], [2, 4], [6, 12]]):
    question.example(X)

question.mistake(
    "coordinates-not-centred",
    "The axes are right, but the coordinates are not centred.",
    "Subtract each column's own mean from `X`, and do not add it back.",
    when=lambda result, X: agrees(any_signs, centre(numbers(result, X.shape)), klt(X)),
)
question.mistake(
    "not-centred",
    "The axes come from data that was not centred, so they depend on where the mean lies.",
    "Subtract each column's mean first.",
    computes=lambda X: X @ np.linalg.svd(X)[2].T,
)
question.mistake(
    "centred-on-one-mean",
    "The mean of the whole table is subtracted from every column.",
    "Each column needs its own: `X.mean(axis=0)`.",
    computes=lambda X: (X - X.mean()) @ np.linalg.svd(X - X.mean())[2].T,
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
    when=lambda result, X: rescales(result, klt(standardize(X))),
)
question.mistake(
    "whitened",
    "Each column is in proportion to the right one, but on another scale.",
    "The transform only turns the axes, so each column keeps its eigenvalue as its variance.",
    when=lambda result, X: rescales(result, klt(X)),
)
question.mistake(
    "columns-dropped",
    "Only the leading coordinates are returned.",
    "Keep all d of them, however small their variance.",
    when=lambda result, X: any(
        agrees(any_signs, result, klt(X)[:, :k]) for k in range(1, len(X.T))
    ),
)
question.symptom(
    "other-axes",
    "The data is centred, but its axes are not the eigenvectors of its covariance.",
    "Check the matrix that you decompose against `np.cov(X, rowvar=False)`, and that its "
    "eigenvectors stay in columns when you sort them.",
    when=turned_elsewhere,
)
question.mistake(
    "axes-from-correlations",
    "The axes are the eigenvectors of the correlation matrix.",
    "Use the covariance, which keeps each column's scale.",
    computes=lambda X: centre(X) @ eigenvectors(standardize(X)),
)
