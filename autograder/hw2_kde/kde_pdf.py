import numpy as np

from hw2_kde.shared import mistakes, symptoms
from hw2_kde.shared.comparing import NEARLY, up_to_a_constant
from hw2_kde.shared.inputs import (
    FAR_X,
    SMALL,
    THREE_VALUES,
    narrow,
    near,
    values,
    whole_values,
    wide,
)
from jointlab_grader.marking import Function
from jointlab_reference.kde import kde_pdf


def narrow_kernels(rng):
    many = SMALL * rng.normal(size=120)
    return [
        (near(rng, 1.2, -3, 0, -1.6, 2.6), values(rng), narrow(rng)),
        (SMALL * near(rng, 1.2, -2, 0), many, SMALL * narrow(rng)),
    ]


def wide_kernels(rng):
    """As many points as observations, where a sum along the wrong axis raises no error."""
    return FAR_X + near(rng, *range(-6, 7, 2)), FAR_X + values(rng), wide(rng)


question = Function("kde_pdf", kde_pdf)
question.case("the shape of the curve", 2, narrow_kernels, compare=up_to_a_constant)
question.case("a narrow bandwidth", 2, narrow_kernels)
question.case("a wide bandwidth, far from 0", 2, wide_kernels)
question.whole_numbers(0.5, whole_values)
question.precision("full precision", 1.5, NEARLY)

question.example(np.array([2.0, 1]), THREE_VALUES, 0.5)
question.example(np.array([-11.0, -14, -5]), THREE_VALUES - 15, 2.0)
question.example(np.array([0.2, 0.1]), THREE_VALUES / 10, 0.05)

mistakes.misread_bandwidth(question, kde_pdf)
mistakes.scipy_bandwidth(question, kde_pdf)
question.mistake(*mistakes.LOG_DENSITY, computes=lambda *args: np.log(kde_pdf(*args)))
question.mistake(*mistakes.BASE_TEN, computes=lambda *args: 10 ** np.log(kde_pdf(*args)))
question.mistake(*mistakes.SUMMED, computes=lambda x, data, h: kde_pdf(x, data, h) * len(data))
question.mistake(
    "not-divided-by-bandwidth",
    "Each kernel has area h, not 1.",
    "A bump that is made h times as wide must be made 1/h times as tall.",
    computes=lambda x, data, h: kde_pdf(x, data, h) * h,
)
question.mistake(
    "divided-by-bandwidth-twice",
    "Each kernel has area 1/h, not 1.",
    "A normal density with `scale=bandwidth` has the factor 1/h in it already.",
    computes=lambda x, data, h: kde_pdf(x, data, h) / h,
)
question.mistake(
    "heights-add-up-to-one",
    "The heights are rescaled to add up to 1.",
    "It is the area under a density that is 1. Its height at one x does not depend on the others.",
    computes=lambda *args: kde_pdf(*args) / kde_pdf(*args).sum(),
)
question.mistake(
    "points-sorted",
    "The heights are those at the points of `x` in rising order.",
    "Return them in the order of `x`.",
    computes=lambda x, data, h: kde_pdf(np.sort(x), data, h),
)
mistakes.misread_data(question, kde_pdf)
symptoms.capped(question, kde_pdf)
symptoms.wrong_factor(question, kde_pdf, "Divide each kernel by h√(2π), and their sum by N.")
symptoms.wrong_width(question, kde_pdf)
