import numpy as np

from hw2_kde.shared import mistakes
from hw2_kde.shared.comparing import Within
from jointlab.data import abalone
from jointlab_grader.marking import Value
from jointlab_reference.kde import kde_interval, kde_rectangle

shells = abalone()
(a, b), (c, d), h = (0.55, 0.6), (0.9, 1.1), 0.02
accuracy = Within(0.0005, 0.002)


def box(bandwidth):
    return kde_rectangle((a, b), (c, d), shells, bandwidth)


def joint_cdf(x, y):
    return kde_rectangle((-np.inf, x), (-np.inf, y), shells, h)


question = Value("p_abalone_rectangle", box(h), accuracy, coded=True)
question.case("roughly right", 1, accuracy.rough)
question.case("right to three decimal places", 2)

question.mistake(
    "box-misses-the-data",
    "The box lies far from all the data.",
    "Divide the limits by 200, and give the range of lengths first.",
    gives=0,
)
for share in mistakes.shares_inside(shells, [a, c], [b, d]):
    question.mistake(*mistakes.COUNTED, gives=share)
question.mistake(
    *mistakes.PRODUCT,
    gives=kde_interval(a, b, shells[:, 0], h) * kde_interval(c, d, shells[:, 1], h),
)
question.mistake(*mistakes.TWO_CORNERS, gives=joint_cdf(b, d) - joint_cdf(a, c))
question.mistake(*mistakes.DEFAULT[:3], gives=box(1))
question.mistake(*mistakes.AS_VARIANCE[:3], gives=box(np.sqrt(h)))
question.mistake(*mistakes.PERCENT, gives=100 * question.expected)
question.mistake(*mistakes.EXAMPLE_LIMITS, gives=kde_rectangle((0.5, 0.7), (c, d), shells, h))
