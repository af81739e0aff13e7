import numpy as np

from hw2_kde.shared import mistakes, symptoms
from hw2_kde.shared.comparing import INTEGRAL
from hw2_kde.shared.inputs import (
    FAR_X,
    LARGE,
    SMALL,
    THREE_VALUES,
    just_above,
    narrow,
    near,
    values,
    whole_values,
    wide,
)
from jointlab_grader.marking import Function
from jointlab_grader.marking.patterns import in_proportion
from jointlab_reference.kde import kde_cdf, kde_pdf


def narrow_kernels(rng):
    x, data, h = near(rng, 1.7, -2.7, 0.6, -1.7, 3.1), values(rng), narrow(rng)
    return [(x, data, h), (SMALL * (x[:3] + 6), SMALL * (data + 6), SMALL * h)]


def wide_kernels(rng):
    data = FAR_X + values(rng)
    far = np.append(FAR_X + near(rng, -4, -1, 8), just_above(data)), data, wide(rng)
    return [far, (LARGE * near(rng, 7, 15), LARGE * (values(rng) + 8), LARGE * wide(rng))]


def starting_at(start, x, data, h):
    return kde_cdf(x, data, h) - kde_cdf(start, data, h)


question = Function("kde_cdf", kde_cdf, INTEGRAL)
question.case("a narrow bandwidth", 2, narrow_kernels)
question.case("a wide bandwidth, far from 0", 2, wide_kernels)
question.whole_numbers(0.5, whole_values)
question.precision("accurate to 0.0005", 1.5, INTEGRAL.rough)

question.example(np.array([4.0, 0.5, 2]), THREE_VALUES, 0.5)
question.example(np.array([-11.0, -17, -5]), THREE_VALUES - 15, 2.0)
question.example(np.array([0.4, 0.1]), THREE_VALUES / 10, 0.05)

mistakes.misread_bandwidth(question, kde_cdf)
mistakes.scipy_bandwidth(question, kde_cdf)
question.mistake(*mistakes.SUMMED, computes=lambda x, data, h: kde_cdf(x, data, h) * len(data))
question.mistake(
    "from-the-minimum",
    "The integral starts at the smallest observation.",
    "The kernels reach below it. Start at minus infinity.",
    computes=lambda x, data, h: starting_at(data.min(), x, data, h),
)
question.mistake(
    "from-zero",
    "The integral starts at 0.",
    "Data can be negative, and kernels reach below the data. Start at minus infinity.",
    computes=lambda x, data, h: starting_at(0, x, data, h),
)
question.mistake(*mistakes.COUNTED, computes=lambda x, data, h: np.mean(data <= x[:, None], axis=1))
question.mistake(
    "upper-tail",
    "This is the mass above x.",
    "Check the order of the subtraction: it is x minus the observation.",
    computes=lambda *args: 1 - kde_cdf(*args),
)
question.mistake(
    "running-sum-over-x",
    "The heights at `x` are added up, as if `x` were a fine grid that starts far to the left.",
    "`x` may be a few points in any order. Integrate up to each one separately.",
    when=lambda result, *args: in_proportion(result, np.cumsum(kde_pdf(*args)), axis=0),
)
question.mistake(
    "points-sorted",
    "The values are right, but they come in rising order.",
    "Return them in the order of `x`.",
    computes=lambda *args: np.sort(kde_cdf(*args)),
)
question.mistake(
    *mistakes.ERF_UNSCALED, computes=mistakes.rewidened(kde_cdf, lambda h, data: h / np.sqrt(2))
)
mistakes.misread_data(question, kde_cdf)
symptoms.wrong_factor(
    question, kde_cdf, "Φ is an area already and needs no 1/h. On a grid, multiply by the step."
)
