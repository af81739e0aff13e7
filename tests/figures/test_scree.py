"""Scree plots in many styles, right and wrong. `r` holds the ratios and `n` counts from 1."""

import numpy as np
import pytest

from figures.judging import causes, draw
from jointlab.plot_checks import pca

LABELS = "\nplt.gcf().axes[0].set(xlabel='a', ylabel='b')"

RIGHT = [
    "plt.bar(n, r)",
    "plt.bar(n - 1, r * 100, align='edge')",
    "plt.barh(n, r)",
    "plt.barh(names[::-1], r[::-1])",
    "plt.plot(r)",
    "plt.plot(names, r, 'o--')",
    "plt.scatter(n, r, c=r, s=400 * r)",
    "plt.stem(n, r)",
    "plt.vlines(n, 0, r)",
    "plt.hlines(n, 0, r); plt.plot(r, n, 'o')",
    "plt.step(n, r, where='mid')",
    "plt.stairs(r, fill=True)",
    "plt.fill_between(n, r)",
    "plt.errorbar(n, r, yerr=0.01)",
    "plt.hist(n, weights=r, bins=len(r))",
    "for i in n: plt.bar(i, r[i - 1])",
    "for i in n: plt.plot(i, r[i - 1], 'o')",
    "plt.bar(n[:2], r[:2]); plt.bar(n[2:], r[2:], color='grey')",
    "plt.semilogy(n, r)",
    "plt.loglog(n, r, '.')",
    "plt.bar(n, r, log=True)",
    "plt.plot(n, np.log10(r))",
    "plt.bar(n, np.round(100 * r, 1), tick_label=names)",
    "plt.bar(n, r.round(2))",
    "plt.bar(n, (100 * r).astype(int))",
    "plt.bar(n, r.astype('float32')); plt.ylim(0, 1)",
    "plt.plot(n, r); plt.xlim(1, len(r)); plt.ylim(0, r.max())",
    "plt.plot(n, r); plt.xlim(0, 64)",
    "plt.bar(n, r); plt.xlim(1, len(r))",
    "plt.bar_label(plt.bar(n, r)); plt.axhline(0.1); plt.axvline(3); plt.grid()",
    "plt.bar(n, r); plt.step(n, r.cumsum(), where='mid')",
    "plt.bar(n - 0.2, r, 0.4); plt.bar(n + 0.2, r.cumsum(), 0.4)",
    "plt.bar(n, r.cumsum()); plt.bar(n, r)",
    "plt.bar(n, r, bottom=r.cumsum() - r)",
    "plt.bar(n, r); plt.twinx().plot(n, r.cumsum())",
    "plt.subplot(121).plot(n, r); plt.subplot(122).plot(n, r.cumsum())",
    "plt.plot(n, r, 'o'); x = np.linspace(1, 6, 500); plt.plot(x, np.interp(x, n, r))",
    "plt.plot(np.arange(len(r) + 1), [0, *r])",
    "pd.Series(r, names).plot.bar()",
    "pd.DataFrame({'each': r, 'total': r.cumsum()}).plot.barh()",
    "pd.Series(r).plot.area()",
    "sns.barplot(x=names, y=r, hue=names)",
    "sns.lineplot(x=n, y=r, marker='o')",
    "sns.pointplot(x=n, y=r)",
    "sns.catplot(x=n, y=r, kind='bar')",
    "with plt.style.context('dark_background'): plt.plot(n, r, 'w')",
    "plt.figure(figsize=(300, 200), dpi=300); plt.bar(n, r); plt.tight_layout()",
]

WRONG = [
    ("only-cumulative", "plt.plot(n, r.cumsum())"),
    ("only-cumulative", "plt.bar(n, np.cumsum(np.round(100 * r, 1)))"),
    ("only-cumulative", "plt.plot([0, *r.cumsum() / r.sum()])"),
    ("only-cumulative", "plt.plot(1 - r.cumsum())"),
    ("rescaled-values", "plt.bar(n, r / r.sum())"),
    ("rescaled-values", "plt.plot(n, r / r[0])"),
    ("missing-values", "plt.bar(n[:4], r[:4])"),
    ("missing-values", "plt.plot(r[1:])"),
    ("missing-values", "plt.plot(r[:-1])"),
    ("hidden-values", "plt.plot(n, r); plt.xlim(0, 4)"),
    ("hidden-values", "plt.plot(r); plt.xlim(1, len(r))"),
    ("hidden-values", "plt.bar(n, r); plt.ylim(0, 0.15)"),
    ("hidden-values", "plt.bar(n, r); plt.ylim(0, 100)"),
    ("hidden-values", "plt.bar(n, r); plt.bar(n, r.cumsum())"),
    ("wrong-order", "plt.bar(n, np.sort(r))"),
    ("wrong-order", "plt.plot(r, r)"),
]

UNRELATED = [
    ("empty-plot", "plt.gca()"),
    ("empty-plot", "plt.bar(n, r, alpha=0)"),
    ("other-data", "plt.bar(range(30), 0.14 * 0.85 ** np.arange(30))"),
    ("other-data", "plt.plot(n, r**2)"),
    ("unrelated-plot", "plt.plot(n, n)"),
    ("unrelated-plot", "plt.hist(r)"),
    ("unrelated-plot", "plt.plot(np.linspace(0, 1, 100))"),
    ("unrelated-plot", "plt.pie(r)"),
    ("unrelated-plot", "plt.text(0, 0, str(r))"),
    ("unrelated-plot", "plt.plot(np.linspace(0, 1, 2000))"),
    ("unrelated-plot", "plt.scatter(*np.meshgrid(n, np.linspace(0, 1, 1001)))"),
]


def ratios(seed):
    rng = np.random.default_rng(seed)
    falling = np.cumprod(rng.uniform(0.5, 0.8, size=6))
    return falling / falling.sum() * rng.uniform(0.7, 0.85)


def judge(code, seed=0):
    r = ratios(seed)
    n = np.arange(1, len(r) + 1)
    drawing = draw(code, r=r.copy(), n=n, names=[f"PC{i}" for i in n])
    return causes(drawing, (pca.shows_ratios, pca.scree_labels), r)


@pytest.mark.parametrize("code", RIGHT)
def test_right(code, seed):
    assert judge(code + LABELS, seed) == (None, None)


@pytest.mark.parametrize(("cause", "code"), WRONG)
def test_a_near_miss_keeps_the_marks_for_its_labels(cause, code, seed):
    assert judge(code + LABELS, seed) == (cause, None)


@pytest.mark.parametrize(("cause", "code"), UNRELATED)
def test_labels_earn_nothing_on_an_unrelated_plot(cause, code, seed):
    assert judge(code + LABELS, seed) == (cause, cause)


@pytest.mark.parametrize(
    ("cause", "code"),
    [
        (None, "plt.plot(r); plt.gcf().supxlabel('a'); plt.gcf().supylabel('b')"),
        (None, "plt.plot(r); plt.xlabel('PC'); plt.ylabel('variance of the component')"),
        (None, "plt.barh(n, r); plt.xlabel('variance'); plt.ylabel('component')"),
        (None, "sns.barplot(pd.DataFrame({'PC': n, 'ratio': r}), x='PC', y='ratio')"),
        (None, "plt.plot(r); plt.xlabel('a'); plt.ylabel('b'); plt.savefig('x'); plt.close()"),
        ("unlabelled-axes", "plt.plot(r); plt.title('scree')"),
        ("unlabelled-axes", "plt.plot(r); plt.xlabel('a'); plt.ylabel(' ')"),
        ("unlabelled-axes", "plt.plot(r); plt.show(); plt.xlabel('a'); plt.ylabel('b')"),
        ("unlabelled-axes", "plt.plot(r); plt.xlabel('a'); plt.ylabel('b'); plt.axis('off')"),
        ("labels-swapped", "plt.plot(r, n); plt.xlabel('component'); plt.ylabel('variance')"),
    ],
)
def test_labels(cause, code):
    assert judge(code) == (None, cause)
