import numpy as np

from jointlab.compare import CLOSE, agrees
from jointlab_grader.marking import Function, each, numbers, parts
from jointlab_grader.marking.inputs import cloud
from jointlab_reference.moments import centre, mean_and_covariance

covariance_only = each(None, CLOSE)


def eight_rows(rng):
    return (cloud(rng, 8, 3),)


def divisor_n(X):
    return X.mean(axis=0), np.cov(X.T, ddof=0)


def either_divisor(result, X):
    if not agrees(covariance_only, result, divisor_n(X)):
        covariance_only(result, mean_and_covariance(X))


def covariance_is(wrong):
    return lambda result, X: agrees(covariance_only, result, (None, wrong(X)))


def out_by_a_factor(result, X):
    right = np.cov(X.T)
    found = numbers(parts(result, 2)[1], right.shape)
    factor = found.trace() / right.trace()
    return factor > 0 and not agrees(CLOSE, factor, 1) and agrees(CLOSE, found, factor * right)


question = Function("mean_and_covariance", mean_and_covariance)
question.case("the mean", 2, eight_rows, compare=each(CLOSE, None))
question.case("the covariance, but for its divisor", 2, eight_rows, either_divisor)
question.case("the divisor n − 1", 2, eight_rows, compare=covariance_only)
question.case("more columns than rows", 1, lambda rng: (cloud(rng, 9, 5)[:4],))

question.mistake(
    "wrong-divisor",
    "The covariance is divided by n.",
    "Divide by n − 1, as `np.cov` does unless it is told otherwise.",
    computes=divisor_n,
)
question.mistake(
    "rows-as-variables",
    "The rows are treated as the variables, so the covariance is n × n.",
    "`np.cov` expects a variable in each row: pass `rowvar=False`, or transpose the data.",
    when=covariance_is(np.cov),
)
question.mistake(
    "one-mean-for-all",
    "The mean is one number for the whole table.",
    "Each column needs its own: pass `axis=0`.",
    computes=lambda X: (X.mean(), np.cov(X.T)),
)
question.mistake(
    "not-centred",
    "The products are formed without subtracting the means.",
    "Centre `X` first, and then multiply it by its transpose.",
    when=covariance_is(lambda X: X.T @ X / (len(X) - 1)),
)
question.mistake(
    "not-divided",
    "The products are added up, but not averaged.",
    "Divide their sum by n − 1.",
    when=covariance_is(lambda X: centre(X).T @ centre(X)),
)
question.mistake(
    "correlation-for-covariance",
    "This is the correlation matrix, with ones on its diagonal.",
    "The covariance keeps the units: do not divide by the standard deviations.",
    when=covariance_is(lambda X: np.corrcoef(X.T)),
)
question.mistake(
    "returned-in-reverse",
    "The covariance comes first, and the mean second.",
    "Return the mean first.",
    computes=lambda X: mean_and_covariance(X)[::-1],
)
question.mistake(
    "out-by-a-factor",
    "Every entry of the covariance is out by the same factor.",
    "Divide the sum of the products once, by n − 1, where n is the number of rows.",
    when=out_by_a_factor,
)
