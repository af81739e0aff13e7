"""The reference gives the published values, and behaves as a density must."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.integrate import simpson
from sklearn.neighbors import KernelDensity

from jointlab.data import abalone
from jointlab_grader.marking.sampling import DRAWS, RISK, follows
from jointlab_reference import kde

SHELLS = abalone()
LENGTH, WEIGHT = SHELLS.T
H = 0.02
LINE = -np.inf, np.inf

seeded = settings(derandomize=True, max_examples=25, deadline=None, database=None)
places = st.floats(-3, 3)
tables = arrays(float, st.tuples(st.integers(1, 6), st.just(2)), elements=places)
bandwidths = st.floats(0.3, 2)
ranges = st.tuples(places, places).map(sorted)


def test_the_data_is_whole():
    assert SHELLS.shape == (4177, 2)
    assert SHELLS[0].tolist() == [0.455, 0.514]
    assert SHELLS.mean(axis=0).round(6).tolist() == [0.523992, 0.828742]


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        (kde.empirical_probability(LENGTH, 0.5, np.inf), 0.6191046205),
        (kde.empirical_probability(LENGTH, 0.599, 0.6), 0.0208283457),
        (kde.kde_pdf(np.array([0.5]), LENGTH, H), 2.7263704039),
        (kde.kde_interval(LENGTH.min(), LENGTH.max(), LENGTH, H), 0.9996487659),
        (kde.kde_cdf(np.array([0.2]), LENGTH, H), 0.0114170446),
        (kde.kde_interval(LENGTH.min(), 0.2, LENGTH, H), 0.0112856655),
        (kde.kde_interval(0.6, 0.7, LENGTH, H), 0.2587664205),
        (kde.kde_pdf_2d(np.array([[0.6, 1]]), SHELLS, H), 7.3672836203),
        (kde.kde_rectangle(*np.sort(SHELLS, axis=0)[[0, -1]].T, SHELLS, H), 0.9978512269),
        (kde.kde_rectangle((0.5, 0.7), (0.9, 1.1), SHELLS, H), 0.1328045941),
        (kde.kde_rectangle((0.55, 0.6), (0.9, 1.1), SHELLS, H), 0.0691970260),
        (kde.kde_marginal(np.array([1.0]), SHELLS, H, 1), 0.6777049263),
        (kde.kde_conditional(np.array([0.6]), 1, SHELLS, H), 10.8709311884),
    ],
)
def test_values_on_the_abalone(found, expected):
    assert found == pytest.approx(expected, abs=1e-9)


@seeded
@given(tables, tables, bandwidths)
def test_densities_agree_with_scikit_learn(points, data, h):
    def library(columns):
        model = KernelDensity(bandwidth=h).fit(data[:, columns])
        return pytest.approx(np.exp(model.score_samples(points[:, columns])), abs=1e-12)

    assert kde.kde_pdf(points[:, 0], data[:, 0], h) == library([0])
    assert kde.kde_pdf_2d(points, data, h) == library([0, 1])


@seeded
@given(ranges, tables, bandwidths)
def test_an_interval_is_an_area_and_a_rise_of_the_cdf(ends, data, h):
    x, column = np.linspace(*ends, 201), data[:, 0]
    area = kde.kde_interval(*ends, column, h)
    assert np.trapezoid(kde.kde_pdf(x, column, h), x) == pytest.approx(area, abs=1e-3)
    assert np.diff(kde.kde_cdf(np.array(ends), column, h)) == pytest.approx(area)
    assert kde.kde_rectangle(ends, LINE, data, h) == pytest.approx(area)


@seeded
@given(ranges, ranges, tables, bandwidths)
def test_a_box_is_a_volume(x_range, y_range, data, h):
    steps = np.linspace(0, 1, 81)
    x, y = (low + (high - low) * steps for low, high in (x_range, y_range))
    heights = kde.kde_pdf_2d(np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2), data, h)
    volume = simpson(simpson(heights.reshape(81, 81), x=steps), x=steps) * np.ptp(x) * np.ptp(y)
    assert kde.kde_rectangle(x_range, y_range, data, h) == pytest.approx(volume, abs=1e-4)


@seeded
@given(places, tables, bandwidths)
def test_a_slice_is_the_marginal_times_a_density(y, data, h):
    x = np.linspace(-20, 20, 801)
    cut = kde.kde_pdf_2d(np.column_stack([x, np.full(801, y)]), data, h)
    conditional = kde.kde_conditional(x, y, data, h)
    assert np.trapezoid(conditional, x) == pytest.approx(1)
    assert conditional * kde.kde_marginal(np.array([y]), data, h, 1) == pytest.approx(cut)


def test_a_slice_far_from_the_data_follows_the_nearest_row():
    x = np.linspace(0.6, 0.9, 7)
    heaviest = LENGTH[[WEIGHT.argmax()]]
    assert kde.kde_conditional(x, 50, SHELLS, H) == pytest.approx(kde.kde_pdf(x, heaviest, H))


@pytest.mark.parametrize("line", [(1, 0), (0, 1), (0.6, 0.8), (0.6, -0.8)])
def test_draws_follow_the_estimate(line):
    data = np.array([[0.0, 0], [1, 3], [4, 1]])
    draws = kde.kde_sample(data, 0.4, DRAWS, np.random.default_rng(0))
    assert follows(draws @ line, partial(kde.kde_cdf, data=data @ line, bandwidth=0.4), RISK)
