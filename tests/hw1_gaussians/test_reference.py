"""The reference against known values, SciPy and its own identities."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import integrate, stats

from hw1_gaussians.shared.inputs import gaussian
from jointlab_reference import gaussians

quickly = settings(derandomize=True, max_examples=30, deadline=None, database=None)
generators = st.integers(0, 2**32).map(np.random.default_rng)
variances = st.floats(0.01, 100)


def test_a_perfect_correlation_is_never_positive_definite():
    for a, b, rho in product(range(1, 11), range(1, 11), (1, -1)):
        assert not gaussians.is_positive_definite(gaussians.covariance_matrix(a, b, rho))
    assert gaussians.is_positive_definite(1e-20 * gaussians.covariance_matrix(2, 3, 0.999))


def test_a_known_density():
    cov = gaussians.covariance_matrix(4, 9, -0.6)
    density = gaussians.gaussian_pdf(np.array([[2.5, -1]]), np.array([1, -2]), cov)
    assert density == pytest.approx([0.0154967235], abs=1e-10)


@quickly
@given(generators, st.integers(1, 5))
def test_the_density_is_scipys(rng, d):
    mean, cov = gaussian(rng, d)
    points = rng.multivariate_normal(mean, cov, 6)
    expected = stats.multivariate_normal(mean, cov).pdf(points)
    np.testing.assert_allclose(gaussians.gaussian_pdf(points, mean, cov), expected)


@quickly
@given(variances, variances, st.floats(-2, 2).filter(lambda rho: abs(abs(rho) - 1) > 1e-6))
def test_positive_definite_means_rho_below_one(var1, var2, rho):
    cov = gaussians.covariance_matrix(var1, var2, rho)
    assert gaussians.is_positive_definite(cov) == (abs(rho) < 1)


@pytest.mark.parametrize("matrix", [[[4, 6], [6, 9]], [[2, 1], [0, 2]], [[-1, 0], [0, -1]]])
def test_singular_lopsided_and_negative_matrices_are_not_positive_definite(matrix):
    assert not gaussians.is_positive_definite(np.array(matrix, dtype=float))


@quickly
@given(generators)
def test_the_conditional_is_the_joint_over_the_marginal(rng):
    mean, cov = gaussian(rng, 2)
    x1, x2 = rng.multivariate_normal(mean, cov)
    centre, variance = gaussians.conditional_gaussian(mean, cov, x2)
    joint = stats.multivariate_normal(mean, cov).pdf([x1, x2])
    marginal = stats.norm.pdf(x2, mean[1], cov[1, 1] ** 0.5)
    assert stats.norm.pdf(x1, centre, variance**0.5) == pytest.approx(joint / marginal)


@pytest.mark.parametrize("distance", [1, 2.5])
def test_the_share_within_a_contour_is_the_integral_of_the_density(distance):
    def ring(r):
        return 2 * np.pi * r * gaussians.gaussian_pdf(np.array([[r, 0]]), np.zeros(2), np.eye(2))[0]

    assert gaussians.share_within(distance) == pytest.approx(integrate.quad(ring, 0, distance)[0])
