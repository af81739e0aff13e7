"""Corner and contour plots in many styles, right and wrong, on the hidden tests' inputs."""

import os
import runpy
import zlib
from functools import partial

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from figures.judging import causes, draw
from jointlab.plot_checks import gaussians
from jointlab_grader.model.course import PACKAGED


def hidden_input(question, maker, code):
    """A different input for each style. Set PLOT_SEED to try them all on fresh ones."""
    rng = np.random.default_rng([zlib.crc32(code.encode()), int(os.environ.get("PLOT_SEED", "0"))])
    return runpy.run_path(str(PACKAGED.homework("hw1_gaussians").hidden_tests / f"{question}.py"))[
        maker
    ](rng)


# `s` holds the samples, `x` and `y` its columns, and `qx` and `qy` their quantiles.
CORNER = "import corner; Q = [0.16, 0.5, 0.84]\n"
PANELS = "a, j, b = (plt.subplot(2, 2, n) for n in (1, 3, 4))\n"
HISTOGRAMS = "a.hist(x, 20); b.hist(y, 20)\n"
SIDEWAYS = "a.hist(x); b.hist(y, orientation='horizontal')\n"
SCATTER = "j.scatter(x, y)\n"
LINES = "for u, v in zip(qx, qy): a.axvline(u); b.axvline(v)\n"
JOINT_LINES = "\nfor u, v in zip(qx, qy): g.ax_marg_x.axvline(u); g.ax_marg_y.axhline(v)"
PAIR_LINES = "\nfor u, v in zip(qx, qy): g[0, 0].axvline(u); g[1, 1].axvline(v)"


def by_hand(marginals=HISTOGRAMS, joint=SCATTER, marks=LINES):
    return "\n".join([PANELS, marginals, joint, marks])


def each(statement):
    """For each panel `p`, with its column `v` and the quantiles `q`."""
    return f"for p, v, q in (a, x, qx), (b, y, qy): {statement}"


RIGHT_CORNERS = [
    CORNER + "corner.corner(s, quantiles=Q)",
    CORNER + "corner.corner(s, quantiles=Q, show_titles=True, reverse=True)",
    CORNER + "corner.corner(s, quantiles=Q, plot_datapoints=False, smooth=1, smooth1d=1)",
    "g = sns.jointplot(x=x, y=y)" + JOINT_LINES,
    "g = sns.pairplot(pd.DataFrame(s), corner=True).axes" + PAIR_LINES,
    by_hand(SIDEWAYS, marks="for u, v in zip(qx, qy): a.axvline(u); b.axhline(v)"),
    by_hand(each("p.hist(v, 5, density=True, histtype='stepfilled')"), "j.hexbin(x, y)"),
    by_hand(each("p.hist(v, 150, log=True, histtype='step')"), "j.hist2d(x, y)"),
    by_hand(each("h, e = np.histogram(v); p.bar(e[:-1], h)"), "j.plot(x[::4], y[::4], '.')"),
    by_hand(each("h, e = np.histogram(v, 15); p.plot((e[1:] + e[:-1]) / 2, h)")),
    by_hand(each("sns.kdeplot(v, ax=p, fill=True, bw_adjust=1.5)")),
    by_hand(marks=each("p.axvspan(q[0], q[2], alpha=0.2); p.axvline(q[1])")),
    by_hand(marks=each("p.errorbar(q[1], 5, xerr=np.diff(q)[:, None], fmt='o')")),
    by_hand(marks=each("p.set_xticks(q)")),
    by_hand(marks=each("p.vlines(np.sort(v)[(len(v) * np.array([16, 50, 84])) // 100], 0, 9)")),
    CORNER + "corner.corner(s, quantiles=Q, plot_datapoints=False)",
    CORNER + "corner.corner(s, 50, quantiles=Q, plot_datapoints=False, plot_contours=False)",
    CORNER + "corner.corner(s, quantiles=Q, plot_datapoints=False, fill_contours=True, smooth=1)",
    CORNER + "corner.corner(s, quantiles=Q, plot_datapoints=False, plot_density=False)",
    CORNER + "corner.corner(s, quantiles=Q, range=[0.95, 0.95], truths=s.mean(0), color='C1')",
    CORNER + "corner.corner(s, quantiles=[0.025, 0.1587, 0.5, 0.8413, 0.975], labels='ab')",
    CORNER + "corner.corner(pd.DataFrame(s), quantiles=Q, range=[(s.min(), s.max())] * 2)",
    *(f"g = sns.jointplot(x=x, y=y, kind={k!r})" + JOINT_LINES for k in ("kde", "hex", "hist")),
    "g = sns.jointplot(x=x, y=y, kind='kde', fill=True)" + JOINT_LINES,
    "g = sns.jointplot(x=x, y=y, kind='reg', ci=None)" + JOINT_LINES,
    "g = sns.jointplot(x=x, y=y)\nfor u, v in zip(qx, qy): g.refline(x=u, y=v)",
    "g = sns.pairplot(pd.DataFrame(s), diag_kind='kde').axes" + PAIR_LINES,
    "g = sns.pairplot(pd.DataFrame(s), kind='hist')\n"
    "g.map_diag(lambda v, **_: [plt.axvline(q) for q in np.percentile(v, [16, 50, 84])])",
    "g = pd.plotting.scatter_matrix(pd.DataFrame(s))" + PAIR_LINES,
    "g = pd.plotting.scatter_matrix(pd.DataFrame(s), diagonal='kde')" + PAIR_LINES,
    by_hand(each("sns.histplot(v, ax=p, element='poly'); sns.rugplot(v, ax=p)")),
    by_hand(each("sns.histplot(v, ax=p, element='step', stat='percent', kde=True)")),
    by_hand(each("p.hist(v, np.quantile(v, np.linspace(0, 1, 9)), density=True)")),
    by_hand(each("p.hist(v, np.arange(-30, 30, 0.5))"), "j.scatter(x, y); j.axis('equal')"),
    by_hand(each("p.stairs(*np.histogram(v, 12))"), "j.scatter(x, y, c=x * y)"),
    by_hand(joint="h, u, v = np.histogram2d(x, y, 12); j.contourf(u[1:], v[1:], h.T)"),
    by_hand(joint="j.hist2d(x, y, 40, norm='log')"),
    by_hand(joint="j.hexbin(x, y, gridsize=12, mincnt=1, bins='log')"),
    by_hand(joint="for point in s[:60]: j.plot(*point, 'k.')"),
    by_hand(marks=each("p.plot(q, [1, 1, 1], 'v')")),
    by_hand(marks=each("[p.plot([u, u], [0, 50]) for u in q.round(2)]")),
]

NO_QUANTILES = ("quantiles-missing",) * 3
SOUND = (None,) * 4
CORNER_RULES = (
    *(partial(gaussians.marginal, column) for column in (0, 1)),
    *(gaussians.joint, gaussians.joint_upright, gaussians.a_median),
    *(partial(gaussians.quantiles, column) for column in (0, 1)),
)
WRONG_CORNERS = [
    (("empty-plot",) * 7, "plt.subplots(1, 2)"),
    (
        ("values-not-counted",) * 2 + ("unrelated-plot",) * 2 + ("values-not-counted",) * 3,
        "plt.plot(s); plt.axvline(qx[1])",
    ),
    (
        ("other-data",) * 2 + ("unrelated-plot",) * 2 + ("other-data",) * 3,
        "x, y = np.random.default_rng(0).normal(size=(2, 400))\n" + by_hand(),
    ),
    (SOUND + NO_QUANTILES, by_hand(marks="")),
    (SOUND + NO_QUANTILES, CORNER + "corner.corner(s, show_titles=True)"),
    (SOUND + NO_QUANTILES, by_hand(marks="for u, v in zip(qx, qy): j.axvline(u); j.axhline(v)")),
    (SOUND + NO_QUANTILES, by_hand(marks=each("p.vlines(v, 0, 1)"))),
    (SOUND + NO_QUANTILES, by_hand(marks=each("[p.axvline(u, alpha=0) for u in q]"))),
    ((*SOUND, None, None, "quantiles-missing"), by_hand(marks="a.vlines(qx, 0, 9)")),
    (
        (*SOUND, None, *NO_QUANTILES[1:]),
        by_hand(marks=each("p.vlines(np.percentile(v, [25, 50, 75]), 0, 9)")),
    ),
    (
        SOUND + ("deviations-for-quantiles",) * 3,
        by_hand(marks=each("p.vlines(v.mean() + v.std() * np.array([-1, 0, 1]), 0, 9)")),
    ),
    (
        SOUND + ("percent-for-fraction",) * 3,
        by_hand(marks=each("p.vlines(np.percentile(v, [0.16, 0.5, 0.84]), 0, 9)")),
    ),
    ((*SOUND, None, None, "quantiles-turned"), by_hand(SIDEWAYS)),
    ((*SOUND, None, None, "quantiles-of-other-column"), "qy = qx\n" + by_hand()),
    ((None, None, None, "axes-swapped", None, None, None), by_hand(joint="j.scatter(y, x)")),
    *(
        ((None, None, "joint-missing", "joint-missing", None, None, None), by_hand(joint=joint))
        for joint in ("", "j.scatter(x, x)", "j.scatter(x, y[::-1])")
    ),
    ((None, None, *("points-joined",) * 2, None, None, None), by_hand(joint="j.plot(x, y)")),
    (SOUND + ("columns-pooled",) * 3, "qx = qy = np.percentile(s, [16, 50, 84])\n" + by_hand()),
    (
        (None, "marginal-missing", None, None, None, None, "marginal-missing"),
        by_hand("a.hist(x); b.hist(x)"),
    ),
    *(
        (("marginal-missing",) * 2 + (None, None) + ("marginal-missing",) * 3, by_hand(each(bad)))
        for bad in ("p.hist(v, 1)", "p.plot(np.sort(v))", "p.hist(s.ravel())")
    ),
]


def corner_causes(code):
    (s,) = hidden_input("plot_corner", "skewed_samples", code)
    qx, qy = np.percentile(s, [16, 50, 84], axis=0).T
    return causes(draw(code, s=s, x=s[:, 0], y=s[:, 1], qx=qx, qy=qy), CORNER_RULES, s)


@pytest.mark.parametrize("code", RIGHT_CORNERS)
def test_a_right_corner_plot_passes(code):
    assert corner_causes(code) == (None,) * 7


@pytest.mark.parametrize(("expected", "code"), WRONG_CORNERS)
def test_a_wrong_corner_plot_loses_only_its_own_steps(expected, code):
    assert corner_causes(code) == expected


# `grid` gives two grids and the density on them, and `ring` the ellipse at a distance.
PATCH = (
    "from matplotlib.patches import Ellipse; w, V = np.linalg.eigh(K)\n"
    "angle = np.degrees(np.arctan2(V[1, 0], V[0, 0]))\n"
    "for r in 2, 4: plt.gca().add_patch(Ellipse(m, *(r * {}), angle=angle, alpha=0.3))\n"
    "plt.autoscale()"
)
RIGHT_CONTOURS = [
    "plt.clabel(plt.contour(*grid()))",
    "plt.colorbar(plt.contourf(*grid(), 60)); plt.axis('equal')",
    "plt.contour(*grid(n=16))",
    "plt.contour(*grid(reach=1.7))",
    "plt.contourf(*grid(reach=2))",
    "plt.contourf(*grid(n=60, reach=10), cmap='Blues')",
    "X, Y, Z = grid(); plt.contour(X, Y, np.log(Z))",
    "X, Y, Z = grid(reach=2.5); plt.contourf(X, Y, -np.log(Z), 12)",
    "X, Y = np.mgrid[-5:5:0.1, -5:5:0.1]; plt.contour(X, Y, law(m, K).logpdf(np.dstack([X, Y])))",
    "X, Y, Z = grid(); plt.contour(X.T, Y.T, Z.T / Z.max(), [0.1, 0.6])",
    "X, Y, Z = grid(); plt.pcolormesh(X, Y, Z); plt.contour(X, Y, Z, 3, colors='k')",
    "X, Y, Z = grid(); plt.contour(Z, extent=(X.min(), X.max(), Y.min(), Y.max()))",
    "plt.tricontour(*(each.ravel() for each in grid(n=25)))",
    "X, Y = np.mgrid[-5:5:0.25, -5:5:0.25]; plt.contour(X, Y, law(m, K).pdf(np.dstack([X, Y])))",
    "plt.subplot(121, projection='3d').plot_surface(*grid(n=9)); plt.subplot(122).contour(*grid())",
    "plt.scatter(*law(m, K).rvs(200, 0).T); plt.contour(*grid()); plt.plot(*m, '+')",
    "for r in 1, 2, 3: plt.plot(*ring(r))",
    "for r in 2, 1: plt.fill(*ring(r))",
    PATCH.format("np.sqrt(w)"),
]

WRONG_CONTOURS = [
    (("empty-plot",) * 3, "plt.contour(*grid()); plt.xlim(50, 60)"),
    (("three-dimensional",) * 3, "plt.subplot(projection='3d').plot_surface(*grid(n=9))"),
    (("no-contours",) * 3, "plt.pcolormesh(*grid())"),
    (("no-contours",) * 3, "plt.scatter(*law(m, K).rvs(200, 0).T)"),
    (("not-ellipses",) * 3, "X, Y, Z = grid(); plt.contourf(X, Y, X * Y)"),
    (("not-ellipses",) * 3, "plt.contour(*grid()); plt.xlim(-1e3, 1e3)"),
    (("mean-forgotten", None, None), "plt.contour(*grid(m=0 * m))"),
    (("off-centre", None, None), "plt.contour(*grid(m=m + 1))"),
    (("grids-not-passed",) * 3, "plt.contour(grid()[2])"),
    (("off-centre", "axes-swapped", None), "X, Y, Z = grid(); plt.contour(Y, X, Z)"),
    ((None, "correlation-ignored", None), "plt.contourf(*grid(K=np.diag(np.diag(K))))"),
    ((None, "not-inverted", None), "plt.contour(*grid(K=np.linalg.inv(K)))"),
    ((None, "tilt-reversed", None), "X, Y, Z = grid(); plt.contour(X, Y, Z[::-1])"),
    ((None, "variance-for-deviation", None), PATCH.format("w")),
    ((None, "wrong-ellipse", None), "plt.contour(*grid(K=np.eye(2)))"),
    ((None, None, "one-contour"), "plt.plot(*ring(1)); plt.fill(*ring(1))"),
]


def contour_causes(code):
    mean, cov = hidden_input("plot_contours", "a_tilted_gaussian", code)

    def grid(m=mean, K=cov, n=50, reach=3.5):
        steps = np.linspace(-reach, reach, n)[:, None] * np.sqrt(np.diag(K))
        X, Y = np.meshgrid(*(m + steps).T)
        return X, Y, multivariate_normal(m, K).pdf(np.dstack([X, Y]))

    def ring(distance):
        turn = np.linspace(0, 2 * np.pi, 60)
        return mean[:, None] + distance * np.linalg.cholesky(cov) @ [np.cos(turn), np.sin(turn)]

    drawing = draw(code, m=mean, K=cov, grid=grid, ring=ring, law=multivariate_normal)
    return causes(drawing, (gaussians.centred, gaussians.shaped, gaussians.several), mean, cov)


@pytest.mark.parametrize("code", RIGHT_CONTOURS)
def test_right_contours_pass(code):
    assert contour_causes(code) == (None,) * 3


@pytest.mark.parametrize(("expected", "code"), WRONG_CONTOURS)
def test_wrong_contours_lose_only_their_own_steps(expected, code):
    assert contour_causes(code) == expected
