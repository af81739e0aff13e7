"""A computation behind each key, and behind what the notebook's prose says of the wines."""

import re

import numpy as np
import pytest
from scipy import stats
from sklearn.datasets import load_wine

from jointlab.show.transforms import CARDS
from jointlab_grader.marking.loading import key
from jointlab_grader.model.course import PACKAGED
from jointlab_reference.moments import eigendecompose, standardize
from jointlab_reference.transforms import is_independent, klt, marginals

HOMEWORK = PACKAGED.homework("hw3_transforms")
WINES, CULTIVAR = load_wine(return_X_y=True)
PAIR = WINES[:, [5, 6]]
COORDINATES = klt(standardize(WINES))
WINE_PMF = np.histogram2d(CULTIVAR, WINES[:, 0], bins=[range(4), range(11, 16)])[0] / 178


def assert_key(name, **truths):
    question = key(HOMEWORK, name)
    assert "".join(truths) == question.options
    assert {option for option, holds in truths.items() if holds} == question.right


def prompt(name):
    cells = [cell.source for cell in HOMEWORK.blank_cells]
    return cells[cells.index(f'grader.check("{name}")') - 2]


def cdf(x, y):
    return np.mean((PAIR[:, 0] <= x) & (PAIR[:, 1] <= y))


def correlation(x, y):
    return np.corrcoef(x, y)[0, 1]


def bend(points):
    """Near 0 if the first two columns are independent."""
    return abs(correlation(points[:, 0] ** 2, points[:, 1]))


def axes_of(X):
    return np.abs(eigendecompose(np.cov(X.T))[1])


def test_box_probability():
    stated = [float(p) for p in re.findall(r"\| (0\.\d+)", prompt("box_probability"))]
    assert stated == [round(cdf(x, y), 3) for x in (1.8, 2.5) for y in (1, 2.5)]
    inside = ((np.array([1.8, 1]) < PAIR) & (PAIR <= 2.5)).all(axis=1)
    assert key(HOMEWORK, "box_probability").expected == pytest.approx(inside.mean(), abs=5e-4)


def test_three_descriptions():
    steps = np.linspace(0, 6, 13)
    grid = np.array([[cdf(x, y) for y in steps] for x in steps])
    assert_key(
        "three_descriptions",
        A=stats.multivariate_normal([0, 0], 0.01).pdf([0, 0]) <= 1,
        B=all((np.diff(grid, axis=axis) >= 0).all() for axis in (0, 1)),
        C=np.isclose((PAIR > 2.5).all(axis=1).mean(), 1 - cdf(2.5, 2.5)),
        D=np.allclose(WINE_PMF, np.outer(*marginals(WINE_PMF))),
        E=np.allclose(grid[:, -1], [np.mean(PAIR[:, 0] <= x) for x in steps]),
    )


def test_characteristic_roots():
    entries = re.search(r"(\d) & (\d) \\\\ (\d) & (\d)", prompt("characteristic_roots")).groups()
    roots = np.roots(np.poly(np.array(entries, dtype=float).reshape(2, 2)))
    assert sorted(key(HOMEWORK, "characteristic_roots").expected) == pytest.approx(sorted(roots))


def test_trace_and_determinant():
    stated = re.search(r"eigenvalues (\S+), (\S+) and (\S+)\. ", prompt("trace_and_determinant"))
    U = stats.ortho_group.rvs(3, random_state=0)
    K = U @ np.diag([float(value) for value in stated.groups()]) @ U.T
    expected = key(HOMEWORK, "trace_and_determinant").expected
    assert expected == pytest.approx((np.trace(K), np.linalg.det(K)))


def test_redundant_column():
    X = np.column_stack([WINES, PAIR.sum(axis=1)])
    K, shear = np.cov(X.T), np.array([[1.0, 1], [0, 1]])
    values, vectors = eigendecompose(K)
    assert (np.linalg.matrix_rank(K), np.linalg.matrix_rank(shear)) == (13, 2)
    assert_key(
        "redundant_column",
        A=not np.allclose(np.cov(klt(X).T), np.diag(values), atol=1e-6),
        B=not np.allclose(vectors * values @ vectors.T, K),
        C=np.allclose(klt(X)[:, -1], 0, atol=1e-6),
        D=np.linalg.matrix_rank(np.linalg.eig(shear)[1], tol=1e-9) == 2,
        E=values.min() < -1e-9,
    )


def test_changing_units():
    changed = PAIR * [1, 1000]
    assert_key(
        "changing_units",
        A=axes_of(changed)[1, 0] > 0.999,
        B=correlation(*changed.T) > correlation(*PAIR.T) + 1e-9,
        C=np.allclose(axes_of(changed), axes_of(PAIR), atol=0.01),
        D=np.allclose(standardize(changed), standardize(PAIR)),
        E=np.allclose(axes_of(changed * [1000, 1]), axes_of(PAIR)),
        F=np.isclose(changed[:, 1].var(), 1000 * PAIR[:, 1].var()),
    )


def test_uncorrelated_or_independent():
    x = np.array([-1, 0, 1])
    every_pairing = np.array([(a, b) for a in PAIR[:9, 0] for b in PAIR[:9, 1]])
    cov = np.cov(PAIR.T)
    steps = np.linspace(-1, 1, 7)
    points = np.stack(np.meshgrid(steps, steps), axis=-1) @ eigendecompose(cov)[1].T
    gaussian = stats.multivariate_normal([0, 0], cov).pdf(points)
    assert_key(
        "uncorrelated_or_independent",
        A=bend(COORDINATES) < 0.3,
        B=np.isclose(np.cov(x, x**2)[0, 1], 0),
        C=not np.isclose(np.cov(every_pairing.T)[0, 1], 0),
        D=is_independent(gaussian / gaussian.sum()),
        E=bend(standardize(COORDINATES)) < 0.3,
    )


def test_the_model_answer_catches_the_forger():
    forged = np.random.default_rng(0).permuted(COORDINATES, axis=0)
    assert f"about {bend(COORDINATES):.1f}" in HOMEWORK.written[0].rubric
    assert bend(forged) < 0.2
    assert np.abs(np.corrcoef(forged.T) - np.eye(13)).max() < 0.3


def test_no_flashcard_names_a_term_to_be_matched():
    deck = " ".join([*CARDS, *CARDS.values()]).lower()
    stems = [term.lower()[:10] for term in key(HOMEWORK, "terminology").right]
    assert [stem for stem in stems if stem in deck] == []


def test_what_the_prose_says_of_the_wines():
    names = load_wine().feature_names
    assert WINES.shape == (178, 13)
    assert names[5:7] == ["total_phenols", "flavanoids"]
    assert WINE_PMF.sum() == pytest.approx(1)
    assert not is_independent(WINE_PMF)
    assert correlation(*PAIR.T) > 0.85
    assert 100 < WINES[:, names.index("proline")].std() < 1000
    assert 0.1 < WINES[:, names.index("hue")].std() < 1
