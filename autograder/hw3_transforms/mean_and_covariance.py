import numpy as np

from jointlab.compare import CLOSE, agrees
from jointlab_grader.marking import Close, Function, each, numbers, parts
from jointlab_grader.marking.inputs import cloud, whole_cloud
from jointlab_reference.moments import centre, mean_and_covariance

covariance_only = each(None, CLOSE)


def eight_rows(rng):
    return (cloud(rng, 8, 3),)


def few_rows(rng):
    return [(cloud(rng, 9, 5)[:4],), (cloud(rng, 9, 2)[:2],)]


def divisor_n(X):
    return X.mean(axis=0), np.cov(X.T, ddof=0)


def either_divisor(result, X):
    if not agrees(CLOSE, result, divisor_n(X)):
        CLOSE(result, mean_and_covariance(X))


def covariance_is(wrong):
    return lambda result, X: agrees(covariance_only, result, (None, wrong(X)))


def out_by_a_factor(result, X):
    right = np.cov(X.T)
    found = numbers(parts(result, 2)[1], right.shape)
    factor = found.trace() / right.trace()
    return factor > 0 and not agrees(CLOSE, factor, 1) and agrees(CLOSE, found, factor * right)


question = Function("mean_and_covariance", mean_and_covariance)
question.case("the mean", 2, eight_rows, compare=each(CLOSE, None))
question.case("the covariance", 2, eight_rows, compare=covariance_only)
question.case("no more rows than columns", 1.5, few_rows, either_divisor)
question.whole_numbers(0.5, lambda rng: (whole_cloud(rng, 9, 2),))
question.precision("full precision, with the divisor n − 1", 1, Close(relative=0.13))

question.example(np.array([[1.0, 8], [2, 3], [6, 4]]))
question.example(np.array([[1.0, 8], [3, 4]]))
question.example(np.array([[1.0, 8, 0], [2, 4, 1]]) / 3)

question.mistake(
    "wrong-divisor",
    "The covariance is divided by n.",
    "Divide by n − 1, as `np.cov` does unless it is told otherwise.",
    computes=divisor_n,
)
question.mistake(
    "rows-as-variables",
    "The rows are treated as the variables.",
    "`np.cov` expects a variable in each row: pass `rowvar=False`, or transpose the data.",
    when=covariance_is(np.cov),
)
question.mistake(
    "one-mean-for-all",
    "The mean is one number for the whole table.",
    "Each column needs its own: pass `axis=0`.",
    when=lambda result, X: agrees(each(CLOSE, None), result, (X.mean(), None)),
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
question.symptom(
    "out-by-a-factor",
    "Every entry of the covariance is out by the same factor.",
    "Divide the sum of the products once, by n − 1, where n is the number of rows.",
    when=out_by_a_factor,
)
question.mistake(
    "mean-of-each-row",
    "The means are those of the rows.",
    "A variable is a column, so average down the rows with `axis=0`.",
    when=lambda result, X: agrees(each(CLOSE, None), result, (X.mean(axis=1), None)),
)
question.mistake(
    "centred-on-one-mean",
    "The covariance is taken about the mean of the whole table.",
    "Subtract each column's own mean: `X - X.mean(axis=0)`.",
    when=covariance_is(lambda X: (X - X.mean()).T @ (X - X.mean()) / (len(X) - 1)),
)
