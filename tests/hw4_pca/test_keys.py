"""Each concept question's key follows from a computation."""

from itertools import combinations

import numpy as np
import pytest
from scipy.stats import skew
from sklearn.datasets import load_digits
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from jointlab_grader.marking.loading import key
from jointlab_grader.model.course import PACKAGED
from jointlab_reference import pca
from jointlab_reference.moments import standardize

PIXELS, LABELS = load_digits(n_class=6, return_X_y=True)
SCALED = standardize(PIXELS)
VARIES = PIXELS.std(axis=0) > 0
RATIOS = pca.explained_variance_ratio(SCALED, 64)
MAP = pca.project(SCALED, 2)


def right(name):
    return key(PACKAGED.homework("hw4_pca"), name).right


def true(**claims):
    return {option for option, holds in claims.items() if holds}


def nearest_centres(points, labels):
    centres = {digit: points[labels == digit].mean(axis=0) for digit in set(labels)}
    pairs = combinations(centres, 2)
    return set(min(pairs, key=lambda pair: np.linalg.norm(centres[pair[0]] - centres[pair[1]])))


def test_why_scale():
    raw, scaled = (pca.principal_components(X, 3) for X in (PIXELS, SCALED))
    rarely_inked = VARIES & (np.count_nonzero(PIXELS, axis=0) < 10)
    assert right("why_scale") == true(
        A=np.corrcoef((raw**2).sum(axis=0), PIXELS.var(axis=0))[0, 1] > 0.7,
        B=np.allclose(np.corrcoef(SCALED[:, VARIES].T), np.eye(61), atol=0.3),
        C=np.allclose(np.abs(raw @ scaled.T), np.eye(3), atol=0.05),
        D=rarely_inked.any() and np.allclose(SCALED[:, rarely_inked].var(axis=0), 1),
        E=np.all(np.abs(skew(SCALED[:, VARIES])) < 1),
    )


def test_reading_the_elbow():
    def accuracy(k):
        return cross_val_score(KNeighborsClassifier(), pca.project(SCALED, k), LABELS).mean()

    one_class = pca.explained_variance_ratio(SCALED[LABELS == 1], 64)
    assert right("reading_the_elbow") == true(
        A=accuracy(5) >= accuracy(20),
        B=RATIOS[0] > 2 * RATIOS[5:].max(),
        C=RATIOS[5:].sum() < 0.2,
        D=one_class[1] < 2 * one_class[10],  # a single class would have no elbow beyond 1
        E=pca.components_needed(RATIOS, 0.9) > 15,
    )


def test_arbitrary_signs():
    v, cov = pca.principal_components(SCALED, 1)[0], np.cov(SCALED.T)
    assert right("arbitrary_signs") == true(
        A=not np.allclose(cov @ -v, (v @ cov @ v) * -v),
        B=np.isclose(np.var(SCALED @ v), np.var(SCALED @ -v)),
        C=np.allclose(SCALED @ -v, -(SCALED @ v)),
        D=np.allclose(np.outer(SCALED @ v, v), np.outer(SCALED @ -v, -v)),
        E=np.var(SCALED @ np.abs(v)) > 0.9 * np.var(SCALED @ v),
    )


def test_overlapping_digits():
    distances = np.linalg.norm(MAP[:, None] - MAP, axis=2)
    strangers = LABELS[np.argsort(distances)[:, 1:11]] != LABELS[:, None]
    mixed = {str(digit) for digit in range(6) if strangers[digit == LABELS].mean() > 0.3}
    assert right("overlapping_digits") == mixed


def test_nearest_pair():
    assert right("nearest_pair") == set(map(str, nearest_centres(MAP, LABELS)))
    pixels, labels = load_digits(return_X_y=True)
    assert nearest_centres(pca.project(pixels, 2), labels) == {5, 8}


def test_the_model_answer():
    mixed = np.isin(LABELS, [2, 3, 5])
    assert RATIOS[:2].sum() == pytest.approx(0.26, abs=0.005)
    assert cross_val_score(KNeighborsClassifier(), PIXELS[mixed], LABELS[mixed]).mean() > 0.97
