"""The two density plots are judged by what they show, in any style."""

import numpy as np
import pytest

from figures.judging import causes, draw
from hw2_kde.shared.inputs import pairs_to_plot, values_to_plot
from jointlab.data import abalone
from jointlab.plot_checks import kde
from jointlab_reference.kde import kde_pdf, kde_pdf_2d

FINE = None, None, None

HIST = "plt.hist(data, density=True); "
CURVE = "plt.plot(x, f(x)); "
SHADE = "plt.fill_between(t, f(t)); "
CURVES = {
    HIST + CURVE + "plt.fill_between(x, np.where((a < x) & (x < b), f(x), 0))": FINE,
    HIST + CURVE + "plt.fill_between(x, f(x), alpha=0.1); " + SHADE: FINE,
    HIST + CURVE + "plt.vlines(t, 0, f(t))": FINE,
    HIST + CURVE + "plt.bar(t, f(t), width=t[1] - t[0], color='r')": FINE,
    HIST + CURVE + "plt.stackplot(t, f(t)); plt.axvline(a); plt.text(a, 1, 'P')": FINE,
    HIST + CURVE + "plt.fill_between(t, f(t), facecolor='none', edgecolor='k', hatch='/')": FINE,
    HIST + CURVE + SHADE + "plt.yscale('log')": FINE,
    HIST + CURVE + SHADE + "plt.plot(data, 0 * data, '|'); plt.plot(x, f(x, 3 * h))": FINE,
    HIST + "plt.twinx(); " + CURVE + SHADE: FINE,
    HIST + "plt.scatter(x, f(x)); " + SHADE: FINE,
    HIST + "s = np.sort(data); plt.plot(s, f(s)); " + SHADE: FINE,
    HIST + "g = np.linspace(min(data), max(data), 5000); plt.plot(g, f(g)); " + SHADE: FINE,
    HIST + "g = np.linspace(-1, 2, 100); plt.plot(g, f(g)); "
    "plt.fill_between(g, f(g), where=(g > a) & (g < b))": FINE,
    HIST + "sns.kdeplot(data, bw_method=h / data.std(), fill=True); plt.axvspan(a, b)": FINE,
    "plt.hist(data, 60, range=(0, 1), density=True, rwidth=0.7); " + CURVE + SHADE: FINE,
    "plt.hist(data, [0, 0.25, 0.3, 0.6, 0.65, 1], density=True); " + CURVE + SHADE: FINE,
    "n, e = np.histogram(data, density=True); plt.bar(e[:-1], n, np.diff(e)); "
    + CURVE
    + SHADE: FINE,
    "sns.histplot(data, stat='density', element='step', bins=12); " + CURVE + SHADE: FINE,
    "sns.histplot(data, stat='density', element='poly', bins=12); " + CURVE + SHADE: FINE,
    "sns.displot(data, stat='density', kde=True, kde_kws={'bw_method': h / data.std(ddof=1)}); "
    + SHADE: FINE,
    "sns.histplot(data, stat='density', element='poly', bins=5); " + CURVE + SHADE: FINE,
    HIST + CURVE + "plt.fill_between(t, f(t), color='w', alpha=0.5)": FINE,
    HIST + CURVE + "plt.axvspan(a, b, fill=False)": (None, None, "interval-not-shaded"),
    "plt.hist(data); " + CURVE + SHADE: ("histogram-of-counts", None, None),
    "plt.hist(data); plt.twinx(); " + CURVE + SHADE: ("histogram-of-counts", None, None),
    "sns.histplot(data, stat='probability'); " + CURVE + SHADE: ("histogram-of-counts", None, None),
    "plt.hist(data, density=True, cumulative=True); " + CURVE + SHADE: (
        "only-cumulative",
        None,
        None,
    ),
    "plt.hist(shells[:, 0], 20, density=True); " + CURVE + SHADE: ("other-data", None, None),
    HIST + "plt.plot(x, 30 * f(x)); plt.axvspan(a, b)": (None, "curve-rescaled", None),
    HIST + "plt.plot(x, np.log(f(x))); plt.axvspan(a, b)": (None, "log-density", None),
    HIST + "plt.plot(x, f(x, 0.02)); " + SHADE: (None, "wrong-bandwidth", None),
    HIST + "plt.plot(x, f(x, 1)); plt.axvspan(a, b)": (None, "wrong-bandwidth", None),
    HIST + "sns.kdeplot(data, bw_method=h); plt.axvspan(a, b)": (None, "wrong-bandwidth", None),
    HIST + "plt.plot(data, f(data)); " + SHADE: (None, "tangled-curve", None),
    HIST + SHADE: (None, "curve-cut-off", None),
    HIST + "plt.figure(); " + CURVE + SHADE: (None, "separate-panels", None),
    HIST + CURVE + "plt.axvline(a); plt.axvline(b)": (None, None, "interval-not-shaded"),
    HIST + CURVE + "plt.axvspan(0.6, 0.7)": (None, None, "interval-not-shaded"),
    HIST + CURVE + "plt.fill_between(x, f(x), where=x < b)": (None, None, "interval-not-shaded"),
    HIST + CURVE + "plt.fill_between(x, f(x), where=(x < a) | (x > b))": (
        None,
        None,
        "interval-not-shaded",
    ),
    HIST + "plt.axvspan(a, b)": (None, "no-curve", "no-curve"),
    "plt.plot(x, np.sin(40 * x)); plt.axvspan(a, b)": ("no-histogram", "no-curve", "no-curve"),
    "plt.axvspan(a, b)": ("no-histogram", "no-curve", "no-curve"),
    "plt.subplots()": ("empty-plot",) * 3,
}


@pytest.mark.parametrize(("code", "expected"), CURVES.items())
def test_a_curve_over_a_histogram(code, expected, seed):
    data, h, a, b = args = values_to_plot(np.random.default_rng(seed))
    names = {"data": data, "h": h, "a": a, "b": b, "shells": abalone()}
    grids = {"x": np.linspace(0.1, 0.85, 120), "t": np.linspace(a, b, 25)}
    drawing = draw(code, f=lambda x, h=h: kde_pdf(x, data, h), **names, **grids)
    rules = kde.Rules(kde_pdf)
    steps = rules.shows_histogram, rules.shows_curve, rules.shades
    assert causes(drawing, steps, *args) == expected


MAP = "plt.contourf(x, y, f(x, y)); "
BOX = "plt.gca().add_patch(plt.Rectangle((a, c), b - a, d - c, fill=False, color='r')); "
EXTENT = "extent=(x[0], x[-1], y[0], y[-1])"
SURFACES = {
    "plt.contourf(x, y, f(x, y), 60, cmap='Greys', extend='both'); " + BOX: FINE,
    "plt.contourf(x, y, f(x, y), 4); plt.contour(x, y, f(x, y), colors='w'); " + BOX: FINE,
    "plt.clabel(plt.contour(x, y, f(x, y))); " + BOX: FINE,
    "plt.contour(x, y, f(x, y) / f(x, y).max(), [0.1, 0.5, 0.9]); " + BOX: FINE,
    "g = np.linspace(-0.8, 1.7, 60); plt.contourf(g, g, f(g, g)); " + BOX: FINE,
    "g, k = np.linspace(0, 1, 50), np.linspace(0, 3, 80); plt.contourf(g, k, f(g, k)); "
    + BOX: FINE,
    "g, k = np.linspace(data.min(0), data.max(0), 25).T; plt.contourf(g, k, f(g, k)); " + BOX: FINE,
    "plt.tricontourf(X.ravel(), Y.ravel(), f(x, y).ravel()); " + BOX: FINE,
    "plt.pcolormesh(x, y, f(x, y), shading='gouraud', norm='log'); " + BOX: FINE,
    "plt.pcolor(x, y, f(x, y)[:-1, :-1]); " + BOX: FINE,
    "plt.pcolormesh(x, y, np.ma.masked_less(f(x, y), 0.5)); " + BOX: FINE,
    f"plt.imshow(f(x, y)[::-1], {EXTENT}); " + BOX: FINE,
    f"plt.imshow(f(x[::3], y[::3]), origin='lower', {EXTENT}); " + BOX: FINE,
    "plt.scatter(X, Y, c=f(x, y)); " + BOX: FINE,
    "plt.scatter(*data.T, c=at(data)); " + BOX: FINE,
    "s = np.random.default_rng(0).normal(data, h, (3000, 24, 2)).reshape(-1, 2); "
    "plt.hexbin(*s.T, gridsize=25); " + BOX: FINE,
    "u, v = data.T; sns.kdeplot(x=u, y=v, bw_method=h / u.std(), gridsize=50); " + BOX: FINE,
    "ax = sns.heatmap(pd.DataFrame(f(x, y), y.round(2), x.round(2))); ax.invert_yaxis(); "
    "(a, b), (c, d) = np.searchsorted(x, [a, b]), np.searchsorted(y, [c, d]); " + BOX: FINE,
    "plt.subplot(121, projection='3d').plot_surface(X, Y, f(x, y)); plt.subplot(122); "
    + MAP
    + BOX: FINE,
    MAP + "[(plt.axvline(i), plt.axhline(j, color='w')) for i, j in ((a, c), (b, d))]": FINE,
    MAP + "plt.fill([a, b, b, a], [c, c, d, d], alpha=0.3)": FINE,
    MAP + "plt.fill_between(np.linspace(a, b), c, d, alpha=0.3)": FINE,
    MAP + "plt.contour(x, y, (a < X) & (X < b) & (c < Y) & (Y < d), [0.5])": FINE,
    MAP + "g, k = np.linspace(a, b, 20), np.linspace(c, d, 20); "
    "plt.contourf(g, k, f(g, k), cmap='Reds'); plt.axis((0, 1, 0.4, 1.4))": FINE,
    "plt.contourf(x, y, np.sqrt(f(x, y))); " + BOX: FINE,
    "plt.pcolormesh(x, y, np.log1p(f(x, y))); " + BOX: FINE,
    "plt.contourf(x, y, np.log10(f(x, y))); plt.colorbar(label='log10 density'); " + BOX: FINE,
    BOX + "plt.contourf(x, y, f(x, y), alpha=0.6)": FINE,
    BOX + "plt.contour(x, y, f(x, y))": FINE,
    BOX + MAP: (None, None, "box-not-marked"),
    BOX + "plt.pcolormesh(x, y, f(x, y))": (None, None, "box-not-marked"),
    "plt.pcolormesh(x, y, f(x, y, 1.4 * h)); " + BOX: (None, "wrong-bandwidth", None),
    MAP + "plt.axvspan(a, b, alpha=0.2)": (None, None, "box-not-marked"),
    MAP + "plt.plot([a, b, b, a], [c, c, d, d])": (None, None, "box-not-marked"),
    MAP + "plt.plot([a, b], [c, d])": (None, None, "box-not-marked"),
    MAP + "a, b, c, d = c, d, a, b; " + BOX: (None, None, "box-not-marked"),
    MAP + "plt.figure(); " + BOX: (None, None, "box-not-marked"),
    MAP + "b, d = a + b, c + d; " + BOX: (None, None, "corner-for-size"),
    "plt.contourf(x, y, np.log(f(x, y))); " + BOX: FINE,
    "plt.contourf(x, y, f(x, y, 1.5 * h)); " + BOX: (None, "wrong-bandwidth", None),
    "plt.hist2d(*data.T, bins=30); " + BOX: (None, "not-smoothed", None),
    "plt.contourf(x, y, f(x, y, 1)); " + BOX: ("wrong-bandwidth", "wrong-bandwidth", None),
    "plt.contourf(y, x, f(x, y).T); " + BOX: ("axes-swapped", "axes-swapped", None),
    "plt.contour(x, y, f(x, y).T); " + BOX: ("axes-swapped", "axes-swapped", None),
    f"plt.imshow(f(x, y), {EXTENT}); " + BOX: ("upside-down", "upside-down", None),
    "g, k = np.linspace(a, b), np.linspace(c, d); plt.contourf(g, k, f(g, k))": (
        "field-cut-off",
        "field-cut-off",
        "hidden-box",
    ),
    "plt.imshow(f(x, y)); " + BOX: ("grids-not-passed",) * 3,
    "plt.hexbin(*shells.T, gridsize=30); " + BOX: ("other-data",) * 3,
    "plt.pcolormesh(x, y, np.random.default_rng(0).random(X.shape)); " + BOX: ("other-data",) * 3,
    "plt.pcolormesh(x, y, f(x, y), vmin=100, vmax=200); " + BOX: ("no-density",) * 3,
    BOX: ("no-density",) * 3,
    "plt.axes(projection='3d').plot_surface(X, Y, f(x, y))": ("three-dimensional",) * 3,
}


@pytest.mark.parametrize(("code", "expected"), SURFACES.items())
def test_a_joint_density_with_a_box(code, expected, seed):
    data, h, (a, b), (c, d) = args = pairs_to_plot(np.random.default_rng(seed))

    def on_grid(x, y, h=h):
        points = np.stack(np.meshgrid(x, y), axis=-1)
        return kde_pdf_2d(points.reshape(-1, 2), data, h).reshape(len(y), len(x))

    x, y = np.linspace(data.min(axis=0) - 0.15, data.max(axis=0) + 0.15, 49).T
    names = dict(zip("abcdhxyXY", (a, b, c, d, h, x, y, *np.meshgrid(x, y)), strict=True))
    drawing = draw(
        code, f=on_grid, at=lambda xy: kde_pdf_2d(xy, data, h), data=data, shells=abalone(), **names
    )
    rules = kde.Rules(kde_pdf_2d)
    steps = rules.follows_data, rules.shows_map, rules.marks_box
    assert causes(drawing, steps, *args) == expected
