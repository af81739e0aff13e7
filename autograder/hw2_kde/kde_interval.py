import numpy as np

from hw2_kde.shared import mistakes, symptoms
from hw2_kde.shared.comparing import INTEGRAL
from hw2_kde.shared.inputs import between, just_above, narrow, values, wide
from jointlab_grader.marking import Function
from jointlab_reference.kde import empirical_probability, kde_interval, kde_pdf


def narrow_kernels(rng):
    return [(*between(rng, *ends), values(rng), narrow(rng)) for ends in ((0.5, 2.4), (-1.7, 0.4))]


def wide_kernels(rng):
    data, h = values(rng), wide(rng)
    return [(rng.uniform(-3.3, -3.1), just_above(data), data, h), (*between(rng, 1.7, 4), data, h)]


def area_under_log(a, b, data, h):
    x, weights = mistakes.nodes(a, b)
    return weights @ np.log(kde_pdf(x, data, h))


question = Function("kde_interval", kde_interval, INTEGRAL)
question.case("roughly right", 1, narrow_kernels, compare=INTEGRAL.rough)
question.case("a narrow bandwidth", 2, narrow_kernels)
question.case("a wide bandwidth", 2, wide_kernels)

mistakes.misread_bandwidth(question, kde_interval)
mistakes.scipy_bandwidth(question, kde_interval)
question.mistake(*mistakes.LOG_DENSITY, computes=area_under_log)
question.mistake(*mistakes.LIMITS_SWAPPED, computes=lambda *args: -kde_interval(*args))
question.mistake(
    *mistakes.COUNTED, computes=lambda a, b, data, h: empirical_probability(data, a, b)
)
question.mistake(
    "difference-of-densities",
    "This is the difference between the density's heights at the two limits.",
    "A probability is an area. Subtract values of the CDF.",
    computes=lambda a, b, data, h: kde_pdf(b, data, h) - kde_pdf(a, data, h),
)
question.mistake(*mistakes.WITH_ERROR, when=mistakes.is_value_and_error)
symptoms.above_one(question)
