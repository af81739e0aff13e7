import numpy as np

from hw2_kde.shared import mistakes, symptoms
from hw2_kde.shared.comparing import up_to_a_constant
from hw2_kde.shared.inputs import narrow, near, values, wide
from jointlab_grader.marking import Function
from jointlab_reference.kde import kde_pdf


def narrow_kernels(rng):
    return near(rng, 1.2, -3, 0, -1.6, 2.6), values(rng), narrow(rng)


def wide_kernels(rng):
    return near(rng, *range(-5, 6)), values(rng), wide(rng)


question = Function("kde_pdf", kde_pdf)
question.case("the shape of the curve", 2, narrow_kernels, compare=up_to_a_constant)
question.case("a narrow bandwidth", 3, narrow_kernels)
question.case("a wide bandwidth", 3, wide_kernels)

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
symptoms.wrong_factor(question, kde_pdf, "Divide each kernel by h√(2π), and their sum by N.")
symptoms.wrong_width(question, kde_pdf)
