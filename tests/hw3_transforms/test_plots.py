"""Before and after in many styles, right and wrong."""

import runpy
import zlib

import numpy as np
import pytest

from figures.judging import causes, draw
from jointlab.plot_checks import transforms
from jointlab_grader.model.course import PACKAGED

RULES = transforms.shows_both, transforms.side_by_side, transforms.equal_scales
HIDDEN = runpy.run_path(
    str(PACKAGED.homework("hw3_transforms").hidden_tests / "plot_decorrelation.py")
)


def panels(body, options="", grid="1, 2", order="before, after"):
    """`body` runs for each panel `ax`, with its cloud as `p` and that cloud's columns as x, y."""
    return (
        f"fig, axes = plt.subplots({grid}, {options})\n"
        f"for ax, p in zip(axes.flat, ({order})):\n    x, y = p.T; {body}\n"
    )


EQUAL = "; ax.set_aspect('equal')"
DOTS = "ax.scatter(x, y)"
PLAIN = DOTS + EQUAL
LONG = (
    "df = pd.concat([pd.DataFrame(p, columns=['x', 'y']).assign(stage=s) "
    "for s, p in (('before', before), ('after', after))])\n"
)

RIGHT = [
    panels(PLAIN),
    panels(DOTS + "; ax.axis('equal')", "figsize=(40, 10)"),
    panels(DOTS + "; ax.axis('scaled')", "layout='constrained'"),
    panels(DOTS + "; ax.axis('square')") + "fig.savefig('unused.png'); plt.close(fig)",
    panels(DOTS + "; ax.set_aspect(1, adjustable='datalim')", "sharey=True"),
    panels(DOTS + "; ax.axis('equal')", "sharex=True, figsize=(12, 4)"),
    panels(PLAIN, "sharex=True, sharey=True") + "fig.show()",
    panels(PLAIN + "; ax.set(xlim=(-5, 5), ylim=(-5, 5))"),
    panels(DOTS + "; ax.set(xlim=(-6, 6), ylim=(-6, 6), box_aspect=1)"),
    panels("ax.plot(x, y, 'k,')" + EQUAL),
    panels("ax.plot(x, y, 'o-')" + EQUAL),
    panels("ax.errorbar(x, y, fmt='x')" + EQUAL),
    panels("[ax.scatter(*point) for point in p]" + EQUAL),
    panels("ax.scatter(*(p - p.mean(0)).T)" + EQUAL),
    panels("ax.scatter(*p[::-1].astype('float32').T, alpha=0.1, s=2)" + EQUAL),
    panels("fig.colorbar(ax.scatter(x, y, c=after[:, 0], cmap='viridis'))" + EQUAL),
    panels(PLAIN + "; ax.plot(*p.mean(0), 'r+'); ax.axhline(0); ax.axvline(0); ax.grid()"),
    panels(PLAIN + "; ax.quiver(*p.mean(0), 1, 0); ax.arrow(*p.mean(0), 0, 1)"),
    panels(PLAIN + "; ax.add_patch(plt.Circle(p.mean(0), 1, fill=False))"),
    panels(PLAIN + "; ax.text(0.1, 0.9, 'r = 0', transform=ax.transAxes)"),
    panels(PLAIN + "; [ax.annotate(i, point) for i, point in enumerate(p)]"),
    panels("ax.scatter(*np.vstack([before, after]).T, c='0.9'); " + PLAIN),
    panels("sns.scatterplot(x=x, y=y, ax=ax)" + EQUAL),
    panels("sns.regplot(x=x, y=y, ax=ax, ci=None)" + EQUAL),
    panels("pd.DataFrame(p).plot.scatter(0, 1, ax=ax)" + EQUAL),
    panels(PLAIN, grid="1, 3") + "axes[2].imshow(np.cov(after.T))",
    panels(PLAIN, grid="2, 2") + "axes[1, 0].hist(before); axes[1, 1].hist(after)",
    "plt.style.use('dark_background')\n" + panels(PLAIN),
    "plt.subplot(121, aspect=1).scatter(*before.T); plt.subplot(122, aspect=1).scatter(*after.T)",
    "for part, p in zip(plt.figure().subfigures(1, 2), (before, after)):\n"
    "    part.add_subplot(aspect='equal').scatter(*p.T)",
    LONG + "sns.relplot(df, x='x', y='y', col='stage').set(aspect='equal')",
]

UNEQUAL, APART = (None, None, "unequal-scales"), (None, "not-side-by-side", None)
WRONG = [
    (UNEQUAL, panels(DOTS)),
    (UNEQUAL, panels(DOTS, "figsize=(12, 5)")),
    (UNEQUAL, panels(DOTS, "sharex=True, sharey=True")),
    (UNEQUAL, panels(DOTS, "sharex=True, sharey=True, figsize=(10, 5)")),
    (UNEQUAL, panels(DOTS) + "plt.axis('equal')"),
    (UNEQUAL, panels(DOTS + "; ax.set_box_aspect(1)")),
    (UNEQUAL, panels(DOTS + "; ax.set(xlim=(-5, 5), ylim=(-5, 5))")),
    (UNEQUAL, panels(DOTS + "; ax.set_aspect(2)")),
    (UNEQUAL, panels(PLAIN + "; ax.set_xscale('symlog')")),
    (APART, panels(PLAIN, grid="2, 1")),
    (APART, "plt.scatter(*before.T); plt.scatter(*after.T); plt.axis('equal')"),
    (APART, "for p in before, after: plt.scatter(*p.T); plt.axis('equal'); plt.show()"),
    ((None, "clouds-swapped", None), panels(PLAIN, order="after, before")),
    (("axes-swapped", None, None), panels("ax.scatter(y, x)" + EQUAL)),
    (("points-joined", None, None), panels("ax.plot(x, y)" + EQUAL)),
    (("cloud-distorted", None, None), panels("ax.scatter(-x, y)" + EQUAL)),
    (("cloud-distorted", None, None), panels("ax.scatter(x / x.std(), y / y.std())" + EQUAL)),
    (("hidden-points", None, None), panels(PLAIN + "; ax.set(xlim=(0, 5), ylim=(-3, 5))")),
    (("missing-cloud",) * 3, panels(PLAIN, order="before, before")),
    (("missing-cloud",) * 3, panels(PLAIN, order="after, after")),
    (("missing-points", None, None), panels(PLAIN, order="before, after[:8]")),
    (("missing-cloud",) * 3, "plt.scatter(*before.T); plt.axis('equal')"),
    (("other-data",) * 3, panels(PLAIN, order="*np.random.default_rng(0).random((2, 178, 2)),")),
    (("unrelated-plot",) * 3, panels("ax.scatter(p[0], p[1])" + EQUAL)),
    (("unrelated-plot",) * 3, panels("ax.plot(p)" + EQUAL)),
    (("unrelated-plot",) * 3, panels("ax.imshow(np.cov(p.T))")),
    (("unrelated-plot",) * 3, panels("ax.hist(x)" + EQUAL)),
    (("empty-plot",) * 3, panels("ax.set_title('cloud')" + EQUAL)),
    (("empty-plot",) * 3, panels("ax.scatter(x, y, alpha=0)" + EQUAL)),
    (("empty-plot",) * 3, "pass"),
]


@pytest.mark.parametrize(("expected", "code"), [*(((None,) * 3, code) for code in RIGHT), *WRONG])
def test_style(expected, code):
    before, after = HIDDEN["tall_and_wide"](np.random.default_rng(zlib.crc32(code.encode())))
    assert causes(draw(code, before=before, after=after), RULES, before, after) == expected
