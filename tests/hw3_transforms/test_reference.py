"""The reference for moments and transforms, against worked values, libraries and identities."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import contingency
from sklearn.datasets import load_digits, load_wine
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from jointlab_reference import transforms
from jointlab_reference.moments import eigendecompose, mean_and_covariance, standardize

seeded = settings(derandomize=True, max_examples=40, deadline=None, database=None)
generators = st.integers(0, 2**32).map(np.random.default_rng)
sizes = st.integers(2, 6)


def data(rng, n, d):
    return rng.normal(size=(n, d)) @ rng.normal(size=(d, d)) + rng.normal(scale=10, size=d)


def test_moments_of_three_points():
    mean, cov = mean_and_covariance(np.array([[0.0, 1], [2, 1], [4, 7]]))
    assert_allclose(mean, [2, 3])
    assert_allclose(cov, [[4, 6], [6, 12]])


def test_standardising_agrees_with_scikit_learn_on_constant_pixels():
    pixels = load_digits(n_class=6).data
    scaled = standardize(pixels)
    assert_allclose(scaled, StandardScaler().fit_transform(pixels), atol=1e-10)
    assert np.flatnonzero(~scaled.any(axis=0)).tolist() == [0, 32, 39]
    assert scaled.var(axis=0).sum() == pytest.approx(61)


def test_a_constant_whose_mean_is_rounded_still_becomes_zeros():
    X = np.column_stack([np.full(3, 0.1), [1, 2, 3]])
    assert X[:, 0].std() > 0
    assert not standardize(X)[:, 0].any()


def test_eigenvalues_fall_where_eig_leaves_them_rising():
    values, vectors = eigendecompose(np.array([[1, 0.5], [0.5, 4]]))
    assert_allclose(values, 2.5 + np.sqrt(2.5) * np.array([1, -1]))
    assert abs(vectors[1, 0]) > 0.98


def test_the_klt_of_the_singular_digits():
    variances = transforms.klt(load_digits().data).var(axis=0)
    assert variances.sum() == pytest.approx(1201.478737)
    assert_allclose(variances[:3] / variances.sum(), [0.1489059358, 0.1361877124, 0.1179459376])
    assert np.count_nonzero(variances > 1e-9) == 61


def test_the_klt_of_the_wines_is_pca():
    wines = standardize(load_wine().data)
    ours, theirs = transforms.klt(wines), PCA(svd_solver="full").fit_transform(wines)
    assert_allclose(ours * np.sign(ours[0] * theirs[0]), theirs, atol=1e-9)


@seeded
@given(generators, sizes, sizes)
def test_only_the_product_of_the_marginals_is_independent(rng, rows, columns):
    joint = rng.dirichlet(np.ones(rows * columns)).reshape(rows, columns)
    p_x, p_y = transforms.marginals(joint)
    assert_allclose(np.outer(p_x, p_y), contingency.expected_freq(joint))
    assert transforms.is_independent(np.outer(p_x, p_y))
    assert not transforms.is_independent(joint)


@seeded
@given(generators, st.integers(2, 12), sizes)
def test_moments_agree_with_numpy(rng, n, d):
    X = data(rng, n, d)
    assert_allclose(mean_and_covariance(X)[1], np.cov(X.T), atol=1e-9)


@seeded
@given(generators, sizes)
def test_standardising_forgets_origin_and_unit(rng, d):
    X = data(rng, 8, d)
    moved = X * rng.uniform(0.01, 100, size=d) + rng.normal(size=d)
    assert_allclose(standardize(moved), standardize(X), atol=1e-8)


@seeded
@given(generators, st.integers(1, 6), sizes)
def test_transformed_moments_are_the_moments_of_transformed_data(rng, m, d):
    X, A, b = data(rng, 9, d), rng.normal(size=(m, d)), rng.normal(size=m)
    predicted = transforms.transform_moments(A, b, *mean_and_covariance(X))
    for found, measured in zip(predicted, mean_and_covariance(X @ A.T + b), strict=True):
        assert_allclose(found, measured, atol=1e-9)


@seeded
@given(generators, st.integers(2, 12), sizes)
def test_eigenvectors_rebuild_a_covariance_of_any_rank(rng, n, d):
    cov = np.cov(data(rng, n, d).T)
    values, vectors = eigendecompose(cov)
    assert_allclose(vectors * values @ vectors.T, cov, atol=1e-9)
    assert_allclose(vectors.T @ vectors, np.eye(d), atol=1e-9)
    assert (np.diff(values) <= 0).all()


@seeded
@given(generators, st.integers(-3, 3))
def test_the_angle_diagonalises_with_any_quarter_turn_added(rng, quarters):
    cov = np.cov(data(rng, 6, 2).T)
    axes = transforms.turned_axes(transforms.decorrelating_angle(cov) + quarters * np.pi / 2)
    values = np.roll(eigendecompose(cov)[0], quarters)
    assert_allclose(axes @ cov @ axes.T, np.diag(values), atol=1e-9)


def test_the_axes_turn_anticlockwise():
    assert_allclose(transforms.turned_axes(np.pi / 2), [[0, 1], [-1, 0]], atol=1e-12)
    assert transforms.decorrelating_angle(np.array([[2.0, 1], [1, 2]])) == pytest.approx(np.pi / 4)


@seeded
@given(generators, sizes)
def test_the_klt_keeps_distances_and_removes_covariances(rng, d):
    X = data(rng, 12, d)
    Y, centred = transforms.klt(X), X - X.mean(axis=0)
    assert_allclose(Y @ Y.T, centred @ centred.T, atol=1e-8)
    assert_allclose(np.cov(Y.T), np.diag(np.linalg.eigvalsh(np.cov(X.T))[::-1]), atol=1e-9)
