import numpy as np

from hw2_kde.shared import mistakes
from hw2_kde.shared.comparing import Within
from jointlab.data import abalone
from jointlab_grader.marking import Value
from jointlab_reference.kde import kde_interval

length, weight = abalone().T
a, b, h = 0.55, 0.65, 0.02
accuracy = Within(0.0005, 0.005)

question = Value("p_abalone_interval", kde_interval(a, b, length, h), accuracy, coded=True)
question.case("roughly right", 1, accuracy.rough)
question.case("right to three decimal places", 2)

question.mistake(
    "units-not-converted",
    "The interval lies far from all the data.",
    "The data are in units of 200 mm, so divide the limits by 200.",
    gives=0,
)
for share in mistakes.shares_inside(length[:, None], [a], [b]):
    question.mistake(*mistakes.COUNTED, gives=share)
question.mistake(*mistakes.DEFAULT[:3], gives=kde_interval(a, b, length, 1))
question.mistake(*mistakes.AS_VARIANCE[:3], gives=kde_interval(a, b, length, np.sqrt(h)))
# Any kernel that is far narrower than the data's rounding gives this one value.
question.mistake(
    mistakes.SCIPY_FACTOR[0],
    "The kernel is far too narrow.",
    "The bandwidth must be in the data's units. If you used SciPy's `gaussian_kde`, it multiplies "
    "`bw_method` by the data's spread: divide by `length.std(ddof=1)` first.",
    gives=kde_interval(a, b, length, h * length.std()),
)
question.mistake(
    *mistakes.SCIPY_DEFAULT, gives=kde_interval(a, b, length, len(length) ** -0.2 * length.std())
)
question.mistake(*mistakes.LIMITS_SWAPPED, gives=-question.expected)
question.mistake(
    "wrong-column",
    "This is a probability for the weight.",
    "Use `length`.",
    gives=kde_interval(a, b, weight, h),
)
question.mistake(*mistakes.PERCENT, gives=100 * question.expected)
question.mistake(*mistakes.EXAMPLE_LIMITS, gives=kde_interval(0.6, 0.7, length, h))
