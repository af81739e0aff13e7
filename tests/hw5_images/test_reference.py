"""The reference against known values, scikit-learn, and properties that hold for any data."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA

from jointlab_grader.marking.inputs import cloud, rotation
from jointlab_reference import images
from jointlab_reference.pca import explained_variance_ratio, principal_axes

DATA, LABELS = load_digits(return_X_y=True)

seeded = settings(derandomize=True, max_examples=25, deadline=None, database=None)
generators = st.integers(0, 2**32).map(np.random.default_rng)


@pytest.mark.parametrize(
    ("k", "error", "share"),
    [
        (2, 13.4210122008, 0.2850936482),
        (5, 8.5424476150, 0.5449635267),
        (10, 4.9142964257, 0.7382267688),
    ],
)
def test_error_and_variance_kept(k, error, share):
    assert images.reconstruction_error(DATA, k) == pytest.approx(error, abs=1e-9)
    assert explained_variance_ratio(DATA, k).sum() == pytest.approx(share, abs=1e-9)


def test_trace_and_rank():
    assert images.total_variance(DATA) == pytest.approx(1201.478737, abs=1e-6)
    assert images.covariance_rank(DATA) == 61


def test_correlations_of_the_digits():
    correlation = images.pixel_correlation(DATA)
    constant = np.isin(np.arange(64), [0, 32, 39])
    assert (np.isnan(correlation) == constant | constant[:, None]).all()
    pairs = correlation[np.triu_indices(64, k=1)]
    assert np.nanmin(pairs) == pytest.approx(-0.5701961521, abs=1e-9)
    assert np.nanmax(pairs) == pytest.approx(0.9376226224, abs=1e-9)


def test_other_classes_are_rebuilt_worse():
    train, test = DATA[LABELS < 5], DATA[LABELS >= 5]
    assert images.held_out_error(train, test, 10) == pytest.approx(9.0509, abs=1e-4)
    assert images.reconstruction_error(test, 10) == pytest.approx(4.2987, abs=1e-4)


@seeded
@given(generators)
def test_moments_and_correlations_agree_with_numpy(rng):
    X = rng.normal(5, 3, size=(9, 64))
    stack = X.reshape(-1, 8, 8)
    assert np.allclose(images.pixel_moments(X), (stack.mean(axis=0), stack.std(axis=0)))
    assert np.allclose(images.pixel_correlation(X), np.corrcoef(X.T))
    assert images.covariance_rank(X) == len(X) - 1


@seeded
@given(generators, st.integers(1, 6))
def test_rebuilding_agrees_with_scikit_learn(rng, k):
    train, test = cloud(rng, 15, 6), cloud(rng, 8, 6)
    model = PCA(k).fit(train)
    expected = model.inverse_transform(model.transform(test))
    assert np.allclose(images.rebuild(train, test, k), expected)
    assert np.allclose(images.anomaly_scores(train, test, k), ((test - expected) ** 2).mean(axis=1))


@seeded
@given(generators, st.integers(1, 5))
def test_error_is_the_dropped_variance_and_no_other_plane_does_better(rng, k):
    X = cloud(rng, 12, 6)
    error = images.reconstruction_error(X, k)
    assert error == pytest.approx(principal_axes(X)[0][k:].sum() * 11 / 12 / 6)
    other = images.nearest_on_plane(X, X.mean(axis=0), rotation(rng, 6)[:k])
    assert error < np.mean((X - other) ** 2)
