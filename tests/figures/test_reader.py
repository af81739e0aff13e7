"""The reader describes the same ink in the same way, whichever call drew it."""

import pickle

import corner
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import seaborn as sns
from matplotlib.patches import Ellipse, Polygon, Rectangle
from matplotlib.path import Path

from jointlab.figures.capture import read_plot
from jointlab.figures.drawing import Drawing

SAMPLES = np.random.default_rng(0).normal(size=(300, 2))
DATA = SAMPLES[:, 0]
COUNTS, EDGES = np.histogram(DATA, 8)
GRID = np.arange(12.0).reshape(3, 4)


def read(draw):
    """What `draw` shows, after the trip that it makes from the worker to the grader."""
    return Drawing.from_plain(read_plot(draw, ()).to_plain())


def panel_of(draw):
    (panel,) = read(draw).plots
    return panel


@pytest.mark.parametrize(
    ("horizontal", "draw"),
    [
        (False, lambda: plt.hist(DATA, 8)),
        (False, lambda: plt.hist(DATA, 8, log=True)),
        (False, lambda: plt.hist(DATA, 8, histtype="step")),
        (False, lambda: plt.hist(DATA, 8, histtype="stepfilled")),
        (False, lambda: plt.stairs(COUNTS, EDGES)),
        (False, lambda: plt.stairs(COUNTS, EDGES, fill=True)),
        (False, lambda: plt.step(EDGES, [*COUNTS, COUNTS[-1]], where="post")),
        (False, lambda: sns.histplot(DATA, bins=8)),
        (False, lambda: sns.histplot(DATA, bins=8, element="step")),
        (False, lambda: sns.histplot(DATA, bins=8, element="step", fill=False)),
        (True, lambda: plt.hist(DATA, 8, orientation="horizontal")),
        (True, lambda: plt.hist(DATA, 8, orientation="horizontal", histtype="step")),
        (True, lambda: sns.histplot(y=DATA, bins=8, element="step")),
    ],
)
def test_every_histogram_is_bars(horizontal, draw):
    (bars,) = panel_of(draw).bars
    assert bars.horizontal == horizontal
    assert bars.heights == pytest.approx(COUNTS)
    assert bars.starts == pytest.approx(EDGES[:-1])
    assert bars.seen.all()


@pytest.mark.parametrize(
    "draw",
    [
        lambda: plt.axvline(0.25),
        lambda: plt.vlines([0.25], 0, 1),
        lambda: plt.plot([0.25, 0.25], [0, 1]),
    ],
)
def test_reference_lines(draw):
    (line,) = panel_of(draw).lines
    assert line.vertical
    assert line.position == pytest.approx(0.25)


@pytest.mark.parametrize(
    "draw",
    [
        lambda: plt.fill_between([0.2, 0.4, 0.6], [1, 1, 1]),
        lambda: plt.fill_between([0, 0.2, 0.6, 1], 1, where=[False, True, True, False]),
        lambda: plt.fill([0.2, 0.6, 0.6, 0.2], [0, 0, 1, 1]),
        lambda: plt.axvspan(0.2, 0.6),
        lambda: plt.axvspan(0.2, 0.6, fill=False, hatch="x"),
        lambda: plt.fill_between([0.2, 0.6], 1, facecolor="none", hatch="/", linewidth=0),
        lambda: plt.gca().add_patch(Rectangle((0.2, 0), 0.4, 1)),
        lambda: plt.gca().add_patch(Polygon([(0.2, 0), (0.6, 0), (0.6, 1), (0.2, 1)])),
    ],
)
def test_shaded_regions(draw):
    (region,) = panel_of(draw).regions
    assert region.filled
    inside = Path(region.outline).contains_points([[0.1, 0.5], [0.3, 0.5], [0.7, 0.5]])
    assert inside.tolist() == [False, True, False]


@pytest.mark.parametrize(
    ("draw", "seen"),
    [
        (lambda: plt.imshow(GRID), GRID),
        (lambda: plt.matshow(GRID), GRID),
        (lambda: plt.imshow(GRID, origin="lower"), GRID[::-1]),
        (lambda: plt.imshow(GRID, extent=(4, 0, 0, 3)), GRID),
        (lambda: (plt.imshow(GRID), plt.gca().invert_xaxis()), GRID[:, ::-1]),
        (lambda: (plt.imshow(GRID), plt.xlim(-0.5, 1.5)), GRID[:, :2]),
        (lambda: (plt.imshow(-GRID), plt.imshow(GRID)), GRID),
        (lambda: plt.pcolormesh(GRID), GRID[::-1]),
        (lambda: plt.pcolormesh(GRID, shading="gouraud"), GRID[::-1]),
        (lambda: plt.pcolormesh(*np.mgrid[:3, :4], GRID), GRID.T[::-1]),
        (lambda: plt.pcolor(GRID), GRID[::-1]),
        (lambda: sns.heatmap(GRID, mask=GRID == 5), np.where(GRID == 5, np.nan, GRID)),
        (lambda: plt.hist2d(*SAMPLES.T, bins=4), np.histogram2d(*SAMPLES.T, 4)[0].T[::-1]),
    ],
)
def test_images_are_as_seen_on_screen(draw, seen):
    (image,) = panel_of(draw).images
    np.testing.assert_array_equal(image.values, seen)


def test_image_cells_know_their_coordinates():
    (image,) = panel_of(lambda: plt.imshow(GRID, origin="lower", extent=(0, 8, 10, 13))).images
    assert image.x.tolist() == [1, 3, 5, 7]
    assert image.y.tolist() == [12.5, 11.5, 10.5]


@pytest.mark.parametrize("call", [plt.contour, plt.contourf])
def test_contours_lie_on_their_levels(call):
    x, y = np.mgrid[-3:3:80j, -3:3:80j]
    contour = panel_of(lambda: call(x, y, np.hypot(x, y), levels=[1, 2])).contours[0]
    radii = np.hypot(*np.vstack(contour.paths).T)
    assert (radii.min(), radii.max()) == pytest.approx((contour.level, contour.upper), abs=0.01)


def test_an_ellipse_is_a_contour():
    panel = panel_of(lambda: plt.gca().add_patch(Ellipse((0.5, 0.5), 0.8, 0.2, angle=90)))
    assert np.ptp(panel.contours[0].paths[0], axis=0) == pytest.approx([0.2, 0.8])


def test_hexbin_cells_carry_their_counts():
    (cells,) = panel_of(lambda: plt.hexbin(*SAMPLES.T, gridsize=6)).series
    assert cells.values.sum() == len(SAMPLES)
    assert np.average(cells.x, weights=cells.values) == pytest.approx(DATA.mean(), abs=0.1)


def test_corner_plot():
    drawing = read(lambda: corner.corner(SAMPLES, bins=8, quantiles=[0.5], labels=["a", "b"]))
    first, joint, _ = drawing.plots
    assert first.bars[0].heights == pytest.approx(COUNTS)
    assert first.lines[0].position == pytest.approx(np.median(DATA))
    assert (first.x.label, joint.x.label, joint.y.label) == ("a", "a", "b")
    assert joint.contours
    np.testing.assert_array_equal(joint.series[0].xy, SAMPLES)


def test_seaborn_grids():
    joint, top, side = read(lambda: sns.jointplot(x=DATA, y=SAMPLES[:, 1])).plots
    assert (len(joint.series), top.bars[0].horizontal, side.bars[0].horizontal) == (1, False, True)
    pairs = read(lambda: sns.pairplot(pd.DataFrame(SAMPLES), corner=True)).plots
    assert sorted((len(p.series), len(p.bars)) for p in pairs) == [(0, 1), (0, 1), (1, 0)]
    assert panel_of(lambda: sns.kdeplot(x=DATA, y=SAMPLES[:, 1], gridsize=20)).contours


@pytest.mark.parametrize(
    ("finish", "equal"),
    [
        (lambda: None, False),
        (lambda: plt.axis("equal"), True),
        (lambda: plt.gca().set_aspect(1), True),
        (lambda: (plt.axis((-4, 4, -4, 4)), plt.gca().set_box_aspect(1)), True),
    ],
)
def test_equal_aspect(finish, equal):
    assert panel_of(lambda: (plt.plot([0, 3], [0, 1]), finish())).equal_aspect == equal


@pytest.mark.parametrize(
    "draw",
    [
        lambda: plt.plot(DATA, visible=False),
        lambda: plt.plot(DATA, alpha=0),
        lambda: plt.plot(DATA, linestyle=""),
        lambda: plt.plot(DATA, color="white"),
        lambda: plt.scatter(*SAMPLES.T, s=0),
        lambda: plt.scatter(*SAMPLES.T, marker=""),
        lambda: (plt.scatter(*SAMPLES.T), plt.xlim(50, 60)),
        lambda: (plt.plot(DATA), plt.gcf().add_subplot()),
        lambda: plt.bar([1, 2], [3, 4], color="none"),
        lambda: plt.imshow(GRID, alpha=0),
        lambda: plt.axes(projection="3d").plot_surface(*np.mgrid[:3, :4], GRID),
    ],
)
def test_what_cannot_be_seen_is_left_out(draw):
    drawing = read(draw)
    assert drawing.panels
    assert not drawing.plots


@pytest.mark.parametrize("under", [plt.imshow, plt.contourf, lambda _: plt.hexbin(*SAMPLES.T)])
def test_white_shows_on_a_heat_map(under):
    def draw():
        under(GRID)
        plt.gca().add_patch(Rectangle((0, 0), 1, 1, fill=False, edgecolor="white"))
        plt.axvline(1, color="white")

    panel = panel_of(draw)
    assert (len(panel.regions), len(panel.lines)) == (1, 1)


@pytest.mark.parametrize(
    "under",
    [
        lambda: plt.hist(DATA, histtype="stepfilled"),
        lambda: sns.kdeplot(DATA, fill=True),
        lambda: plt.scatter(*np.tile(SAMPLES, (4, 1)).T),
    ],
)
def test_a_white_line_shows_on_an_area(under):
    assert len(panel_of(lambda: (under(), plt.axvline(0, color="white"))).lines) == 1


def test_uneven_cells_of_pcolorfast():
    (image,) = panel_of(lambda: plt.gca().pcolorfast([0, 2, 4, 6, 20], [0, 1, 2, 4], GRID)).images
    assert image.x.tolist() == [1, 3, 5, 13]
    np.testing.assert_array_equal(image.values, GRID[::-1])


def in_a_style_without_ticks():
    with plt.rc_context({"xtick.major.size": 0, "xtick.labelbottom": False}):
        plt.plot(DATA)


@pytest.mark.parametrize(
    ("draw", "marks", "labels"),
    [
        (lambda: plt.plot(DATA), True, True),
        (lambda: plt.polar(abs(DATA)), False, True),
        (lambda: (plt.plot(DATA), plt.tick_params(length=0)), False, True),
        (lambda: (plt.plot(DATA), plt.tick_params(labelbottom=False)), True, False),
        (lambda: (plt.plot(DATA), plt.tick_params(colors="none")), False, False),
        (lambda: (plt.plot(DATA), plt.setp(plt.xticks()[1], visible=False)), True, False),
        (lambda: (plt.plot(DATA), plt.xticks(), plt.tick_params(length=0)), False, True),
        (in_a_style_without_ticks, False, False),
    ],
)
def test_ticks(draw, marks, labels):
    axis = panel_of(draw).x
    assert (axis.has_ticks, bool(axis.tick_labels)) == (marks, labels)


def test_colour_bars_and_twins_are_known():
    def draw():
        plt.colorbar(plt.imshow(GRID, aspect="auto"), label="value")
        plt.xlabel("shared")
        plt.twinx().plot([0, 1])

    image, bar, twin = read(draw).panels
    assert (image.overlies(twin), image.overlies(bar), bar.is_colorbar) == (True, False, True)
    assert (twin.x.label, twin.y.label) == ("shared", "")


def test_a_fine_mesh_with_many_contours_stays_small():
    def draw():
        x, y = np.mgrid[-3:3:500j, -3:3:500j]
        plt.pcolormesh(x, y, np.hypot(x, y))
        plt.contourf(x, y, np.hypot(x, y), levels=50)

    assert len(pickle.dumps(read_plot(draw, ()).to_plain())) < 5e6
