import numpy as np

from jointlab_grader.marking import Close, Value
from jointlab_reference.data import digits
from jointlab_reference.images import total_variance
from jointlab_reference.moments import mean_and_covariance

data = digits()[0]
total = total_variance(data)
# Halfway between the two divisors' results, and wide enough for either to be rounded.
between = total * (1 + 0.5 / len(data))

question = Value("total_variance", between, Close(relative=0, absolute=0.9), coded=True)
question.case("the trace of the covariance", 3)

question.mistake(
    "all-entries-summed",
    "This is the sum of every entry of the covariance matrix.",
    "The trace adds up only the diagonal.",
    gives=mean_and_covariance(data)[1].sum(),
)
question.mistake(
    "one-variance-for-all",
    "This is the variance of all the numbers in the table, pooled.",
    "Find each pixel's own variance with `axis=0`, and add them up.",
    gives=data.var(),
)
question.mistake(
    "deviations-summed",
    "This is the sum of the standard deviations.",
    "It is variances that add up: square them first.",
    gives=data.std(axis=0).sum(),
)
question.mistake(
    "mean-for-sum",
    "This is the mean variance of a pixel.",
    "The total is their sum.",
    gives=total / data.shape[1],
)
question.mistake(
    "rows-as-variables",
    "This treats each image as a variable.",
    "`np.cov` takes each row as a variable unless you pass `rowvar=False`.",
    gives=data.var(axis=1, ddof=1).sum(),
)
question.mistake(
    "standardised",
    "This is the total for standardised pixels, each of which has variance 1 or 0.",
    "Use the covariance of `data` as it is, not the correlations.",
    gives=np.count_nonzero(np.ptp(data, axis=0)),
)
