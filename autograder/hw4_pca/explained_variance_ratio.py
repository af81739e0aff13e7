import numpy as np

from hw4_pca.shared import hints
from jointlab.compare import agrees
from jointlab_grader.marking import Close, Function, numbers
from jointlab_grader.marking.inputs import (
    SOLID_CROSS,
    TURNED_CROSS,
    UPRIGHT_CROSS,
    WIDE_TABLE,
    cloud,
    unsorted_cloud,
    wide_cloud,
)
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
question.case("all components", 2.5, lambda rng: (cloud(rng, 20, 4, shifted=False), 4))
question.case("the first few", 2.5, lambda rng: (cloud(rng, 30, 7, shifted=False), 3))
question.case("data that is not centred", 3, lambda rng: (unsorted_cloud(rng, 25, 6, 4), 4))
question.case("one component, of a wide table", 1, lambda rng: (wide_cloud(rng, 6, 8), 1))
question.precision("full precision", 1, Close(relative=0.06))

for X, k in (UPRIGHT_CROSS, 1), (TURNED_CROSS, 2), (SOLID_CROSS, 2), (WIDE_TABLE, 1):
    question.example(X, k)

question.mistake(*hints.NOT_CENTRED, computes=lambda X, k: shares(np.linalg.svdvals(X) ** 2)[:k])
question.mistake(*hints.SCALED_INSIDE, computes=lambda X, k: ratios(standardize(X), k))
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
question.symptom(
    "unsorted",
    "These are shares of the variance, but not the largest k in falling order.",
    "`eig` returns its eigenvalues in no set order. Sort them, or use `eigh` and reverse.",
    when=in_another_order,
)
question.mistake(
    *hints.ONE_MEAN, computes=lambda X, k: shares(np.linalg.svdvals(X - X.mean()) ** 2)[:k]
)
question.mistake(*hints.ROWS_AS_VARIABLES, computes=lambda X, k: ratios(X.T, k))
question.mistake(
    "eigenvalues-squared",
    "These are shares of the squared variances.",
    "An eigenvalue of the covariance is a variance already. Only singular values need squaring.",
    computes=lambda X, k: shares(principal_axes(X)[0] ** 2)[:k],
)
question.mistake(
    "mixed-divisors",
    "The eigenvalues and the total variance have different divisors.",
    "`np.cov` and `PCA` divide by n − 1, and `np.var` by n. Divide by the sum of the eigenvalues.",
    when=lambda result, X, k: any(
        agrees(Close(), result, ratios(X, k) * (1 - 1 / len(X)) ** power) for power in (1, -1)
    ),
)
question.mistake(
    "column-variances",
    "These are the shares of the original columns.",
    "The components have variances of their own: the eigenvalues of the covariance.",
    computes=lambda X, k: np.sort(shares(X.var(axis=0)))[::-1][:k],
)
