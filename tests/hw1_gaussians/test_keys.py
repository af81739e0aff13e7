"""A computation behind each option of the concept questions, and the numbers in the prose."""

from importlib.resources import files

import numpy as np
import pytest
from PIL import Image
from scipy import stats
from sklearn.datasets import load_diabetes

from jointlab_grader.marking.loading import key
from jointlab_grader.model.course import PACKAGED
from jointlab_reference.gaussians import (
    conditional_gaussian,
    covariance_matrix,
    gaussian_pdf,
    is_positive_definite,
    whiten,
)

HOMEWORK = PACKAGED.homework("hw1_gaussians")
CHOLESTEROL = load_diabetes(scaled=False).data[:, [5, 4, 6]]
PATIENTS = CHOLESTEROL[:, :2]
NOISE = np.random.default_rng(0).standard_normal((100_000, 2))


def draws(mean=(0, 0), var1=1, var2=1, rho=0):
    return mean + NOISE @ np.linalg.cholesky(covariance_matrix(var1, var2, rho)).T


def near(one, other):
    return np.allclose(one, other, atol=0.03)


def correlation(samples):
    return np.corrcoef(samples.T)[0, 1]


def quantiles(values):
    return np.quantile(values, [0.16, 0.5, 0.84])


def independent(samples):
    """Whether each of 4 × 4 cells holds the product of its row's and its column's shares."""
    edges = np.quantile(samples, np.linspace(0, 1, 5), axis=0).T
    return np.allclose(np.histogram2d(*samples.T, edges)[0] / len(samples), 1 / 16, atol=0.005)


def assert_key(name, **truths):
    question = key(HOMEWORK, name)
    assert "".join(truths) == question.options
    assert {option for option, true in truths.items() if true} == question.right


def test_why_positive_definite():
    line = np.column_stack([NOISE[:, 0]] * 2)
    turns = np.linspace(0, np.pi, 181)
    steps = np.array([1, 10, 100])[:, None] * [1, -1]
    exponents = -(steps @ np.linalg.inv(covariance_matrix(1, 1, 1.5)) * steps).sum(axis=1) / 2
    assert_key(
        "why_positive_definite",
        A=is_positive_definite(covariance_matrix(1, 1, 2)),
        B=(draws(rho=0.9)[:500] @ [np.cos(turns), np.sin(turns)]).std(axis=0).min() > 0.1,
        C=np.linalg.matrix_rank(np.cov(line.T)) == 2,
        D=near(correlation(line), 1) and np.linalg.det(covariance_matrix(1, 1, 1)) == 0,
        E=not is_positive_definite(covariance_matrix(1, 1, 0)),
        F=np.all(np.diff(exponents) > 100),
    )


def test_one_sigma_share():
    mean, cov = np.array([1, -2]), covariance_matrix(4, 9, -0.6)
    inside = np.linalg.norm(whiten(draws(mean, 4, 9, -0.6), mean, cov), axis=1) < 1
    assert key(HOMEWORK, "one_sigma_share").expected == pytest.approx(inside.mean(), abs=0.005)


def test_corner_panels():
    ldl, total = PATIENTS.T
    cells, edges, _ = np.histogram2d(ldl, total)
    between = [np.mean((v >= quantiles(v)[0]) & (v <= quantiles(v)[2])) for v in PATIENTS.T]
    shuffled = np.column_stack([ldl, np.random.default_rng(0).permutation(total)])
    crowding = (np.linalg.norm(PATIENTS[:, None] - PATIENTS, axis=2) < 12).sum(axis=1)
    density = gaussian_pdf(PATIENTS, PATIENTS.mean(axis=0), np.cov(PATIENTS.T))
    assert_key(
        "corner_panels",
        A=np.array_equal(cells.sum(axis=1), np.histogram(ldl, edges)[0]),
        B=ldl[abs(total - np.median(total)) < 5].std() > 0.8 * ldl.std(),
        C=np.corrcoef(crowding, density)[0, 1] > 0.9,
        D=near(between, 0.68),
        E=np.ptp(quantiles(NOISE[:, 0])) < 0.8 * np.ptp(quantiles(NOISE[:442, 0])),
        F=near(correlation(shuffled), correlation(PATIENTS)),
    )


def test_changing_means():
    start, right, up = (draws(mean, rho=0.5) for mean in ((0, 0), (3, 0), (0, 3)))
    assert_key(
        "changing_means",
        A=not near(right[:, 1].mean(), start[:, 1].mean()),
        B=near(quantiles(right[:, 0]), quantiles(start[:, 0]) + 3),
        C=not near(right[:, 0].std(), start[:, 0].std()),
        D=not near(np.cov(right.T), np.cov(start.T)),
        E=near(up - start, [0, 3]),
    )


def test_changing_variances():
    start, wide, tall = draws(), draws(var1=4), draws(var2=4)
    peaks = [gaussian_pdf(np.zeros((1, 1)), np.zeros(1), np.array([[v]]))[0] for v in (1, 4)]
    assert_key(
        "changing_variances",
        A=near(np.ptp(quantiles(wide[:, 0])) / np.ptp(quantiles(start[:, 0])), 4),
        B=near(peaks[1] / peaks[0], 0.5),
        C=near(wide / np.ptp(wide, axis=0), start / np.ptp(start, axis=0)),
        D=not near(correlation(wide), 0),
        E=near(wide[:, 0].std() / wide[:, 1].std(), 2),
        F=near(tall, start * [1, 2]),
    )


def test_which_rho_is_what_the_shipped_picture_shows():
    with files("jointlab").joinpath("show/gaussians/three_corners.png").open("rb") as file:
        pixels = np.asarray(Image.open(file).convert("RGB"), dtype=float)
    found = {}
    for number, blue in enumerate(np.hsplit(pixels[..., 2] - pixels[..., 0], 3), start=1):
        rows, columns = np.nonzero(blue > 60)
        rho = np.corrcoef(columns, -rows)[0, 1]
        found[f"plot {number}"] = "ABC"[np.argmin(abs(np.array([0, 0.5, -0.5]) - rho))]
    assert found == key(HOMEWORK, "which_rho").right


def test_rho_and_marginals():
    tilted = np.hstack([draws(rho=0.5), draws(rho=-0.5)])
    assert_key(
        "rho_and_marginals",
        A=not near(tilted.std(axis=0), 1),
        B=not near(tilted.mean(axis=0), 0),
        C=not near(stats.skew(tilted), 0),
        D=all(stats.kstest(column, "norm").statistic < 0.01 for column in tilted.T),
    )


def test_impossible_rho():
    matrix, difference = covariance_matrix(1, 1, 1.5), np.array([1, -1])
    with pytest.warns(RuntimeWarning):
        samples = np.random.default_rng(0).multivariate_normal([0, 0], matrix, size=100_000)
    assert near(np.cov(samples.T), covariance_matrix(1.5, 1.5, 2 / 3))
    assert_key(
        "impossible_rho",
        A=near(np.sort(np.linalg.eigvals(matrix)), [-0.5, 2.5]),
        B=np.linalg.eigvals(matrix).imag.any(),
        C=difference @ matrix @ difference == -1,
        D=not np.isfinite(samples).all(),
        E=near(correlation(samples), 1),
        F=not near(correlation(samples), 1.5) and not near(samples.var(axis=0), 1),
    )


def descriptions_of(mean, var1, var2, rho):
    samples = draws(mean, var1, var2, rho)
    positive = (samples > 0).mean(axis=0) > 0.5
    agreement = np.mean((samples - mean).prod(axis=1) > 0)
    truths = {
        "A": positive.all(),
        "B": agreement < 0.48,
        "C": near(*np.linalg.eigvalsh(covariance_matrix(var1, var2, rho))),
        "D": agreement > 0.52,
        "E": independent(samples),
        "F": positive.sum() == 1,
    }
    return {option for option, true in truths.items() if true}


def test_marks_of_correlation():
    kinds = {"independent": 0, "positively correlated": 0.3, "negatively correlated": -0.3}
    for kind, option in key(HOMEWORK, "marks_of_correlation").right.items():
        cases = ((2, 2), 1, 1), ((2, -2), 1, 4)
        assert set.intersection(*(descriptions_of(*case, kinds[kind]) for case in cases)) == {
            option
        }


def test_uncorrelated_or_independent():
    first = NOISE[:, 0]
    cross = np.column_stack([first, first * np.sign(NOISE[:, 1])])
    assert near(correlation(cross), 0)
    assert stats.kstest(cross[:, 1], "norm").statistic < 0.01
    assert_key(
        "uncorrelated_or_independent",
        A=near(correlation(np.exp(NOISE)), 0),
        B=independent(np.column_stack([first, first**2])),
        C=independent(cross),
        D=independent(draws((1, 2), 4, 9)),
        E=np.mean(cross.sum(axis=1) == 0) == 0,  # a sum of jointly Gaussian variables has no atom
    )


def test_the_numbers_in_the_prose():
    mean, cov = PATIENTS.mean(axis=0), np.cov(PATIENTS.T)
    assert PATIENTS.shape == (442, 2)
    assert np.array_equal(covariance_matrix(925.0, 1197.7, 0.897).round(), cov.round())
    correlations = np.corrcoef(CHOLESTEROL.T).round(2)
    assert correlations.tolist() == [[1, 0.9, -0.2], [0.9, 1, 0.05], [-0.2, 0.05, 1]]
    assert is_positive_definite(correlations)
    assert not is_positive_definite(np.where(correlations == 0.05, 0.5, correlations))

    centre, variance = conditional_gaussian(mean, cov, 230)
    before, after = cov[0, 0] ** 0.5, variance**0.5
    assert (round(before, 1), round(after, 1), round(after / before, 2)) == (30.4, 13.5, 0.44)
    assert np.round(centre + after * np.array([-2, 0, 2])).tolist() == [121, 148, 175]
