"""The PCA reference, against values computed independently and by its properties."""

import numpy as np
import pytest
from sklearn.datasets import load_digits

from jointlab_grader.marking.inputs import cloud, rotation
from jointlab_reference import pca
from jointlab_reference.data import digits
from jointlab_reference.moments import centre, standardize

UNSCALED = load_digits().data
SCALED = standardize(load_digits(n_class=6).data)


@pytest.mark.parametrize(
    ("X", "first", "cumulative", "counts"),
    [
        (
            UNSCALED,
            [0.1489059358, 0.1361877124, 0.1179459376],
            [0.2850936482, 0.5449635267, 0.7382267688],
            [13, 21, 29],
        ),
        (
            SCALED,
            [0.1537271517, 0.1025132811, 0.0800921542],
            [0.2562404328, 0.4548745019, 0.6270880320],
            [20, 29, 38],
        ),
    ],
    ids=["unscaled", "standardised"],
)
def test_the_digits_variance(X, first, cumulative, counts):
    ratios = pca.explained_variance_ratio(X, 64)
    assert ratios[:3] == pytest.approx(first, abs=1e-9)
    assert np.cumsum(ratios)[[1, 4, 9]] == pytest.approx(cumulative, abs=1e-9)
    assert [pca.components_needed(ratios, share) for share in (0.8, 0.9, 0.95)] == counts


def test_the_standardised_digits():
    assert SCALED.var(axis=0).sum() == pytest.approx(61)
    assert np.linalg.matrix_rank(SCALED) == 61
    assert np.flatnonzero(~SCALED.any(axis=0)).tolist() == [0, 32, 39]
    scores, components = pca.project(SCALED, 10), pca.principal_components(SCALED, 10)
    errors = [np.mean((SCALED - scores[:, :k] @ components[:k]) ** 2) for k in (2, 5, 10)]
    assert errors == pytest.approx([0.7088958375, 0.5195727404, 0.3554317195], abs=1e-9)


def test_the_hidden_tests_read_scikit_learns_digits():
    assert np.array_equal(digits()[0], UNSCALED)
    assert np.array_equal(digits()[1], load_digits().target)


@pytest.mark.parametrize("seed", range(20))
def test_properties(seed):
    rng = np.random.default_rng(seed)
    d = rng.integers(2, 7)
    X = cloud(rng, rng.integers(d + 1, 40), d)
    components, scores = pca.principal_components(X, d), pca.project(X, d)
    ratios = pca.explained_variance_ratio(X, d)
    assert components @ components.T == pytest.approx(np.eye(d))
    assert scores @ components == pytest.approx(centre(X))
    assert np.cov(scores.T) == pytest.approx(np.diag(ratios) * np.cov(X.T).trace())
    assert np.all(ratios[:-1] > 1.6 * ratios[1:])
    assert pca.explained_variance_ratio(3 * X @ rotation(rng, d) + 5, d) == pytest.approx(ratios)
