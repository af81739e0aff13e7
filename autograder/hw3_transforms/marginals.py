import numpy as np

from jointlab_grader.marking import Close, Function, each
from jointlab_reference.transforms import marginals


def table(rng, rows, columns):
    weights = rng.uniform(0.2, 1, size=(rows, columns)) ** 2
    return weights / weights.sum()


def oblong(rng):
    return [(table(rng, 3, 5),), (table(rng, 4, 2),)]


def unusual(rng):
    with_gaps = np.insert(np.insert(table(rng, 2, 2), 1, 0, axis=0), 0, 0, axis=1)
    return [(with_gaps,), (table(rng, 1, 3),), (table(rng, 2, 1),)]


question = Function("marginals", marginals)
question.case("the PMF of X", 1.5, oblong, compare=each(Close(), None))
question.case("the PMF of Y", 1.5, oblong, compare=each(None, Close()))
question.case("values that never occur, or only one value", 1, unusual)
question.precision("full precision", 1)

question.example(np.array([[0.125, 0.25, 0.0625], [0.3125, 0.0625, 0.1875]]))
question.example(np.array([[0, 0.1, 0.2], [0, 0, 0], [0, 0.4, 0.3]]))
question.example(np.array([[0.25, 0.75]]))
question.example(np.array([[0.25], [0.75]]))
question.example(np.array([[1, 2], [3, 4], [5, 6], [7, 2]]) / 30)

question.mistake(
    "marginals-swapped",
    "The PMF of Y comes first, and that of X second.",
    "X has one probability for each row. `sum(axis=1)` adds along each row, and leaves just that.",
    computes=lambda joint: marginals(joint.T),
)
question.mistake(
    "averaged-not-summed",
    "The rows and columns are averaged, so the results do not add up to 1.",
    "The cells of a row are separate ways for X to take its value: add them.",
    computes=lambda joint: (joint.mean(axis=1), joint.mean(axis=0)),
)
question.mistake(
    "one-slice-only",
    "These are the first column and the first row of the table.",
    "A marginal adds over every value of the other variable.",
    computes=lambda joint: (joint[:, 0], joint[0]),
)
question.mistake(
    "conditionals",
    "These are whole tables of conditional probabilities.",
    "Return the totals of the rows and of the columns, and divide nothing by them.",
    computes=lambda joint: (joint / joint.sum(axis=1)[:, None], joint / joint.sum(axis=0)),
)
