import numpy as np

from jointlab_grader.marking import Function, numbers
from jointlab_grader.marking.inputs import cloud, unsorted_cloud
from jointlab_grader.marking.patterns import unsorted
from jointlab_reference.moments import standardize
from jointlab_reference.pca import explained_variance_ratio as ratios
from jointlab_reference.pca import principal_axes


def shares(values):
    return values / values.sum()


def in_another_order(result, X, k):
    gaps = abs(numbers(result, (k,))[:, None] - ratios(X, X.shape[1]))
    return unsorted(gaps < 1e-5)


question = Function("explained_variance_ratio", ratios)
question.case("all components", 3, lambda rng: (cloud(rng, 20, 4, shifted=False), 4))
question.case("the first few", 3, lambda rng: (cloud(rng, 30, 7, shifted=False), 3))
question.case("data that is not centred", 4, lambda rng: (unsorted_cloud(rng, 25, 6, 4), 4))

question.mistake(
    "not-centred",
    "The data was not centred, so the first component only points at the mean.",
    "Subtract each column's mean first.",
    computes=lambda X, k: shares(np.linalg.svdvals(X) ** 2)[:k],
)
question.mistake(
    "scaled-inside",
    "The function standardises the columns.",
    "It should centre `X` and leave the scaling to its caller.",
    computes=lambda X, k: ratios(standardize(X), k),
)
question.mistake(
    "renormalised-over-k",
    "The ratios are shares of the first k variances, so they always add up to 1.",
    "Divide by the sum of all d eigenvalues, and keep the first k after that.",
    computes=lambda X, k: shares(ratios(X, k)),
)
question.mistake(
    "singular-values-not-squared",
    "These are shares of the singular values.",
    "A variance is proportional to the square of a singular value.",
    computes=lambda X, k: shares(np.sqrt(principal_axes(X)[0]))[:k],
)
question.mistake(
    "percent",
    "The ratios are in percent.",
    "Return fractions between 0 and 1.",
    computes=lambda X, k: 100 * ratios(X, k),
)
question.mistake(
    "cumulative",
    "These are running totals.",
    "Return each component's own share.",
    computes=lambda X, k: np.cumsum(ratios(X, k)),
)
question.mistake(
    "variances-not-ratios",
    "These are the eigenvalues themselves.",
    "Divide them by the total variance.",
    computes=lambda X, k: principal_axes(X)[0][:k],
)
question.mistake(
    "left-rising",
    "The smallest variances come first.",
    "`eigh` returns rising eigenvalues: reverse them before you keep k.",
    computes=lambda X, k: ratios(X, X.shape[1])[::-1][:k],
)
question.mistake(
    "k-ignored",
    "All d ratios are returned.",
    "Keep the first k.",
    computes=lambda X, k: ratios(X, X.shape[1]),
)
question.mistake(
    "unsorted",
    "These are shares of the variance, but not the largest k in falling order.",
    "`eig` returns its eigenvalues in no set order. Sort them, or use `eigh` and reverse.",
    when=in_another_order,
)
