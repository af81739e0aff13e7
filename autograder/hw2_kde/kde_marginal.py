import numpy as np

from hw2_kde.shared import mistakes, symptoms
from hw2_kde.shared.comparing import INTEGRAL
from hw2_kde.shared.inputs import narrow, near, pairs, wide
from jointlab_grader.marking import Function
from jointlab_reference.kde import kde_marginal, kde_pdf, kernels, masses


def column_0(rng):
    return near(rng, 1.4, -1.7, 0, 2.8), pairs(rng), narrow(rng), 0


def column_1(rng):
    return [(near(rng, 2.5, 0.4, 4.3), pairs(rng), width(rng), 1) for width in (narrow, wide)]


def within_the_data(x, data, h, axis):
    other = data[:, 1 - axis]
    return kernels(x, data[:, axis], h) @ masses(other.min(), other.max(), other, h) / len(data)


question = Function("kde_marginal", kde_marginal, INTEGRAL)
question.case("column 0", 2, column_0)
question.case("column 1", 2, column_1)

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
symptoms.wrong_factor(
    question,
    kde_marginal,
    "On a grid, multiply the sum by the step. Check `kde_pdf` too, if you call it.",
)
