import numpy as np

from jointlab_grader.marking import Function, numbers
from jointlab_reference.transforms import ROUNDING, dependence, is_independent


def product(rng, rows, columns):
    p_x, p_y = (rng.uniform(1, 2, size=size) for size in (rows, columns))
    return np.outer(p_x / p_x.sum(), p_y / p_y.sum())


def exact_product(rng, rows, columns):
    """In multiples of a power of 1/2, so that no sum or product is rounded."""
    p_x, p_y = (2 + rng.multinomial(16 - 2 * n, np.ones(n) / n) for n in (rows, columns))
    return np.outer(p_x, p_y) / 256


def nudged(joint, amount):
    """Changes the last 2 × 2 cells and neither marginal."""
    changed = joint.copy()
    changed[-2:, -2:] += amount * np.array([[1, -1], [-1, 1]])
    return changed


def diagonal(rng, rows, columns):
    weights = rng.uniform(1, 2, size=(rows, columns)) + 12 * np.eye(rows, columns)
    return weights / weights.sum()


def uncorrelated(rng):
    """Symmetric in X about its middle value, on which Y depends."""
    outer, middle = rng.uniform(1, 2, size=(2, 2)) + np.array([[8, 0], [0, 8]])
    weights = np.array([outer, middle, outer])
    return weights / weights.sum()


def shuffled(rng, *tables):
    """Each step mixes both answers, so that neither a constant nor a guess earns it."""
    return [(tables[index],) for index in rng.permutation(len(tables))]


def clear(rng):
    shapes = (2, 2), (2, 3), (4, 3)
    return shuffled(rng, *(make(rng, *s) for make in (exact_product, diagonal) for s in shapes))


def close(rng):
    rounded = [product(rng, *shape) for shape in ((5, 5), (4, 6), (6, 5))]
    return shuffled(rng, *rounded, *(nudged(product(rng, 2, n), 0.002) for n in (2, 3)))


def deceptive(rng):
    empty_row = np.insert(exact_product(rng, 2, 3), 1, 0, axis=0)
    corner = nudged(exact_product(rng, 4, 4), 1 / 64)
    return shuffled(rng, empty_row, exact_product(rng, 3, 2), corner, uncorrelated(rng))


def accepted(test):
    return lambda result, joint: numbers(result, ()) == 1 and test(joint)


def covariance(joint):
    rows, columns = joint.shape
    return np.arange(rows) @ dependence(joint) @ np.arange(columns)


question = Function("is_independent", is_independent)
question.case("clear cases", 3, clear)
question.case("rounding, and slight dependence", 2, close)
question.case("tables that deceive at first sight", 2, deceptive)

question.mistake(
    "always-independent",
    "A dependent table is called independent.",
    "Compare every cell with the product of its row's total and its column's total.",
    computes=lambda joint: True,
)
question.mistake(
    "always-dependent",
    "An independent table is called dependent.",
    "Check that your table of products has the rows and columns of `joint_pmf`, and that a row "
    "of zeros causes no 0 / 0.",
    computes=lambda joint: False,
)
question.mistake(
    "exact-equality",
    "A table that is independent, but for rounding, is called dependent.",
    "Compare with a tolerance, as `np.allclose` does, and not with `==`.",
    computes=lambda joint: not dependence(joint).any(),
)
question.mistake(
    "tolerance-too-wide",
    "A table that is only slightly dependent is called independent.",
    "Allow for rounding and no more: a tolerance of 1e-9 is plenty.",
    computes=lambda joint: np.abs(dependence(joint)).max() < 0.005,
)
question.symptom(
    "some-cells-only",
    "A table is called independent though only some of its cells equal the product.",
    "One cell that differs is enough for dependence, so test them all.",
    when=accepted(lambda joint: np.abs(dependence(joint)).min() < ROUNDING),
)
question.mistake(
    "tests-the-covariance",
    "A dependent table whose covariance is 0 is called independent.",
    "The covariance is one number, and independence is a condition on every cell.",
    computes=lambda joint: abs(covariance(joint)) < ROUNDING,
)
