import numpy as np

from hw2_kde.shared import mistakes, symptoms
from hw2_kde.shared.comparing import INTEGRAL
from hw2_kde.shared.inputs import (
    FAR_X,
    SMALL,
    THREE_VALUES,
    between,
    just_above,
    narrow,
    values,
    wide,
)
from jointlab_grader.marking import Function
from jointlab_reference.kde import empirical_probability, kde_interval, kde_pdf


def narrow_kernels(rng):
    data, h = values(rng), narrow(rng)
    a, b = between(rng, -1.7, 0.4)
    small = SMALL * a, SMALL * b, SMALL * data, SMALL * h
    return [(*between(rng, 0.5, 2.4), data, h), small, (b, b, data, h)]


def wide_kernels(rng):
    data, h = FAR_X + values(rng), wide(rng)
    from_below = FAR_X + rng.uniform(-3.3, -3.1), just_above(data)
    beyond_the_data = between(rng, FAR_X + 3.3, FAR_X + 6)
    return [(*from_below, data, h), (*beyond_the_data, data, h)]


def area_under_log(a, b, data, h):
    x, weights = mistakes.nodes(a, b)
    return weights @ np.log(kde_pdf(x, data, h))


question = Function("kde_interval", kde_interval, INTEGRAL)
question.case("a narrow bandwidth", 2, narrow_kernels)
question.case("a wide bandwidth, far from 0", 2, wide_kernels)
question.precision("accurate to 0.0005", 1, INTEGRAL.rough)

question.example(0.5, 4.0, THREE_VALUES, 0.5)
question.example(-17.0, -12.0, THREE_VALUES - 15, 2.0)
question.example(5.0, 8.0, THREE_VALUES, 2.0)
question.example(0.05, 0.4, THREE_VALUES / 10, 0.05)
question.example(1.0, 1.0, THREE_VALUES, 0.5)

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
question.mistake(
    *mistakes.ERF_UNSCALED,
    computes=mistakes.rewidened(kde_interval, lambda h, data: h / np.sqrt(2)),
)
mistakes.misread_data(question, kde_interval)
symptoms.above_one(question)
