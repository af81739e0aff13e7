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


def nudged(joint, amount, rows=(-2, -1), columns=(-2, -1)):
    """Changes four cells and neither marginal."""
    changed = joint.copy()
    changed[np.ix_(rows, columns)] += amount * np.array([[1, -1], [-1, 1]])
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
    shapes = (2, 2), (4, 3)
    return shuffled(rng, *(make(rng, *s) for make in (exact_product, diagonal) for s in shapes))


def close(rng):
    rounded = [product(rng, *shape) for shape in ((5, 5), (4, 6), (6, 5))]
    return [
        (joint,)
        for joint in (*rounded, *(nudged(product(rng, n, n), 0.001 + 1e-9) for n in (2, 5)))
    ]


def a_few_cells(rng):
    """Dependence in either corner, and away from the diagonal, the edges and the middle row."""
    tables = [
        nudged(exact_product(rng, 4, 4), 1 / 64),
        nudged(exact_product(rng, 4, 3), 1 / 64, (0, 1), (0, 1)),
        nudged(exact_product(rng, 5, 7), 1 / 64, (1, 3), (4, 5)),
    ]
    return shuffled(rng, *tables, uncorrelated(rng), exact_product(rng, 1, 3))


def with_zeros(rng):
    def with_gaps(joint, place):
        return np.insert(np.insert(joint, place, 0, axis=0), place, 0, axis=1)

    share = rng.integers(3, 8) / 16
    one_zero = np.array([[share, 0], [0.25, 0.75 - share]])
    independent = [with_gaps(exact_product(rng, 2, 3), place) for place in (0, 1)]
    dependent = [with_gaps(diagonal(rng, 2, 2), place) for place in (0, 1)]
    return shuffled(rng, *independent, *dependent, one_zero)


def gaps(joint):
    return np.abs(dependence(joint))


def accepted(test):
    return lambda result, joint: (
        numbers(result, ()) == 1 and not is_independent(joint) and test(joint)
    )


def refused(test):
    return lambda result, joint: numbers(result, ()) == 0 and is_independent(joint) and test(joint)


def is_exact(joint):
    return not (joint * 256 % 1).any()


def covariance(joint):
    rows, columns = joint.shape
    return np.arange(rows) @ dependence(joint) @ np.arange(columns)


question = Function("is_independent", is_independent)
question.case("clear cases", 2.5, clear)
question.case("rounding, and slight dependence", 1.5, close)
question.case("dependence in only a few cells", 1.5, a_few_cells)
question.case("tables with zeros", 1.5, with_zeros)

for rows in (
    [[0.4, 0.1], [0.2, 0.3]],
    [[0.125, 0.375], [0.125, 0.375]],
    [[0.03, 0.07], [0.27, 0.63]],
    [[0.2511, 0.2489], [0.2489, 0.2511]],
    [[0.25, 0.75]],
    [[0.5, 0], [0.25, 0.25]],
    [[0, 0, 0], [0, 0.125, 0.375], [0, 0.125, 0.375]],
    [[0, 0, 0], [0, 0.4, 0.1], [0, 0.2, 0.3]],
    [[0.4, 0, 0.1], [0, 0, 0], [0.2, 0, 0.3]],
    [[0.15, 0.05, 0.1], [0.05, 0.15, 0.1], [0.1, 0.1, 0.2]],
    [[0.2, 0.1, 0.1], [0.1, 0.15, 0.05], [0.1, 0.05, 0.15]],
    [[0.2, 0.1511, 0.1489], [0.2, 0.1489, 0.1511]],
    [[0.125, 0.125, 0.2, 0.05], [0.125, 0.125, 0.05, 0.2]],
):
    question.example(np.array(rows))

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
question.symptom(
    "exact-equality",
    "A table that is independent, but for rounding, is called dependent.",
    "Compare each cell with its product within a tolerance, as `np.allclose` does.",
    when=refused(lambda joint: not is_exact(joint)),
)
question.symptom(
    "some-cells-only",
    "A table is called independent though only some of its cells equal the product.",
    "One cell that differs is enough for dependence, so test them all.",
    when=accepted(lambda joint: gaps(joint).min() < ROUNDING),
)
question.mistake(
    "tests-the-covariance",
    "A dependent table whose covariance is 0 is called independent.",
    "The covariance is one number, and independence is a condition on every cell.",
    computes=lambda joint: abs(covariance(joint)) < ROUNDING,
)
question.symptom(
    "tolerance-too-wide",
    "A table that is only slightly dependent is called independent.",
    "Allow for rounding and no more: a tolerance of 1e-9 is plenty.",
    when=accepted(lambda joint: gaps(joint).max() < 0.05),
)
question.symptom(
    "zeros-mishandled",
    "An independent table with a row or a column of zeros is called dependent.",
    "Such a row equals its product too. Look for a 0 / 0, or a test that expects no zeros.",
    when=refused(lambda joint: not joint.all()),
)
