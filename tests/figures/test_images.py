"""Image grids in many styles, right and wrong. `each` runs a snippet in every panel of a grid."""

import numpy as np
import pytest

from figures.judging import causes, digits, draw
from jointlab.figures import expect
from jointlab.plot_checks import pca

GRID_RULES = pca.shows_digits, pca.ten_to_a_row, pca.without_axes


def each(body, grid="1, 4", order="flat"):
    return f"""
fig, axes = plt.subplots({grid})
for i, (ax, im) in enumerate(zip(axes.{order}, ims)):
    {body}
"""


def mosaic(tile="im", columns=10, finish="plt.axis('off')"):
    return f"""
cells = [{tile} for im in ims]
cells += [0 * cells[0]] * (-len(cells) % {columns})
plt.imshow(np.block([cells[i : i + {columns}] for i in range(0, len(cells), {columns})]))
{finish}
"""


BARE = "ax.imshow(im); ax.axis('off')"
SPARES_OFF = "for ax in axes.flat: ax.axis('off')"
DIVIDER = "from mpl_toolkits.axes_grid1 import make_axes_locatable as divide"
THUMBNAILS = """
from matplotlib.offsetbox import AnnotationBbox, OffsetImage
for i, im in enumerate(ims):
    plt.gca().add_artist(AnnotationBbox(OffsetImage({}, zoom=3), (i % 10, i // 10)))
plt.axis((-1, 10, 2, -1)); plt.axis('off')
"""

RIGHT_COMPONENTS = [
    DIVIDER + each("fig.colorbar(ax.imshow(im), cax=divide(ax).append_axes('right', '5%'))"),
    each("fig.colorbar(ax.matshow(im, cmap='bone'))", "2, 2"),
    each("ax.imshow(-im, vmin=-0.1, vmax=0.1, interpolation='bicubic')", "4, 1"),
    each("ax.imshow(im, vmin=-1, vmax=1)", "2, 2", "T.flat"),
    each("ax.imshow((255 * (im - im.min()) / np.ptp(im)).astype('uint8'))"),
    each("ax.imshow(plt.cm.RdBu(im + 0.5))"),
    each("ax.imshow(plt.cm.twilight_r(im + 0.5, bytes=True))"),
    each("ax.imshow(np.dstack([im.clip(0), 0 * im, (-im).clip(0)]).clip(0, 1))"),
    each("ax.imshow(np.kron(im, np.ones((5, 5))))"),
    each("from scipy.ndimage import zoom; ax.imshow(zoom(im, 8))"),
    each("import PIL; ax.imshow(PIL.Image.fromarray(np.uint8(im * 200 + 128)).resize((64, 64)))"),
    each("ax.imshow(im[::-1], origin='lower')"),
    each("ax.pcolormesh(im); ax.invert_yaxis()"),
    each("sns.heatmap(im, ax=ax, center=0, cbar=False)"),
    each("ax.imshow(im); ax.contour(im, [0])", "2, 3") + "fig.delaxes(axes[1, 2])",
    "for i, im in enumerate([ims.mean(0), *ims]): plt.subplot(1, 5, i + 1).imshow(im)",
    "for im in ims: plt.matshow(im)",
    "for im in ims: plt.imshow(im); plt.show()",
    "plt.imshow(np.vstack(ims))",
    mosaic("np.pad(im / im.max(), 1, constant_values=np.nan)", 2),
    mosaic("np.pad(np.kron(im, np.ones((4, 4))), 1)", 4),
]

WRONG_COMPONENTS = [
    ("transposed", each("ax.imshow(im.T)")),
    ("transposed", "plt.imshow(np.vstack(ims).T)"),
    ("upside-down", each("ax.pcolormesh(im)")),
    ("mirrored-or-turned", "plt.imshow(np.rot90(np.vstack(ims)))"),
    ("washed-out", each("ax.imshow(im, vmin=0, vmax=16)")),
    ("washed-out", each("ax.imshow(im, vmin=0)")),
    ("signs-lost", each("ax.imshow(abs(im))")),
    ("signs-lost", each("ax.imshow(im**2)")),
    ("washed-out", each("ax.imshow(im.clip(0))")),
    ("missing-images", each("ax.imshow(im)", "1, 3")),
    ("missing-images", "for im in ims: plt.imshow(im)"),
    ("repeated-images", each("ax.imshow(ims[0])")),
    ("wrong-order", "plt.imshow(np.hstack(ims[::-1]))"),
    ("wrong-shape", "plt.imshow(ims.reshape(-1, 64))"),
    ("wrong-shape", each("ax.imshow(im.reshape(4, 16))")),
    ("other-data", each("ax.imshow(digits.images[i])")),
    ("other-data", "plt.imshow(np.random.default_rng(0).normal(size=(120, 120)))"),
    ("unrelated-plot", "plt.plot(ims.reshape(-1, 64).T)"),
    ("empty-plot", "plt.subplots(1, 2)"),
]

GRIDS = [
    ((None, None, None), THUMBNAILS.format("im")),
    (("upside-down", None, None), THUMBNAILS.format("im, origin='lower'")),
    ((None, None, None), each(BARE, "2, 10") + SPARES_OFF),
    ((None, None, None), each(BARE, "2, 10")),
    ((None, None, None), each(BARE, "2, 10", "T.flat") + SPARES_OFF),
    ((None, None, None), "for im in ims: plt.imshow(im); plt.axis('off'); plt.show()"),
    ((None, None, None), each("ax.imshow(im)", "2, 10, subplot_kw=dict(xticks=[], yticks=[])")),
    (
        (None, None, None),
        """
for i, im in enumerate(ims):
    plt.subplot(10, 10, i + 1).matshow(16 - im)
    plt.tick_params(length=0, labeltop=False, labelleft=False)
""",
    ),
    (
        (None, None, None),
        """
for start in (0, 10):
    plt.imshow(np.hstack(ims[start : start + 10])); plt.axis('off'); plt.show()
""",
    ),
    (
        (None, None, None),
        """
from mpl_toolkits.axes_grid1 import ImageGrid
for ax, im in zip(ImageGrid(plt.figure(), 111, (2, 10)), ims): ax.imshow(im); ax.axis('off')
""",
    ),
    (
        (None, None, None),
        """
for i, im in enumerate(ims): plt.imshow(im, extent=(i % 10, i % 10 + 1, -(i // 10), 1 - i // 10))
plt.axis((0, 10, -1, 1)); plt.axis('off')
""",
    ),
    ((None, None, None), mosaic()),
    ((None, None, None), mosaic("np.pad(im, 1)")),
    ((None, None, None), mosaic("np.pad(np.sqrt(im), (0, 3))")),
    ((None, None, None), mosaic("np.kron(im, np.ones((3, 3)))")),
    ((None, None, "axes-shown"), mosaic(finish="")),
    ((None, None, "axes-shown"), mosaic(finish="plt.xticks([])")),
    ((None, None, "axes-shown"), mosaic(finish="plt.gca().set(xticklabels=[], yticklabels=[])")),
    ((None, "not-ten-to-a-row", None), mosaic(columns=4)),
    ((None, "not-ten-to-a-row", None), mosaic(columns=12)),
    ((None, "not-ten-to-a-row", None), each(BARE, "2, 6")),
    (("transposed", None, None), mosaic("im.T")),
    (("upside-down", None, None), mosaic("im[::-1]")),
    (("mirrored-or-turned", None, None), mosaic("im[:, ::-1]")),
    (("washed-out", None, None), mosaic(finish="plt.axis('off'); plt.clim(0, 255)")),
    (("missing-images", None, None), "ims = ims[:10]" + mosaic()),
    (("repeated-images", None, None), "ims = ims[np.arange(20) % 10]" + each(BARE, "2, 10")),
    (("missing-images",) * 3, "plt.imshow(ims[0]); plt.axis('off')"),
    (("other-data",) * 3, "ims = digits.images[:12]" + mosaic()),
    (("other-data",) * 3, "ims = digits.images[:100]" + mosaic()),
    (("other-data",) * 3, "ims = digits.images" + mosaic()),
    (("empty-plot",) * 3, "plt.axis('off')"),
]


def components(seed):
    rows = np.random.default_rng(seed).choice(digits().data, 80, replace=False)
    return np.linalg.svd(rows - rows.mean(axis=0), full_matrices=False).Vh[:4]


def judge_components(code, seed):
    rows = components(seed)
    (cause,) = causes(draw(code, ims=rows.reshape(-1, 8, 8)), [pca.shows_eigendigits], rows)
    return cause


@pytest.mark.parametrize("code", RIGHT_COMPONENTS)
def test_right_eigendigits(code, seed):
    assert judge_components(code, seed) is None


@pytest.mark.parametrize(("cause", "code"), WRONG_COMPONENTS)
def test_wrong_eigendigits(cause, code, seed):
    assert judge_components(code, seed) == cause


@pytest.mark.parametrize(("expected", "code"), GRIDS)
def test_digit_grids(expected, code, seed):
    ims = np.random.default_rng(seed).choice(digits().images, 12, replace=False)
    assert causes(draw(code, ims=ims), GRID_RULES, ims) == expected


@pytest.mark.parametrize(
    ("code", "sign"),
    [
        ("plt.imshow(im, vmin=-1, vmax=1)", 1),
        ("plt.imshow(np.nan_to_num(im))", 1),
        ("plt.imshow(plt.cm.RdBu_r(im / 2 + 0.5))", 0),
        ("sns.heatmap(-im)", -1),
    ],
)
def test_a_tile_has_a_sign_and_may_have_blank_cells(code, sign):
    im = np.random.default_rng(0).uniform(-1, 1, size=(8, 8))
    im[[0, 4, 4], [0, 0, 7]] = np.nan
    (tile,) = expect.images(draw(code, im=im), im[None], "the image")
    assert tile.sign == sign


def test_the_steps_of_a_question_share_what_was_recognised():
    ims = digits().images[:3]
    drawing = draw(each(BARE, "1, 3"), ims=ims)
    assert pca.shows_digits(drawing, ims)[0] is pca.shows_digits(drawing, ims.copy())[0]
    assert causes(drawing, [pca.shows_digits], ims[::-1]) == ("wrong-order",)
