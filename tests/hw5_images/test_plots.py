"""The long tail of plot styles, judged on the hidden inputs that the homework really uses."""

import os
import runpy
import zlib

import numpy as np
import pytest
from scipy.stats import gaussian_kde, norm
from sklearn.neighbors import KernelDensity

from figures.judging import causes, draw
from jointlab.plot_checks import images
from jointlab_grader.model.course import PACKAGED

RIGHT = None, None
SWAPPED = None, "legend-swapped"
TOOLS = {"gaussian_kde": gaussian_kde, "norm": norm, "KernelDensity": KernelDensity}


def both(cause):
    return cause, cause


def each(code):
    """Draws `x`, the values of pixel `p`, in a titled figure for each pixel."""
    return f"for p in pixels:\n    x = X[:, p]; plt.figure(); {code}; plt.title(f'pixel {{p}}')"


def overlaid(code):
    return f"for p in pixels:\n    x = X[:, p]; {code}\nplt.legend()"


COUNTS = "c = np.bincount(x.astype(int)); "
BINNED = "c, e = np.histogram(x, 8); "
GRID = "g = np.linspace(0, 16, 200); "
TABLE = "t = pd.DataFrame(X[:, pixels], columns=pixels); "
UNTITLED = "for p in pixels:\n    plt.figure(); plt.hist(X[:, p]); "
PANELS = (
    "n, bars = len(pixels), []\nfor i, p in enumerate(pixels):\n"
    "    *_, h = plt.subplot(2, n, n + i + 1).hist(X[:, p], color=f'C{i}'); "
)

MARGINALS = {
    each("plt.hist(x)"): RIGHT,
    each("plt.hist(x, 4)"): RIGHT,
    each("plt.hist(x, 50, density=True)"): RIGHT,
    each("plt.hist(x, range(17))"): RIGHT,
    each("plt.hist(x, range(18), align='left', rwidth=0.8)"): RIGHT,
    each("plt.hist(x, [0, 1, 4, 12, 17], density=True)"): RIGHT,
    each("plt.hist(x, 17, orientation='horizontal', log=True)"): RIGHT,
    each("plt.hist(x, 17, cumulative=True, histtype='step')"): ("only-cumulative", None),
    each("plt.hist(x / 16); plt.axvline(x.mean() / 16)"): RIGHT,
    each("plt.hist(x, 17); plt.xlim(0, 16); plt.ylim(0, 500)"): RIGHT,
    each("plt.ecdf(x)"): ("only-cumulative", None),
    each("plt.stem(*np.unique(x, return_counts=True))"): RIGHT,
    each(COUNTS + "plt.bar(range(17), (c / c.sum()).round(3))"): RIGHT,
    each(COUNTS + "plt.vlines(range(17), 0, 100 * c / c.sum())"): RIGHT,
    each(COUNTS + "[plt.bar(v, n) for v, n in enumerate(c)]"): RIGHT,
    each(COUNTS + "plt.fill_between(range(17), c)"): RIGHT,
    each(BINNED + "plt.step(e[:-1], c, where='post')"): RIGHT,
    each(BINNED + "plt.bar(e[:-1], c)"): RIGHT,
    each("pd.Series(x).value_counts().plot.barh()"): RIGHT,
    each("pd.Series(x).plot.kde()"): RIGHT,
    each("sns.histplot(x, discrete=True, stat='probability', kde=True)"): RIGHT,
    each("sns.countplot(x=x)"): RIGHT,
    overlaid("plt.hist(x, 17, histtype='stepfilled', alpha=0.4, label=p)"): RIGHT,
    overlaid("sns.histplot(x, element='poly', label=str(divmod(p, 8)))"): RIGHT,
    overlaid("sns.kdeplot(x, bw_adjust=0.3, cut=0, label=f'$x_{{{p}}}$')"): RIGHT,
    overlaid("sns.kdeplot(y=x, bw_adjust=1.5, label=p)"): RIGHT,
    overlaid(GRID + "plt.plot(g, gaussian_kde(x)(g), label=p)"): RIGHT,
    overlaid(
        GRID + "kde = KernelDensity(kernel='epanechnikov', bandwidth=2).fit(x[:, None]); "
        "plt.plot(g, np.exp(kde.score_samples(g[:, None])), label=p)"
    ): RIGHT,
    "plt.hist(X[:, pixels], label=pixels); plt.legend()": RIGHT,
    "plt.hist(X[:, pixels], 17, stacked=True, label=pixels); plt.gcf().legend()": RIGHT,
    TABLE + "t.hist()": RIGHT,
    TABLE + "sns.histplot(t, multiple='dodge', shrink=0.8)": RIGHT,
    TABLE + "sns.violinplot(t)": RIGHT,
    TABLE + "sns.displot(t.melt(), x='value', col='variable')": RIGHT,
    TABLE + "sns.heatmap(t.apply(pd.Series.value_counts).sort_index().T)": RIGHT,
    TABLE + "sns.histplot(t, discrete=True, multiple='stack', element='step')": RIGHT,
    UNTITLED + "plt.title('marginal'); plt.suptitle(p)": RIGHT,
    UNTITLED + "plt.title('marginal'); plt.title(p, loc='right')": RIGHT,
    UNTITLED + "plt.legend(['counts'], title=p)": RIGHT,
    UNTITLED + "plt.twinx().set_title(p)": RIGHT,
    UNTITLED + "plt.figtext(0.5, 0.95, p)": RIGHT,
    PANELS + "plt.subplot(2, n, i + 1, title=p).imshow(X.mean(axis=0).reshape(8, 8))": RIGHT,
    PANELS + "bars.append(h[0])\nplt.legend(bars, pixels)": RIGHT,
    PANELS + "bars.append(h[0])\nplt.legend(bars, pixels[::-1])": SWAPPED,
    PANELS + "plt.title(pixels[i - 1]); plt.suptitle(pixels)": (None, "not-named"),
    "plt.hist(X[:, pixels]); plt.title(pixels)": (None, "not-named"),
    "plt.hist(X[:, pixels]); plt.title(pixels); plt.legend(pixels[::-1])": SWAPPED,
    overlaid(COUNTS + "plt.plot(c, label=sum(pixels) - p)"): SWAPPED,
    "sns.kdeplot(X[:, pixels], fill=True); plt.legend(pixels)": SWAPPED,
    overlaid(COUNTS + "plt.plot(c, 'k', dashes=(p, 2), label=p)"): RIGHT,
    overlaid("plt.hist(x, color='b', alpha=0.4, hatch='/' * pixels.index(p), label=p)"): RIGHT,
    overlaid("plt.hist(x, color='b', alpha=0.4, label=p)"): (None, "drawn-alike"),
    "plt.hist(X[:, pixels], label=[0, 1]); plt.legend()": (None, "not-named"),
    each("plt.hist(x)").replace("{p}", "{p + 1}"): (None, "not-named"),
    each("plt.hist(x[x > 0], 16)"): ("values-left-out", None),
    each("plt.hist(x, range(16))"): ("values-left-out", None),
    each("plt.hist(x); plt.xlim(0, 1)"): ("hidden-values", None),
    each("plt.hist(x); plt.ylim(0, 1)"): ("hidden-values", None),
    each("plt.clf(); plt.hist(x)").replace("plt.figure(); ", ""): ("missing-pixels", None),
    each("plt.hist(X[:, p - 1], 17)"): both("wrong-pixel"),
    each("plt.hist(X[p], 17)"): both("rows-for-pixels"),
    each("plt.bar(range(len(x)), x, width=1)"): both("values-not-counted"),
    each(BINNED + "plt.plot(c)"): ("wrong-places", None),
    each("plt.hist(digits.data[:, p])"): both("other-data"),
    each("sns.kdeplot(digits.data[:, p])"): both("other-data"),
    each(GRID + "plt.plot(g, norm.pdf(g, x.mean(), x.std()))"): both("other-data"),
    each("plt.boxplot(x)"): both("no-histogram"),
    each("plt.imshow(X.mean(axis=0).reshape(8, 8))"): both("no-histogram"),
    each("pass"): both("empty-plot"),
}

MAP = "m = correlation[pixel].reshape(8, 8); "
BAR = "; plt.colorbar()"
SQUARES = "plt.scatter(*np.indices((8, 8))[::-1], c=m, marker='s', s=600)"
MAPS = {
    "plt.imshow(m, cmap='gray', interpolation='bicubic')" + BAR: RIGHT,
    "plt.imshow(m[::-1], origin='lower')" + BAR: RIGHT,
    "plt.imshow(np.ma.masked_invalid(m), vmin=-0.5, vmax=0.5)" + BAR: RIGHT,
    "m.flat[pixel] = np.nan; plt.imshow(m)" + BAR: RIGHT,
    "m.flat[pixel] = 0; plt.imshow(m)" + BAR: RIGHT,
    "plt.imshow(m.round(1))" + BAR: RIGHT,
    "sns.heatmap(m, annot=True, cbar=False)": RIGHT,
    "plt.subplot(121).imshow(correlation); plt.subplot(122); plt.imshow(m)" + BAR: RIGHT,
    "plt.imshow(m); plt.gca().set_facecolor('grey')" + BAR: RIGHT,
    SQUARES + "; plt.gca().invert_yaxis()" + BAR: RIGHT,
    SQUARES + BAR: ("upside-down", None),
    "plt.imshow(m)": (None, "no-colour-bar"),
    "plt.imshow(-m)" + BAR: ("signs-reversed", None),
    "plt.imshow(m, origin='lower')" + BAR: ("upside-down", None),
    "plt.imshow(m, vmin=0, vmax=16)" + BAR: ("washed-out", None),
    "plt.imshow(m**2)" + BAR: ("signs-lost", None),
    "plt.imshow(m.reshape(1, 64))" + BAR: both("wrong-shape"),
    "sns.heatmap(correlation)": both("whole-matrix"),
    "plt.imshow(correlation[0].reshape(8, 8))" + BAR: ("wrong-pixel", None),
    "plt.imshow(digits.images[0])" + BAR: both("other-data"),
    "plt.plot(m.ravel())": both("unrelated-plot"),
}

LABELS = "; plt.xlabel('k'); plt.ylabel('error')"
CURVES = {
    "plt.scatter(ks, errors)" + LABELS: RIGHT,
    "plt.loglog(ks, errors, 'o-')" + LABELS: RIGHT,
    "plt.plot(ks, np.log10(errors))" + LABELS: RIGHT,
    "plt.stem(ks, errors); plt.axhline(2)" + LABELS: RIGHT,
    "plt.step(ks, errors, where='post')" + LABELS: RIGHT,
    "plt.plot(errors); plt.xticks(range(len(ks)), [f'k={k}' for k in ks])" + LABELS: RIGHT,
    "plt.barh(ks, errors); plt.xlabel('MSE'); plt.ylabel('components')": ("axes-swapped", None),
    "sns.barplot(x=ks, y=errors)" + LABELS: RIGHT,
    "pd.Series(errors, ks).plot.bar()" + LABELS: RIGHT,
    "plt.plot(ks, errors)" + LABELS + "; plt.twinx().plot(ks, 1 - errors / 20)": RIGHT,
    "plt.plot(ks, errors); plt.xlabel('k')": (None, "unlabelled-axes"),
    "plt.plot(ks, errors); plt.xlabel('error'); plt.ylabel('k')": (None, "labels-swapped"),
    "plt.plot(range(1, len(ks) + 1), errors)" + LABELS: ("wrong-places", None),
    "plt.plot(ks + 1, errors)" + LABELS: ("wrong-places", None),
    "plt.plot(ks[1:], errors[1:])" + LABELS: ("missing-values", None),
    "plt.plot(ks, errors); plt.xlim(0, 10)" + LABELS: ("hidden-values", None),
    "plt.plot(ks, errors / errors[0])" + LABELS: ("rescaled-values", None),
    "plt.plot(ks, errors.cumsum())" + LABELS: ("only-cumulative", None),
    "plt.plot(ks, 9 / ks)" + LABELS: both("other-data"),
    "plt.figure()" + LABELS: both("empty-plot"),
}


def hidden_input(question, maker, code):
    """A different one for each style. Set PLOT_SEED to try them all on fresh ones."""
    seed = zlib.crc32(code.encode()) + int(os.environ.get("PLOT_SEED", "0"))
    module = runpy.run_path(str(PACKAGED.homework("hw5_images").hidden_tests / f"{question}.py"))
    return module[maker](np.random.default_rng(seed))


@pytest.mark.parametrize("code", MARGINALS)
def test_marginals(code):
    X, pixels = hidden_input("plot_pixel_marginals", "two_humped_pixels", code)
    drawing = draw(code, X=X, pixels=pixels, **TOOLS)
    rules = images.shows_marginals, images.names_pixels
    assert causes(drawing, rules, X, pixels) == MARGINALS[code]


@pytest.mark.parametrize("code", [code for code in MARGINALS if MARGINALS[code] == RIGHT])
def test_right_marginals_stay_right_for_one_pixel_and_for_five(code):
    for X, pixels in hidden_input("plot_pixel_marginals", "one_and_five", code):
        drawing = draw(code, X=X, pixels=pixels, **TOOLS)
        assert causes(drawing, (images.shows_marginals, images.names_pixels), X, pixels) == RIGHT


@pytest.mark.parametrize("code", MAPS)
def test_correlation_map(code):
    correlation, pixel = hidden_input("plot_correlation_map", "strong_correlations", code)
    drawing = draw(MAP + code, correlation=correlation.copy(), pixel=pixel)
    rules = images.shows_correlations, images.has_a_key
    assert causes(drawing, rules, correlation, pixel) == MAPS[code]


@pytest.mark.parametrize("code", CURVES)
def test_error_curve(code):
    ks, errors = hidden_input("plot_reconstruction_error", "six_errors", code)
    rules = images.shows_errors, images.error_labels
    assert causes(draw(code, ks=ks, errors=errors), rules, ks, errors) == CURVES[code]
