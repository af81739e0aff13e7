import numpy as np

from jointlab_grader.marking import Function, numbers
from jointlab_grader.marking.inputs import rotation
from jointlab_reference.gaussians import covariance_matrix, is_positive_definite


def pair(rng, rho):
    return covariance_matrix(*rng.uniform(1.5, 6, size=2), rho)


def with_eigenvalues(rng, values):
    turn = rotation(rng, len(values))
    matrix = turn * values @ turn.T
    return (matrix + matrix.T) / 2


def among_plain_cases(rng, *matrices):
    """Every step has both answers, so that a constant passes none."""
    plain = [pair(rng, rho * rng.uniform(0.9, 1.1)) for rho in (-0.7, 1.3)]
    return [(matrix,) for matrix in (*plain, *matrices)]


def symmetric_pairs(rng):
    """The least eigenvalue of `barely` is small, but far above any allowance for rounding."""
    barely = pair(rng, 0.99997)
    return among_plain_cases(rng, pair(rng, 0.0), barely, pair(rng, -1.0001), -pair(rng, 0.3))


def singular(rng):
    """Every method finds these exactly singular. With rounding, right methods would disagree."""
    scale = 4.0 ** rng.integers(0, 3)
    pairs = scale * np.array([[[4, 6], [6, 9]], [[1, -2], [-2, 4]]])
    return among_plain_cases(rng, *pairs, np.diag(rng.uniform(1, 5, size=3) * [1, 0, 1]))


def lopsided(rng):
    """Either triangle alone would make a positive definite matrix."""
    in_one_corner = with_eigenvalues(rng, rng.uniform(1, 5, size=3))
    in_one_corner[0, 2] += 0.005
    clearly = pair(rng, 0.6) * [[1, 1], [rng.uniform(0.2, 0.5), 1]]
    return among_plain_cases(rng, clearly, in_one_corner)


def equally_correlated(d, rho):
    return (1 - rho) * np.eye(d) + rho


def other_sizes(rng):
    """Those that fail have a positive diagonal, and every |rho| below 1."""
    clash = equally_correlated(3, -rng.uniform(0.6, 0.8))
    positive_determinant = np.kron(np.diag(rng.uniform(1, 3, size=2)), clash)
    only_as_a_whole = equally_correlated(4, -rng.uniform(0.38, 0.45))
    strongly_correlated = equally_correlated(3, rng.uniform(0.7, 0.9))
    single = rng.uniform(0.2, 0.8, size=(1, 1))
    passing = strongly_correlated, with_eigenvalues(rng, rng.uniform(1, 5, size=5)), single
    return [
        (matrix,) for matrix in (positive_determinant, clash, only_as_a_whole, *passing, -single)
    ]


def is_symmetric(matrix):
    return np.allclose(matrix, matrix.T)


def symmetric_and(test):
    return lambda matrix: bool(is_symmetric(matrix) and test(matrix))


def accepted(test):
    return lambda result, matrix: numbers(result, ()) == 1 and test(matrix)


question = Function("is_positive_definite", is_positive_definite)
question.case("symmetric 2 × 2 matrices", 2.5, symmetric_pairs)
question.case("singular matrices", 1.5, singular)
question.case("a matrix that is not symmetric", 1.5, lopsided)
question.case("matrices of other sizes", 1.5, other_sizes)

for rows in (
    [[3, -1], [-1, 2]],
    [[1, 3], [3, 2]],
    [[-2, 0], [0, -1]],
    [[4, 2], [2, 1]],
    [[3, 1], [0, 2]],
    [[1, 0], [0, 0.00005]],
    [[1, 0], [0, -0.00005]],
    [[0.5]],
    [[-0.5]],
    [[1, 0, 0], [0, 0, 0], [0, 0, 2]],
    [[2, 0, 0.005], [0, 2, 0], [0, 0, 2]],
    [[4, 3, 3], [3, 4, 3], [3, 3, 4]],
    [[3, -2, -2], [-2, 3, -2], [-2, -2, 3]],
    [[1, 3, 3], [3, 1, 3], [3, 3, 1]],
    np.diag([1, 1, 1, -1]),
):
    question.example(np.array(rows, dtype=float))

question.symptom(
    "symmetry-not-checked",
    "A matrix that is not symmetric is accepted.",
    "Compare the whole matrix with its transpose, and allow for no more than rounding. `eigvalsh` "
    "and `cholesky` take symmetry on trust.",
    when=accepted(lambda matrix: not is_symmetric(matrix)),
)
question.symptom(
    "zero-eigenvalue-allowed",
    "A singular matrix is accepted.",
    "An eigenvalue of 0 makes a matrix only semidefinite. Each must be above 0.",
    when=accepted(lambda matrix: abs(np.linalg.eigvalsh(matrix).min()) < 1e-9),
)
question.symptom(
    "determinant-only",
    "A matrix with negative eigenvalues is accepted when its determinant is positive.",
    "The determinant is the product of the eigenvalues, so two negative ones hide each other. "
    "Test every eigenvalue.",
    when=accepted(lambda matrix: is_symmetric(matrix) and np.linalg.det(matrix) > 1e-9),
)
question.mistake(
    "entries-for-eigenvalues",
    "The answer follows the signs of the entries.",
    "A covariance may be negative, and positive entries prove nothing. Test the eigenvalues.",
    computes=symmetric_and(lambda matrix: (matrix > 0).all()),
)
question.mistake(
    "any-for-all",
    "A matrix with a positive and a negative eigenvalue is accepted.",
    "Neither a positive diagonal nor one positive eigenvalue is enough: all must be positive.",
    computes=symmetric_and(lambda matrix: np.linalg.eigvalsh(matrix).max() > 0),
)
question.mistake(
    "compared-outside-all",
    "Negative eigenvalues are accepted: only an eigenvalue of 0 is refused.",
    "The signs must count, as in `np.all(values > 0)`. `np.all(values) > 0`, `abs` and singular "
    "values all lose them.",
    computes=symmetric_and(lambda matrix: abs(np.linalg.eigvalsh(matrix)).min() > 1e-9),
)
question.mistake(
    "symmetry-only",
    "Every symmetric matrix is accepted.",
    "Test its eigenvalues too: each must be above 0.",
    computes=symmetric_and(lambda matrix: True),
)
question.mistake(
    "always-true",
    "Every matrix is accepted.",
    "Print the eigenvalues and each of your conditions for a matrix that should pass, and for "
    "one that should not.",
    computes=lambda matrix: True,
)
question.mistake(
    "never-true",
    "No matrix is accepted.",
    "Print each of your conditions for the identity matrix, which should pass them all.",
    computes=lambda matrix: False,
)
question.symptom(
    "negative-eigenvalue-accepted",
    "A matrix with a negative eigenvalue is accepted.",
    "Every eigenvalue of the whole matrix must be above 0.",
    when=accepted(lambda matrix: np.linalg.eigvalsh(matrix).min() < -1e-9),
)
question.symptom(
    "definite-refused",
    "A positive definite matrix is refused.",
    "Ask for no more than symmetry and eigenvalues above 0, which may be small.",
    when=lambda result, matrix: numbers(result, ()) == 0 and is_positive_definite(matrix),
)
