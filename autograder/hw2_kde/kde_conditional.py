import numpy as np

from hw2_kde.shared import mistakes, symptoms
from hw2_kde.shared.comparing import INTEGRAL, up_to_a_constant
from hw2_kde.shared.inputs import narrow, near, pairs, wide
from jointlab_grader.marking import Function
from jointlab_reference.kde import kde_conditional, kde_marginal


def narrow_kernels(rng):
    data, h = pairs(rng), narrow(rng)
    return [(near(rng, -1.5, -0.2, 0.9, 1.6, 2.4), near(rng, y).item(), data, h) for y in (1.5, 3)]


def wide_kernels(rng):
    return near(rng, -2, 0.5, 3), near(rng, 3.8).item(), pairs(rng), wide(rng)


def joint(x, y, data, h):
    return kde_conditional(x, y, data, h) * kde_marginal(y, data, h, 1)


question = Function("kde_conditional", kde_conditional, INTEGRAL)
question.case("the shape of the slice", 2, narrow_kernels, compare=up_to_a_constant)
question.case("a narrow bandwidth", 2, narrow_kernels)
question.case("a wide bandwidth", 2, wide_kernels)

mistakes.misread_bandwidth(question, kde_conditional)
question.mistake(
    "not-normalised",
    "This is the slice of the joint density, whose area is not 1.",
    "Divide by the marginal density of column 1 at `y`.",
    computes=joint,
)
question.mistake(
    "wrong-marginal",
    "The slice is divided by the marginal of column 0 at `x`, which gives y given x.",
    "Divide by the density of what is given: one number, the marginal of column 1 at `y`.",
    computes=lambda x, y, data, h: joint(x, y, data, h) / kde_marginal(x, data, h, 0),
)
question.mistake(
    "wrong-marginal-at-y",
    "The slice is divided by the marginal of column 0 at `y`.",
    "`y` is a value of column 1, so take that column's marginal.",
    computes=lambda x, y, data, h: joint(x, y, data, h) / kde_marginal(y, data, h, 0),
)
for cause, total in (
    ("area-over-x", lambda heights, x: np.trapezoid(heights, x)),
    ("heights-add-up-to-one", lambda heights, x: heights.sum()),
):
    question.mistake(
        cause,
        "The slice is normalised over just the points `x`.",
        "Those may be few and far apart. The slice's whole area is the marginal density at `y`.",
        computes=lambda x, *rest, total=total: joint(x, *rest) / total(joint(x, *rest), x),
    )
question.mistake(
    "columns-swapped",
    "This is the density of column 1, given that column 0 equals `y`.",
    "The points of the slice are (x, y), with `x` in column 0.",
    computes=lambda x, y, data, h: kde_conditional(x, y, data[:, ::-1], h),
)
question.mistake(
    "y-ignored",
    "This is the marginal density of column 0, whatever `y` is.",
    "Start from the joint density at the points (x, y). It is not the product of its marginals.",
    computes=lambda x, y, data, h: kde_marginal(x, data, h, 0),
)
question.mistake(
    "marginal-at-x",
    "The slice is divided by the marginal of column 1 at the points `x`.",
    "The denominator is one number: that marginal at `y`.",
    computes=lambda x, y, data, h: joint(x, y, data, h) / kde_marginal(x, data, h, 1),
)
symptoms.wrong_factor(
    question,
    kde_conditional,
    "Divide by the area of the whole slice, and check the functions that you call.",
)
