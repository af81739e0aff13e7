"""One pixel's correlations with all the others, folded into an 8 × 8 image."""

from dataclasses import replace

import numpy as np

from jointlab.figures.drawing import Drawing, Floats, Image, Panel, Series
from jointlab.figures.rules import common, tiles
from jointlab.figures.rules.images import SHAPE
from jointlab.figures.rules.tiles import Tile
from jointlab.verdict import WrongAnswer


def shows_correlations(drawing: Drawing, correlation: Floats, pixel: int) -> None:
    found = _tiles(drawing, correlation, pixel)
    if fault := tiles.fault_in(found):
        raise fault
    if all(tile.sign < 0 for tile in found):
        raise WrongAnswer(
            "signs-reversed",
            "The map is high where the correlation is low.",
            "Draw the correlations as they are. To reverse the colours, add `_r` to the name of "
            "the colour map.",
        )


def has_a_key(drawing: Drawing, correlation: Floats, pixel: int) -> None:
    """A colour bar, or the values written in the cells."""
    with_a_bar = {panel.figure for panel in drawing.panels if panel.is_colorbar}
    if not any(
        tile.panel.figure in with_a_bar or len(tile.panel.texts) > tile.values.size / 2
        for tile in _tiles(drawing, correlation, pixel)
    ):
        raise WrongAnswer(
            "no-colour-bar",
            "Nothing says which colour stands for which correlation.",
            "Call `plt.colorbar()` after drawing the image, and before `plt.show()`.",
        )


def _tiles(drawing: Drawing, correlation: Floats, pixel: int) -> list[Tile]:
    """Where the pixel's map is shown, in any orientation. Raises if it is not there."""
    panels = [_with_lattices(panel) for panel in common.plots_in(drawing)]
    maps = correlation.reshape(-1, *SHAPE)
    wanted = maps[[pixel]]
    wanted.flat[pixel] = np.nan  # always 1, so it may be blanked or singled out
    if found := tiles.find(panels, wanted):
        return found
    if tiles.find(panels, abs(wanted)):
        raise WrongAnswer(
            "signs-lost",
            "The map shows the size of each correlation, but not its sign.",
            "Leave out `abs` or the square: ink here can make ink there less likely.",
        )
    if any(_has_image(panel, correlation.shape) for panel in panels):
        raise WrongAnswer(
            "whole-matrix",
            "The plot shows the whole 64 × 64 matrix.",
            "Take the one row that belongs to `pixel`, and fold it into 8 × 8.",
        )
    if tiles.is_misshapen(panels, wanted):
        raise WrongAnswer(
            "wrong-shape",
            "The right numbers are drawn, but they are not folded into an 8 × 8 image.",
            "Give `imshow` an array of shape (8, 8).",
        )
    if not tiles.count(panels, SHAPE):
        raise common.unrelated("correlation", "Draw an 8 × 8 image, for example with `imshow`.")
    if tiles.find(panels, maps):
        raise WrongAnswer(
            "wrong-pixel",
            "The map belongs to another pixel than `pixel`.",
            "Pixels are numbered from 0, so `pixel` is the index of its row as it stands.",
        )
    raise common.other_data("correlation")


def _with_lattices(panel: Panel) -> Panel:
    """Colour-mapped markers that stand in 8 rows and 8 columns make an image too."""
    lattices = [image for series in panel.series if (image := _as_image(panel, series))]
    return replace(panel, images=(*panel.images, *lattices))


def _as_image(panel: Panel, series: Series) -> Image | None:
    shown = series.seen & np.isfinite(series.values)
    x, y, values = series.x[shown], series.y[shown], series.values[shown]
    _, lefts, columns = np.unique(panel.x.fraction(x), return_index=True, return_inverse=True)
    _, tops, rows = np.unique(-panel.y.fraction(y), return_index=True, return_inverse=True)
    if (len(tops), len(lefts)) != SHAPE:
        return None
    cells = np.full(SHAPE, np.nan)
    cells[rows, columns] = values
    (left, right), (bottom, top) = panel.x.limits, panel.y.limits
    limits, swatches = (values.min(), values.max()), np.column_stack([values, series.colors[shown]])
    return Image(cells, x[lefts], y[tops], (left, bottom, right, top), limits, swatches)


def _has_image(panel: Panel, shape: tuple[int, ...]) -> bool:
    return any(image.values.shape == shape for image in panel.images)
