import numpy as np

from hw2_kde.shared import mistakes, symptoms
from hw2_kde.shared.comparing import up_to_a_constant
from hw2_kde.shared.inputs import narrow, near, pairs, wide
from jointlab_grader.marking import Function
from jointlab_reference.kde import kde_pdf, kde_pdf_2d

PLACES = (1.4, 2.8), (-1.5, 0.5), (-1.2, 2.6), (0, 1.6), (2.4, 3.5)


def narrow_kernels(rng):
    return near(rng, *PLACES), pairs(rng), narrow(rng)


def wide_kernels(rng):
    return near(rng, *PLACES[:3]), pairs(rng), wide(rng)


def product_of_marginals(points, data, h):
    return kde_pdf(points[:, 0], data[:, 0], h) * kde_pdf(points[:, 1], data[:, 1], h)


question = Function("kde_pdf_2d", kde_pdf_2d)
question.case("the shape of the surface", 2, narrow_kernels, compare=up_to_a_constant)
question.case("a narrow bandwidth", 2, narrow_kernels)
question.case("a wide bandwidth", 2, wide_kernels)

mistakes.misread_bandwidth(question, kde_pdf_2d)
question.mistake(*mistakes.SCIPY_FACTOR, computes=mistakes.scipy_pdf_2d)
question.mistake(
    *mistakes.SCIPY_DEFAULT,
    computes=lambda points, data, h: mistakes.scipy_pdf_2d(points, data, len(data) ** (-1 / 6)),
)
question.mistake(*mistakes.LOG_DENSITY, computes=lambda *args: np.log(kde_pdf_2d(*args)))
question.mistake(*mistakes.BASE_TEN, computes=lambda *args: 10 ** np.log(kde_pdf_2d(*args)))
question.mistake(*mistakes.PRODUCT, computes=product_of_marginals)
question.mistake(
    *mistakes.SUMMED, computes=lambda points, data, h: kde_pdf_2d(points, data, h) * len(data)
)
question.mistake(
    "one-dimensional-constant",
    "The kernel is divided by h√(2π) only once, so its volume is not 1.",
    "Each of the two coordinates brings that factor.",
    computes=lambda points, data, h: kde_pdf_2d(points, data, h) * h * np.sqrt(2 * np.pi),
)
symptoms.wrong_factor(question, kde_pdf_2d, "Divide each kernel by 2πh², and their sum by N.")
symptoms.wrong_width(question, kde_pdf_2d)
