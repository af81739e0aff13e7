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
    return among_plain_cases(rng, pair(rng, 0.0), pair(rng, 0.9), -pair(rng, 0.3))


def singular(rng):
    """Every method finds these exactly singular. With rounding, right methods would disagree."""
    scale = 4.0 ** rng.integers(0, 3)
    return among_plain_cases(
        rng, scale * np.array([[4, 6], [6, 9]]), scale * np.array([[1, -2], [-2, 4]])
    )


def lopsided(rng):
    """Either triangle alone would make a positive definite matrix."""
    return among_plain_cases(rng, pair(rng, 0.6) * [[1, 1], [rng.uniform(0.2, 0.5), 1]])


def larger(rng):
    """The first has a positive determinant, a positive diagonal, and every |rho| below 1."""
    clash = np.eye(3) - rng.uniform(0.6, 0.8) * (1 - np.eye(3))
    twice = np.kron(np.diag(rng.uniform(1, 3, size=2)), clash)
    return [(twice,), (clash,), *((with_eigenvalues(rng, rng.uniform(1, 5, d)),) for d in (3, 5))]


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
question.case("larger matrices", 1.5, larger)

question.mistake(
    "symmetry-not-checked",
    "A matrix that is not symmetric is accepted.",
    "Compare the matrix with its transpose first: `eigvalsh` and `cholesky` read one triangle "
    "and trust you about the other.",
    computes=lambda matrix: np.linalg.eigvalsh(matrix).min() > 0,
)
question.mistake(
    "zero-eigenvalue-allowed",
    "A singular matrix is accepted.",
    "An eigenvalue of 0 makes a matrix only semidefinite. Each must be above 0.",
    computes=symmetric_and(lambda matrix: np.linalg.eigvalsh(matrix).min() > -1e-9),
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
    "Compare inside the brackets, as in `np.all(values > 0)`. `np.all(values) > 0` asks only "
    "whether none is 0.",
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
