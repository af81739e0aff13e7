"""A computation settles every option of every concept question, and the numbers in the prose."""

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.signal import find_peaks

from jointlab.data import abalone
from jointlab_grader.marking.loading import key
from jointlab_grader.model.course import PACKAGED
from jointlab_reference import kde

SHELLS = abalone()
LENGTH, WEIGHT = SHELLS.T
H = 0.02
HALVES = np.array_split(np.random.default_rng(0).permutation(WEIGHT), 2)


def assert_key(name, **truths):
    question = key(PACKAGED.homework("hw2_kde"), name)
    assert "".join(truths) == question.options
    assert {option for option, true in truths.items() if true} == question.right


def near(found, expected, within=1e-9):
    return np.allclose(found, expected, rtol=0, atol=within)


def f(x, data=LENGTH, h=H):
    return kde.kde_pdf(x, data, h)


def p(a, b, data=LENGTH, h=H):
    return kde.kde_interval(a, b, data, h)


def test_density_above_one():
    assert near(f(0.5), 2.73, 0.005)
    assert_key(
        "density_above_one",
        A=not near(quad(f, -1, 2, points=[0, 0.5, 1])[0], 1, 1e-6),
        B=near(p(0.495, 0.505), 0.027, 0.0005),
        C=near(f(100, 200 * LENGTH, 200 * H), f(0.5) / 200),
        D=near(f(np.linspace(0, 1, 200)).sum(), 1, 0.5),
        E=near(np.mean(LENGTH == 0.5), 0.0273, 0.002) or near(p(0.5, 0.5), 0.0273, 0.002),
    )


def test_missing_mass():
    ends = LENGTH.min(), LENGTH.max()
    assert near(p(*ends), 0.99965, 5e-6)
    assert_key(
        "missing_mass",
        A=near(quad(f, *ends, epsabs=1e-12)[0], 1, 1e-4),
        B=near(p(-np.inf, np.inf) / 0.99965, 1, 1e-4),
        C=0 < p(ends[1], np.inf) < 0.001,
        D=p(*ends, h=0.1) < p(*ends),
        E=kde.kde_cdf(ends[0], LENGTH, H) == 0,
    )


def test_exact_value():
    tied = np.mean(LENGTH == 0.6)
    assert near(tied * len(LENGTH), 87)
    assert near(200 * LENGTH, np.round(200 * LENGTH))
    assert f(0.6) > 3
    drawn = kde.kde_sample(LENGTH, H, 100_000, np.random.default_rng(0))
    tied_by_rounding = np.mean(np.round(200 * drawn) == 120)
    assert_key(
        "exact_value",
        A=p(0.6, 0.6) == 0,
        B=near(p(0.6, 0.6), f(0.6), 1),
        C=tied_by_rounding < tied / 2,
        D=near(tied_by_rounding, p(0.5975, 0.6025), 0.002),
        E=near(p(0.6 - 1e-12, 0.7 + 1e-12), p(0.6, 0.7)) and tied > 0,
    )


def test_small_bandwidth():
    x = np.linspace(0.1, 1.8, 341)

    def peaks(data):
        return x[find_peaks(f(x, data))[0]]

    def held_out(train, test, h):
        return np.log(f(test[:400], train, h) + 1e-6).mean()

    one, other = map(peaks, HALVES)
    shared = np.mean(abs(one[:, None] - other).min(axis=1) < H / 2)
    # Two samples from one smooth density, where no peak but the highest is real.
    smooth = [peaks(draw) for draw in np.random.default_rng(1).normal(0.83, 0.49, (2, 4177))]
    moved = np.mean(abs(smooth[0][:, None] - smooth[1]).min(axis=1) > H / 2)
    assert near(WEIGHT.std() / LENGTH.std(), 4, 0.1)
    assert_key(
        "small_bandwidth",
        A=shared > 0.5,
        B=len(peaks(WEIGHT)) < 4,  # this closed form integrates nothing numerically
        C=held_out(*HALVES, 0.005) > held_out(*HALVES, H),
        D=held_out(*HALVES, H) > held_out(*HALVES, 0.06),
        E=min(len(one), len(other)) > 8 and shared < 0.5 and moved > 0.5,
    )


def test_joint_and_marginals():
    def gain(x_range, y_range, data=SHELLS):
        product = p(*x_range, data[:, 0]) * p(*y_range, data[:, 1])
        return kde.kde_rectangle(x_range, y_range, data, H) - product

    x, y = np.linspace(-0.1, 1, 111), np.linspace(-0.2, 3, 321)
    product = np.outer(f(x), f(y, WEIGHT))
    shuffled = np.column_stack([LENGTH, np.random.default_rng(0).permutation(WEIGHT)])
    buyer = (0.55, 0.6), (0.9, 1.1)
    assert_key(
        "joint_and_marginals",
        A=near(np.trapezoid(product, y), f(x), 1e-4)
        and near(np.trapezoid(product.T, x), f(y, WEIGHT), 1e-4),
        B=near(gain(*buyer), 0, 0.01),
        C=near(kde.kde_marginal(y, shuffled, H, 1), f(y, WEIGHT))
        and not near(gain(*buyer, shuffled), gain(*buyer), 0.01),
        D=gain((0.2, 0.4), (1, 2)) >= 0,
        E=gain(*buyer) > 0,
    )


def test_the_confident_curve_is_one_kernel():
    x = np.linspace(0.3, 1, 701)
    ordinary, heavy = (kde.kde_conditional(x, w, SHELLS, H) for w in (1, 2.65))
    assert np.sum(abs(WEIGHT - 2.65) < 2 * H) == 1
    assert np.sum(abs(WEIGHT - 1) < 2 * H) > 200
    assert heavy.max() > 1.5 * ordinary.max()
    assert np.sqrt(np.cov(x, aweights=heavy, ddof=0)) == pytest.approx(H, rel=1e-3)


def test_the_weights_span_140_bandwidths_and_spill_below_zero():
    assert np.ptp(WEIGHT) / H == pytest.approx(140, abs=2)
    assert p(-np.inf, 0, WEIGHT) * len(WEIGHT) > 5
