"""The tests for samplers fail right draws as often as they say, and catch small faults."""

import numpy as np
import pytest
from scipy import stats
from scipy.special import ndtr, ndtri

from jointlab_grader.marking import sampling

EVEN = ndtri((np.arange(sampling.DRAWS) + 0.5) / sampling.DRAWS)  # standard normal, without noise
TESTS = {
    "mean": sampling.has_zero_mean,
    "variance": sampling.has_unit_variance,
    "shape": lambda values, risk: sampling.follows(values, ndtr, risk),
}


@pytest.mark.parametrize("shift", [-0.5, 0, 0.5])
def test_the_distance_is_scipys(shift):
    values = np.random.default_rng(0).normal(shift, size=50).round(1)
    assert sampling.ks_distance(values, ndtr) == pytest.approx(stats.kstest(values, ndtr).statistic)


@pytest.mark.parametrize("name", TESTS)
def test_right_draws_fail_at_the_stated_risk(name):
    draws = np.random.default_rng(1).standard_normal((2000, 300))
    assert np.mean([not TESTS[name](values, 0.1) for values in draws]) == pytest.approx(0.1, 0.2)


@pytest.mark.parametrize(
    ("name", "inside", "outside"),
    [
        ("mean", EVEN + 5.34 / sampling.DRAWS**0.5, EVEN + 5.35 / sampling.DRAWS**0.5),
        ("variance", EVEN * 0.9478**0.5, EVEN * 0.9470**0.5),
        ("variance", EVEN * 1.0540**0.5, EVEN * 1.0548**0.5),
        ("shape", EVEN + 2 * ndtri(0.5 + 0.0205 / 2), EVEN + 2 * ndtri(0.5 + 0.0206 / 2)),
    ],
    ids=["mean", "low variance", "high variance", "shape"],
)
def test_the_limits_for_a_tenth_of_the_risk(name, inside, outside):
    assert TESTS[name](inside, sampling.RISK / 10)
    assert not TESTS[name](outside, sampling.RISK / 10)
