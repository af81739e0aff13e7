"""Each concept question's key, and each claim in the prose, follows from a computation."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist
from scipy.stats import multivariate_normal
from sklearn.covariance import EmpiricalCovariance
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from jointlab_grader.marking.inputs import rotation
from jointlab_grader.marking.loading import key
from jointlab_grader.model.course import PACKAGED
from jointlab_reference import images
from jointlab_reference.moments import centre, eigendecompose
from jointlab_reference.pca import principal_components, project

DATA, LABELS = load_digits(return_X_y=True)
SHUFFLED = np.random.default_rng(0).permuted(DATA, axis=0)
TRAIN, TEST, TRAIN_LABELS, TEST_LABELS = train_test_split(
    DATA, LABELS, test_size=0.25, random_state=0
)
TURNED = np.rot90(TEST.reshape(-1, 8, 8), axes=(1, 2)).reshape(-1, 64)
COVARIANCE = np.cov(DATA.T, bias=True)
VARIES = DATA.std(axis=0) > 0


def question(name):
    return key(PACKAGED.homework("hw5_images"), name)


def assert_key(name, **claims):
    assert "".join(claims) == question(name).options
    assert {option for option, holds in claims.items() if holds} == question(name).right


def test_after_shuffling():
    same_marginals = np.array_equal(np.sort(DATA, axis=0), np.sort(SHUFFLED, axis=0))
    same_covariance = np.allclose(np.cov(SHUFFLED.T, bias=True), COVARIANCE, atol=5)
    assert_key(
        "after_shuffling",
        A=same_covariance,
        B=same_marginals,
        C=np.isclose(DATA.sum(axis=1).mean(), SHUFFLED.sum(axis=1).mean()),
        D=not same_marginals or same_covariance,  # the two sets are a counterexample
        E=any(set(new) - set(old) for new, old in zip(SHUFFLED.T, DATA.T, strict=True)),
    )


def test_why_rank_is_low():
    values, vectors = eigendecompose(COVARIANCE)
    with pytest.raises(np.linalg.LinAlgError) as no_density:
        multivariate_normal(cov=COVARIANCE)
    assert_key(
        "why_rank_is_low",
        A=images.covariance_rank(np.random.default_rng(0).normal(size=(65, 64))) < 64,
        B=images.covariance_rank(DATA[:, VARIES]) < VARIES.sum(),  # though a pair has 0.94
        C=0 < (~VARIES).sum() == (abs(values) < 1e-10).sum(),
        D=not np.allclose(vectors * values @ vectors.T, COVARIANCE),
        E=values.min() > -1e-10 and "positive definite" in str(no_density.value),
    )


def test_eigenvalue_gap():
    def routes(X):
        covariance = EmpiricalCovariance().fit(X).covariance_
        return PCA(5, svd_solver="full").fit(X), *eigendecompose(covariance)

    model, values, vectors = routes(DATA)
    ratios = model.explained_variance_ / values[:5]
    small_model, small_values, _ = routes(DATA[:10])
    assert_key(
        "eigenvalue_gap",
        A=np.allclose(ratios, 1797 / 1796, rtol=1e-10),
        B=np.allclose(ratios, 1, rtol=1e-8),
        C=not np.allclose(routes(DATA + 100)[1], values),
        D=np.allclose(small_model.explained_variance_ / small_values[:5], 1.11, atol=0.005),
        E=not np.allclose(abs(model.components_ @ vectors[:, :5]), np.eye(5)),
        F=np.allclose(model.explained_variance_ratio_, values[:5] / values.sum()),
    )


def test_error_from_eigenvalues():
    rng = np.random.default_rng(0)
    white = np.linalg.qr(centre(rng.normal(size=(20, 5))))[0] * np.sqrt(20)
    X = white * np.sqrt([12, 7, 4, 1.5, 0.5]) @ rotation(rng, 5)
    expected = question("error_from_eigenvalues").expected
    assert images.reconstruction_error(X, 2) == pytest.approx(expected)


def test_numbers_to_send():
    scores, components, mean = project(DATA, 10), principal_components(DATA, 10), DATA.mean(axis=0)
    assert np.allclose(mean + scores @ components, images.reconstruct(DATA, 10))
    assert scores.size + components.size + mean.size == question("numbers_to_send").expected


def test_overfitting():
    def errors(count, k):
        used = TRAIN[:count]
        return images.reconstruction_error(used, k), images.held_out_error(used, TEST, k)

    few, many = (np.array([errors(count, k) for k in range(1, 31)]).T for count in (40, 1000))
    held_out = [images.held_out_error(TRAIN[:40], TEST, k) for k in range(1, 65)]
    fair = images.held_out_error(TRAIN, TEST, 10)
    assert_key(
        "overfitting",
        A=(np.diff(held_out) > 1e-9).any(),
        B=(few[0] < few[1]).all(),
        C=images.held_out_error(DATA, TEST, 10) >= fair,
        D=images.held_out_error(TRAIN, TURNED, 10) < 2 * fair,
        E=(many[0] > few[0]).all() and (many[1] < few[1]).all(),
    )


def test_intrinsic_dimension():
    def nearness(points):
        distances = np.sort(cdist(points[:300], points), axis=1)[:, 1:]
        return np.mean(distances[:, 0] / distances.mean(axis=1))

    cube = np.random.default_rng(0).uniform(size=(len(DATA), 12))
    turns = np.linspace(0, 12, 200)
    coil = np.column_stack([np.cos(turns), np.sin(turns), turns / 5])
    bordered = np.pad(DATA[:50].reshape(-1, 8, 8), ((0, 0), (4, 4), (4, 4))).reshape(50, -1)
    assert_key(
        "intrinsic_dimension",
        A=nearness(cube[:, :8]) < nearness(DATA) < nearness(cube),
        B=images.covariance_rank(coil) == 1,
        C=1e9 / 2**64 < 1e-9,
        D=not np.allclose(pdist(bordered), pdist(DATA[:50])),
        E=images.reconstruction_error(coil, 2) > 0.1 * coil.var(axis=0).mean(),
    )


def test_neighbouring_pixels_are_correlated_as_the_prose_says():
    correlation = images.pixel_correlation(DATA)
    assert correlation[20, 28] > 0.6
    assert correlation[2, 58] == np.nanmax(correlation[np.triu_indices(64, k=1)])
    assert correlation[44, 46] == np.nanmin(correlation)
    for pixel in 19, 20, 27, 28, 35, 36, 43, 44:
        down, across = (correlation[pixel, [pixel - step, pixel + step]] for step in (8, 1))
        assert down.mean() > across.mean()


def test_more_noise_calls_for_fewer_components():
    def best_k(noise):
        noisy = DATA + noise * np.random.default_rng(0).normal(size=DATA.shape)
        return min(range(4, 65, 4), key=lambda k: abs(images.reconstruct(noisy, k) - DATA).mean())

    assert best_k(8) < best_k(4) < best_k(1) < 64


def test_ten_scores_classify_nearly_as_well_as_all_pixels():
    model = make_pipeline(PCA(10), KNeighborsClassifier()).fit(TRAIN, TRAIN_LABELS)
    assert model.score(TEST, TEST_LABELS) > 0.97


def test_the_model_answer_about_the_detector():
    def accepted(rows):
        return np.mean(images.anomaly_scores(TRAIN, rows, 20) < 5)

    assert accepted(TEST) > 0.97
    assert accepted(SHUFFLED[: len(TEST)]) < 0.05
    assert accepted(TURNED) == 0
    impostors = TRAIN.mean(axis=0) + np.outer([0, 200], principal_components(TRAIN, 1))
    assert np.allclose(images.anomaly_scores(TRAIN, impostors, 20), 0)
    blank_and_blend = np.array([np.zeros(64), TEST[:10].mean(axis=0)])  # the rubric's examples
    assert (images.anomaly_scores(TRAIN, blank_and_blend, 20) < 1).all()
