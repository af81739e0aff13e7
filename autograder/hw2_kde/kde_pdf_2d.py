import numpy as np

from hw2_kde.shared import mistakes, symptoms
from hw2_kde.shared.comparing import NEARLY, up_to_a_constant
from hw2_kde.shared.inputs import (
    FAR_X,
    FAR_Y,
    SMALL,
    THREE_PAIRS,
    far_pairs,
    narrow,
    near,
    pairs,
    wide,
)
from jointlab_grader.marking import Function
from jointlab_reference.kde import kde_pdf, kde_pdf_2d

PLACES = (1.4, 2.8), (-1.5, 0.5), (-1.2, 2.6), (0, 1.6), (2.4, 3.5)


def narrow_kernels(rng):
    """Two points make a square array, whose shape does not tell rows from columns."""
    points, data, h = near(rng, *PLACES), pairs(rng), narrow(rng)
    return [(points, data, h), (SMALL * points[:2], SMALL * data, SMALL * h)]


def wide_kernels(rng):
    return near(rng, *PLACES[:3]) + np.array([FAR_X, FAR_Y]), far_pairs(rng), wide(rng)


def product_of_marginals(points, data, h):
    return kde_pdf(points[:, 0], data[:, 0], h) * kde_pdf(points[:, 1], data[:, 1], h)


question = Function("kde_pdf_2d", kde_pdf_2d)
question.case("the shape of the surface", 1.5, narrow_kernels, compare=up_to_a_constant)
question.case("a narrow bandwidth", 1.5, narrow_kernels)
question.case("a wide bandwidth, far from 0", 2, wide_kernels)
question.precision("full precision", 1, NEARLY)

question.example(np.array([[1.0, 2], [3.5, 5]]), THREE_PAIRS, 0.5)
question.example(np.array([[-14.0, -13], [-10, -12], [-5, -9]]), THREE_PAIRS - 15, 2.0)
question.example(np.array([[0.1, 0.2], [0.35, 0.5]]), THREE_PAIRS / 10, 0.05)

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
question.mistake(
    "columns-swapped",
    "The first coordinate of each point is compared with column 1, and the second with column 0.",
    "In `points` as in `data`, x is column 0.",
    computes=lambda points, data, h: kde_pdf_2d(points[:, ::-1], data, h),
)
question.mistake(
    "factors-added",
    "The two factors of each kernel are added.",
    "A round bump is their product.",
    computes=lambda points, data, h: sum(kde_pdf(points[:, j], data[:, j], h) for j in (0, 1)),
)
mistakes.misread_data(question, kde_pdf_2d)
symptoms.capped(question, kde_pdf_2d)
symptoms.wrong_factor(question, kde_pdf_2d, "Divide each kernel by 2πh², and their sum by N.")
symptoms.wrong_width(question, kde_pdf_2d)
