"""Embeddings in many styles, right and wrong. `x` and `y` hold the points and `c` their classes."""

import numpy as np
import pytest

from figures.judging import causes, draw
from jointlab.plot_checks import pca

PER_CLASS = "for k in range(6): m = c == k; "
PER_POINT = "for a, b, k in zip(x, y, c): "
UNIT = "x, y = (x - x.min()) / np.ptp(x), (y - y.min()) / np.ptp(y)\n"
FIT = "\nplt.axis((x.min(), x.max(), y.min(), y.max()))"
FRAME = "df = pd.DataFrame({'x': x, 'y': y, 'c': c})\n"

RIGHT = [
    "plt.colorbar(plt.scatter(x, y, c=c))",
    "plt.legend(*plt.scatter(x, y, c=c, cmap='tab10', alpha=0.3, s=2).legend_elements())",
    "plt.scatter(x, y, c=c, cmap='gray', edgecolors='k')",
    "plt.scatter(x, y, c=c, cmap='Blues')",
    "plt.scatter(x, y, c=c, cmap='Pastel1', s=10 + 5 * np.arange(len(x)))",
    "plt.scatter(x, y, color=plt.cm.viridis(c / 10))",
    "plt.scatter(x, y, facecolors='none', edgecolors=plt.cm.tab10(c))",
    "plt.scatter(x, y, color='grey', edgecolors=plt.cm.tab10(c))",
    "plt.scatter(x, y, color='grey'); plt.scatter(x, y, c=c)",
    "plt.scatter(x, y, c=c); plt.scatter(x, y, s=90, facecolors='none', edgecolors='k')",
    "plt.scatter(x, y, c=c); plt.scatter(x[:2], y[:2], s=200, facecolors='none', edgecolors='r')",
    "plt.scatter(x, y, c=c); plt.plot(0, 0, 'k+'); plt.axhline(0); plt.axis('equal')",
    "plt.scatter(-x, y, c=c)",
    "plt.scatter(x / abs(x).max(), 100 * y, c=c); plt.gca().invert_yaxis()",
    "plt.scatter(x.round(1), y.round(1), c=c)",
    "plt.scatter(x[c.argsort()], y[c.argsort()], c=np.sort(c))",
    "plt.subplot(121).scatter(x, y); plt.subplot(122).scatter(x, y, c=c)",
    "plt.scatter(x, y, c=c)\nfor i in range(len(x)): plt.annotate(i, (x[i], y[i]))",
    UNIT + "plt.scatter(x, y, c=c)",
    UNIT + PER_POINT + "plt.text(a, b, str(k), color=plt.cm.Set1(k / 10))",
    UNIT + PER_POINT + "plt.text(a, b, '●', color=f'C{k}')",
    PER_POINT + "plt.text(a, b, k)" + FIT,
    "plt.plot(x, y, 'k.'); plt.text(-30, 30, 'a')\n" + PER_POINT + "plt.text(a + 0.2, b, k)",
    PER_POINT + "plt.plot(a, b, 'ko', ms=14); plt.text(a, b, k, color='w', ha='center')",
    PER_POINT + "plt.plot(a, b, '.', color=f'C{k}')",
    PER_POINT + "plt.scatter(a, b, color='k', marker=f'${k}$')",
    PER_POINT + "plt.scatter(a, b, color='k'); plt.text(a + 0.1, b + 0.1, k)",
    PER_POINT + "plt.plot(a, b, 'o'); plt.annotate(k, (a, b), (3, 3), textcoords='offset points')",
    PER_POINT + "plt.gca().add_patch(plt.Circle((a, b), 0.1, color=f'C{k}'))" + FIT,
    "for k in range(10): plt.scatter(x[c == k], y[c == k], label=k)",
    PER_CLASS + "plt.plot(x[m], y[m], 'k' + 'os^v+x'[k])",
    PER_CLASS + "plt.plot(x[m], y[m], ',')",
    PER_CLASS + "plt.plot(x[m], y[m], 'rgb'[k % 3] + 'ox'[k // 3])",
    PER_CLASS + "plt.scatter(x[m], y[m]); plt.plot(x[m].mean(), y[m].mean(), 'kX', ms=15)",
    PER_CLASS + "plt.scatter(x[m], y[m]); plt.text(np.median(x[m]), np.median(y[m]), k)",
    PER_CLASS + "plt.scatter(x[m], y[m]); plt.plot(np.median(x[m]), np.median(y[m]), 'kX', ms=15)",
    PER_CLASS + "plt.subplot(2, 3, k + 1).scatter(x, y, c='grey'); plt.scatter(x[m], y[m], c='r')",
    "sns.scatterplot(x=x, y=y, hue=c)",
    "sns.scatterplot(x=x, y=y, style=c, color='k')",
    "sns.jointplot(x=x, y=y, hue=c.astype(str))",
    FRAME + "sns.lmplot(df, x='x', y='y', hue='c', fit_reg=False)",
    FRAME + "sns.relplot(df, x='x', y='y', col='c', col_wrap=3)",
    FRAME + "df.plot.scatter('x', 'y', c='c', colormap='jet')",
]

WRONG = [
    ((None, "classes-alike"), "plt.scatter(x, y)"),
    ((None, "classes-alike"), "plt.scatter(x, y, color=plt.cm.viridis(c))"),
    ((None, "cannot-judge"), "plt.scatter(x, y, c=c, cmap='hsv')"),
    ((None, "classes-alike"), "plt.scatter(x, y, c=c % 5)"),
    ((None, "classes-alike"), "plt.scatter(x, y, c=c); plt.scatter(x, y, c='k')"),
    ((None, "classes-alike"), PER_CLASS + "plt.scatter(x, y, label=k, alpha=0.5)"),
    ((None, "classes-alike"), PER_CLASS + "plt.plot(x[m], y[m], 'bo', label=k)"),
    ((None, "not-by-class"), "plt.scatter(x, y, c=digits.target[: len(x)])"),
    ((None, "not-by-class"), "plt.scatter(x, y, c=x)"),
    ((None, "not-by-class"), "plt.scatter(x, y, c=np.sort(c))"),
    ((None, "not-by-class"), PER_POINT + "plt.plot(a, b, 'o')"),
    (("axes-swapped", None), "plt.scatter(y, x, c=c)"),
    (("axes-swapped", "classes-alike"), UNIT + "plt.scatter(y, x)"),
    (("missing-points", None), "for k in range(5): plt.scatter(x[c == k], y[c == k])"),
    (("missing-points", None), UNIT + "plt.scatter(x[1:], y[1:], c=c[1:])"),
    (("missing-points", "hidden-classes"), "plt.scatter(x[c == 5], y[c == 5])"),
    (("hidden-points", None), "plt.scatter(x, y, c=c, cmap='gray')"),
    (("hidden-points", None), "plt.scatter(x, y, c=c); plt.xlim(np.sort(x)[2], 50)"),
    (("hidden-points", "hidden-classes"), PER_POINT + "plt.text(a, b, k)"),
    (("hidden-points", "hidden-classes"), "plt.scatter(x, y, c=c); plt.xlim(-1e4, 1e4)"),
    (("split-up",) * 2, PER_CLASS + "plt.scatter(x[m], y[m]); plt.show()"),
    (("points-joined", None), PER_CLASS + "plt.plot(x[m], y[m])"),
    (("other-data",) * 2, "plt.scatter(*np.random.default_rng(0).normal(0, 3, (2, 1083)))"),
    (("other-data",) * 2, "plt.plot(*np.mgrid[-15:15:0.1, -9:9:0.1].reshape(2, -1), '.')"),
    (("unrelated-plot",) * 2, "plt.scatter(x, c, c=c)"),
    (("unrelated-plot",) * 2, "plt.scatter(x, x, c=c)"),
    (("unrelated-plot",) * 2, "plt.bar(*np.unique(c, return_counts=True))"),
    (("three-dimensional",) * 2, "plt.axes(projection='3d').scatter(x, y, c, c=c)"),
    (("empty-plot",) * 2, "plt.scatter(x, y, c=c, s=0)"),
]


def judge(code, seed):
    rng = np.random.default_rng(seed)
    labels = rng.permutation(np.repeat(np.arange(6), 5))
    points = (rng.normal(size=(6, 2)) * [4, 2])[labels] + rng.normal(size=(30, 2))
    drawing = draw(code, x=points[:, 0], y=points[:, 1], c=labels)
    return causes(drawing, (pca.shows_points, pca.classes_apart), points, labels)


@pytest.mark.parametrize("code", RIGHT)
def test_right(code, seed):
    assert judge(code, seed) == (None, None)


@pytest.mark.parametrize(("expected", "code"), WRONG)
def test_wrong(expected, code, seed):
    assert judge(code, seed) == expected
