import numpy as np

from hw2_kde.shared import mistakes, symptoms
from hw2_kde.shared.comparing import INTEGRAL, NEARLY
from hw2_kde.shared.inputs import (
    FAR_X,
    LARGE,
    SMALL,
    THREE_PAIRS,
    far_pairs,
    narrow,
    near,
    pairs,
    wide,
)
from jointlab_grader.marking import Function
from jointlab_reference.kde import kde_marginal, kde_pdf, kernels, masses


def column_0(rng):
    small = SMALL * near(rng, 1.4, -1.7, 0, 2.8), SMALL * pairs(rng), SMALL * narrow(rng), 0
    return [small, (FAR_X + near(rng, 1, -4), far_pairs(rng), wide(rng), 0)]


def column_1(rng):
    large = LARGE * near(rng, 2.5, -1, 4.3), LARGE * pairs(rng), LARGE * wide(rng), 1
    return [(near(rng, 2.5, 0.4, 4.3), pairs(rng), narrow(rng), 1), large]


def within_the_data(x, data, h, axis):
    other = data[:, 1 - axis]
    return kernels(x, data[:, axis], h) @ masses(other.min(), other.max(), other, h) / len(data)


question = Function("kde_marginal", kde_marginal, INTEGRAL)
question.case("column 0", 1.5, column_0)
question.case("column 1", 1.5, column_1)
question.precision("accurate to 0.0005", 1, NEARLY)

for axis in 0, 1:
    question.example(np.array([2.0, 1]), THREE_PAIRS, 0.5, axis)
    question.example(np.array([-11.0, -14]), THREE_PAIRS - 15, 2.0, axis)
question.example(np.array([0.2, 0.1]), THREE_PAIRS / 10, 0.05, 0)

mistakes.misread_bandwidth(question, kde_marginal)
question.mistake(*mistakes.LOG_DENSITY, computes=lambda *args: np.log(kde_marginal(*args)))
question.mistake(
    *mistakes.SCIPY_FACTOR,
    computes=lambda x, data, h, axis: kde_marginal(x, data, h * data[:, axis].std(ddof=1), axis),
)
question.mistake(
    "other-column",
    "This is the density of the other column.",
    "`axis` names the column that is kept, not the one that is integrated out.",
    computes=lambda x, data, h, axis: kde_marginal(x, data, h, 1 - axis),
)
question.mistake(
    "axis-ignored",
    "This is always the density of column 0.",
    "Use the argument `axis`.",
    computes=lambda x, data, h, axis: kde_marginal(x, data, h, 0),
)
question.mistake(
    "within-the-data",
    "The other column is integrated only from its smallest value to its largest.",
    "The kernels reach beyond those. Integrate over the whole line.",
    computes=within_the_data,
)
question.mistake(
    "row-for-column",
    "The estimate is made from one row of `data`, not from a column.",
    "`data[axis]` is one observation. A column is `data[:, axis]`.",
    computes=lambda x, data, h, axis: kde_pdf(x, data[axis], h),
)
question.mistake(
    *mistakes.SCIPY_DIVISOR,
    computes=mistakes.rewidened(kde_marginal, lambda h, data: h / np.sqrt(1 - 1 / len(data))),
)
mistakes.misread_data(question, kde_marginal)
symptoms.capped(question, kde_marginal)
symptoms.wrong_factor(
    question,
    kde_marginal,
    "On a grid, multiply the sum by the step. Check `kde_pdf` too, if you call it.",
)
