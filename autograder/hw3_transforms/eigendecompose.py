import numpy as np

from jointlab.compare import CLOSE, agrees
from jointlab_grader.marking import Close, Function, WrongAnswer, each, numbers, parts
from jointlab_grader.marking.inputs import cloud
from jointlab_grader.marking.patterns import in_proportion
from jointlab_reference.moments import eigendecompose

values_only = each(CLOSE, None)
both = each(CLOSE, Close(relative=1e-3, signs="columns"))


def matrices(rng):
    """`eig` leaves the first in rising order. Only larger ones tell U from its transpose."""
    low, between, high = rng.uniform([1, 0.4, 4], [2, 0.9, 6])
    small = np.array([[low, between], [between, high]])
    return [(np.cov(cloud(rng, 12, 3).T),), (np.cov(cloud(rng, 12, 5).T),), (small,)]


def singular(rng):
    return (np.cov(cloud(rng, 10, 3).T[[0, 1, 2, 0]]),)


def repeated(rng):
    """Diagonal, so that `eig` too gives vectors at right angles."""
    return (np.diag(rng.uniform([1, 4], [2, 9])[[0, 1, 0]]),)


def unpacked(result, cov):
    values, vectors = parts(result, 2)
    return numbers(values, (len(cov),)), numbers(vectors, cov.shape)


def values_in_any_order(result, cov):
    CLOSE(np.sort(numbers(parts(result, 2)[0], (len(cov),)))[::-1], eigendecompose(cov)[0])


def sorted_pairs(result, cov):
    values, vectors = unpacked(result, cov)
    order = np.argsort(-values)
    return values[order], vectors[:, order]


def pairs_in_any_order(result, cov):
    both(sorted_pairs(result, cov), eigendecompose(cov))


def diagonalises(result, cov):
    """Of a repeated eigenvalue, any unit eigenvectors at right angles will do."""
    values_only(result, eigendecompose(cov))
    values, vectors = unpacked(result, cov)
    if not agrees(Close(relative=1e-3), vectors * values @ vectors.T, cov):
        raise WrongAnswer("wrong-values", "The values and vectors do not multiply back to `cov`.")


def sorted_as_wholes(vectors):
    """The sizes of the entries, with the order of the columns and of the rows forgotten."""
    return np.sort(np.abs(vectors), axis=None)


def has_rows_reordered(found, right):
    independent = np.linalg.matrix_rank(found) == len(found)
    return independent and agrees(CLOSE, sorted_as_wholes(found), sorted_as_wholes(right))


def lacks_zero_values(result, cov):
    rank = np.linalg.matrix_rank(cov)
    return rank < len(cov) and agrees(values_only, result, (eigendecompose(cov)[0][:rank], None))


def vectors_are(test):
    """The values are right, and `test(found, right)` holds for the matrices of vectors."""
    return lambda result, cov: (
        agrees(values_only, result, eigendecompose(cov))
        and test(unpacked(result, cov)[1], eigendecompose(cov)[1])
    )


def same_columns(found, right):
    return np.allclose(np.abs(found.T @ right).max(axis=0), 1, atol=1e-4)


question = Function("eigendecompose", eigendecompose, both)
question.case("the eigenvalues, in any order", 1, matrices, values_in_any_order)
question.case("each with its unit eigenvector", 2.5, matrices, pairs_in_any_order)
question.case("largest first", 2, matrices, compare=values_only)
question.case("a singular matrix", 1, singular)
question.case("a repeated eigenvalue", 1, repeated, diagonalises)
question.precision("full precision", 0.5, each(Close(0.02), Close(0.02, signs="columns")))

question.example(np.array([[2.0, 2], [2, 5]]))
question.example(np.array([[7.0, -2, 0], [-2, 6, -2], [0, -2, 5]]))
question.example(np.array([[1.0, 3], [3, 9]]) / 7)
question.example(np.diag([1.0, 3, 1]))

question.mistake(
    "left-rising",
    "The eigenvalues rise.",
    "`eigh` gives the smallest first: reverse the values, and the columns with them.",
    computes=lambda cov: tuple(np.linalg.eigh(cov)),
)
question.mistake(
    "unsorted",
    "The eigenvalues and eigenvectors are right, but not in falling order.",
    "`eig` promises no order. Use one `np.argsort` to reorder the values and the columns.",
    when=lambda result, cov: agrees(both, sorted_pairs(result, cov), eigendecompose(cov)),
)
question.mistake(
    "rows-for-columns",
    "The eigenvectors are the rows of the matrix.",
    "Transpose it, so that `vectors[:, j]` belongs to `values[j]`.",
    when=vectors_are(lambda found, right: agrees(Close(1e-3, signs="rows"), found, right.T)),
)
question.mistake(
    "values-sorted-alone",
    "The eigenvalues were sorted, but their eigenvectors were left behind.",
    "Put the columns in the same new order as the values.",
    when=vectors_are(same_columns),
)
question.mistake(
    "signs-dropped",
    "Every entry of the eigenvectors is positive, which changes their directions.",
    "An eigenvector may be negated as a whole, but not entry by entry.",
    when=vectors_are(lambda found, right: agrees(CLOSE, found, np.abs(right))),
)
question.mistake(
    "rows-reordered",
    "The rows of the matrix were reordered, which scrambles every eigenvector.",
    "The eigenvectors are its columns: write `vectors[:, order]`, not `vectors[order]`.",
    when=vectors_are(has_rows_reordered),
)
question.mistake(
    "not-unit-length",
    "The directions are right, but the columns are not of length 1.",
    "Divide each column by its length, and do not multiply it by its eigenvalue.",
    when=vectors_are(lambda found, right: in_proportion(found, right, axis=0)),
)
question.mistake(
    "covariance-taken-as-data",
    "These belong to the covariance of `cov`, as if it were a table of data.",
    "The argument is a covariance matrix already: decompose it as it is.",
    when=lambda result, cov: agrees(values_only, result, eigendecompose(np.cov(cov))),
)
question.mistake(
    "returned-in-reverse",
    "The eigenvectors come first, and the eigenvalues second.",
    "Return the values first.",
    when=lambda result, cov: agrees(both, parts(result, 2)[::-1], eigendecompose(cov)),
)
question.mistake(
    "zero-eigenvalue-dropped",
    "An eigenvalue of 0 is left out.",
    "Return all d eigenvalues and eigenvectors, also for a singular matrix.",
    when=lacks_zero_values,
)
question.mistake(
    "vector-repeated",
    "One eigenvector is returned twice.",
    "Equal eigenvalues have different eigenvectors. Sort their places with `np.argsort`, and do "
    "not look them up by value.",
    when=vectors_are(lambda found, right: np.isclose(np.triu(abs(found.T @ found), 1), 1).any()),
)
