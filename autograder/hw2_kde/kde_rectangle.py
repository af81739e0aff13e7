import numpy as np

from hw2_kde.shared import mistakes, symptoms
from hw2_kde.shared.comparing import INTEGRAL
from hw2_kde.shared.inputs import (
    FAR_X,
    FAR_Y,
    THREE_PAIRS,
    between,
    far_pairs,
    just_above,
    narrow,
    pairs,
    wide,
)
from jointlab_grader.marking import Function
from jointlab_reference.kde import kde_interval, kde_pdf_2d, kde_rectangle


def narrow_kernels(rng):
    boxes = ((0.4, 2.2), (1.8, 3.8)), ((-1.7, 1.1), (-0.6, 3))
    return [(between(rng, *x), between(rng, *y), pairs(rng), narrow(rng)) for x, y in boxes]


def wide_kernels(rng):
    data = far_pairs(rng)
    x_range = FAR_X + rng.uniform(-2.9, -2.7), just_above(data[:, 0])
    around = x_range, between(rng, FAR_Y - 0.5, FAR_Y + 5)
    beyond = between(rng, FAR_X, FAR_X + 4), between(rng, FAR_Y + 4.6, FAR_Y + 8)
    return [(*box, data, wide(rng)) for box in (around, beyond)]


def volume_under(density):
    def computes(x_range, y_range, data, h):
        (x, across), (y, up) = mistakes.nodes(*x_range), mistakes.nodes(*y_range)
        grid = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
        return np.outer(up, across).ravel() @ density(grid, data, h)

    return computes


def product_of_marginals(x_range, y_range, data, h):
    return kde_interval(*x_range, data[:, 0], h) * kde_interval(*y_range, data[:, 1], h)


def two_corners(x_range, y_range, data, h):
    low, high = (
        kde_rectangle((-np.inf, x), (-np.inf, y), data, h)
        for x, y in zip(x_range, y_range, strict=True)
    )
    return high - low


def share_inside(x_range, y_range, data, h):
    low, high = np.transpose([x_range, y_range])
    return ((low < data) & (data < high)).all(axis=1).mean()


question = Function("kde_rectangle", kde_rectangle, INTEGRAL)
question.case("a narrow bandwidth", 3, narrow_kernels)
question.case("a wide bandwidth, far from 0", 3, wide_kernels)
question.precision("accurate to 0.0005", 2, INTEGRAL.rough)

question.example((0.5, 4.0), (2.0, 6.0), THREE_PAIRS, 0.5)
question.example((-17.0, -12.0), (-14.0, -9.0), THREE_PAIRS - 15, 2.0)
question.example((2.0, 6.0), (6.0, 9.0), THREE_PAIRS, 2.0)

mistakes.misread_bandwidth(question, kde_rectangle)
question.mistake(*mistakes.SCIPY_FACTOR, computes=volume_under(mistakes.scipy_pdf_2d))
question.mistake(
    *mistakes.LOG_DENSITY, computes=volume_under(lambda *args: np.log(kde_pdf_2d(*args)))
)
question.mistake(*mistakes.PRODUCT, computes=product_of_marginals)
question.mistake(*mistakes.TWO_CORNERS, computes=two_corners)
question.mistake(*mistakes.COUNTED, computes=share_inside)
question.mistake(*mistakes.LIMITS_SWAPPED, computes=lambda *args: -kde_rectangle(*args))
question.mistake(
    "ranges-swapped",
    "`x_range` is applied to column 1, and `y_range` to column 0.",
    "`dblquad(f, a, b, c, d)` calls `f(y, x)`, with x from a to b and y from c to d.",
    computes=lambda x_range, y_range, data, h: kde_rectangle(y_range, x_range, data, h),
)
question.mistake(*mistakes.WITH_ERROR, when=mistakes.is_value_and_error)
mistakes.misread_data(question, kde_rectangle)
symptoms.above_one(question)
