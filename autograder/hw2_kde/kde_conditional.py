import numpy as np

from hw2_kde.shared import mistakes, symptoms
from hw2_kde.shared.comparing import INTEGRAL, NEARLY, up_to_a_constant
from hw2_kde.shared.inputs import (
    FAR_X,
    FAR_Y,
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
from jointlab_reference.kde import kde_conditional, kde_marginal, kde_pdf_2d


def narrow_kernels(rng):
    x, data, h = near(rng, 0.9, -1.5, 2.4, -0.2, 1.6), pairs(rng), narrow(rng)
    low, high = near(rng, 1.5, 3).tolist()
    return [(x, low, data, h), (SMALL * x, SMALL * high, SMALL * data, SMALL * h)]


def wide_kernels(rng):
    """The first `y` lies a little above every row. Column 1 lies above column 0, then below."""
    x, h = near(rng, -2, 0.5, 3), wide(rng)
    far = FAR_X + x, near(rng, FAR_Y + 4.8).item(), far_pairs(rng), h
    lowered = pairs(rng) - np.array([0, 12])
    widest = 1.3 * LARGE * h  # so that a grid with a fixed margin misses much of the area
    return [far, (LARGE * x, LARGE * near(rng, -10).item(), LARGE * lowered, widest)]


def joint(x, y, data, h):
    return kde_conditional(x, y, data, h) * kde_marginal(y, data, h, 1)


def as_a_ratio(x, y, data, h):
    """Unlike the reference, this is 0 / 0 where no kernel reaches `y`."""
    return kde_pdf_2d(np.column_stack([x, np.full(len(x), y)]), data, h) / kde_marginal(
        y, data, h, 1
    )


question = Function("kde_conditional", kde_conditional, INTEGRAL)
question.case("the shape of the slice", 1.5, narrow_kernels, compare=up_to_a_constant)
question.case("a narrow bandwidth", 1.5, narrow_kernels)
question.case("a wide bandwidth, far from 0", 2, wide_kernels)
question.precision("accurate to 0.0005", 1, NEARLY)

question.example(np.array([4.0, 1, 2]), 3.5, THREE_PAIRS, 0.5)
question.example(np.array([-11.0, -14]), -9.0, THREE_PAIRS - 15, 2.0)
question.example(np.array([0.4, 0.1]), 0.34, THREE_PAIRS / 10, 0.05)

mistakes.misread_bandwidth(question, kde_conditional)
question.mistake(*mistakes.FIXED[:3], computes=lambda x, y, data, h: as_a_ratio(x, y, data, 0.02))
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
    ("area-over-x", lambda heights, x: np.trapezoid(heights[x.argsort()], np.sort(x))),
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
mistakes.misread_data(question, kde_conditional)
symptoms.capped(question, kde_conditional)
symptoms.wrong_factor(
    question,
    kde_conditional,
    "Divide by the area of the whole slice, and check the functions that you call.",
)
