"""Small images, each the right way up and legible, in the order given."""

from collections.abc import Iterable, Sequence

import numpy as np

from jointlab.figures.drawing import Drawing, Floats, Ints
from jointlab.figures.expect import tiles, verdicts
from jointlab.figures.expect.tiles import TRANSPOSED, UPRIGHT, UPSIDE_DOWN, Tile
from jointlab.figures.expect.verdicts import Flawed, Slip

SPARE = 3  # images of other things, such as a mean, for each image asked for

SIGNS_LOST = Slip(
    np.abs,
    "signs-lost",
    "The plot shows the size of each entry, but not its sign.",
    "Leave out `abs` or the square: which entries have opposite signs is part of the pattern.",
)


def images(
    drawing: Drawing, wanted: Floats, name: str, *, signed: bool = False, slips: Iterable[Slip] = ()
) -> list[Tile]:
    """A tile for each of the (n, rows, columns) images, in any colours. NaN cells are ignored.

    They may run along the rows of a grid or down its columns. Unless `signed`, negatives count too.
    """
    panels, shape = drawing.plots, wanted.shape[1:]
    found = verdicts.search(lambda each: tiles.find(panels, each), wanted, [SIGNS_LOST, *slips])
    count = tiles.count(panels, shape, found)
    # A plot of other images may happen to hold a few of these, and one of a whole data set all.
    by_chance = len(found) < min(count, len(wanted)) / 3 or count > (SPARE + 1) * len(wanted) + 1
    if not found or (by_chance and len(wanted) > 1):
        how = f"Give `imshow` an array of shape {shape} for each image."
        if not found and tiles.is_misshapen(panels, wanted):
            raise verdicts.Absent("wrong-shape", "The right numbers are folded wrongly.", how)
        raise verdicts.absent(drawing, *verdicts.not_shown(name, how, count > 0))
    ranked = sorted(found, key=lambda t: (t.turn != UPRIGHT, not t.is_legible, t.sign < 0))
    best = sorted({tile.index: tile for tile in ranked[::-1]}.values(), key=lambda tile: tile.index)
    if len(best) < len(wanted) <= len({(tile.panel.figure, *tile.place) for tile in found}):
        problem = f"Some of {name} are drawn more than once, and others not at all."
        advice = "Check the index. Row `i` and column `j` of a grid hold number `i * columns + j`."
        raise Flawed(best, "repeated-images", problem, advice)
    if len(best) < len(wanted):
        advice = "Make room for all, rounding the number of rows up, and give each its own panel."
        raise Flawed(best, "missing-images", f"Not all of {name} can be seen.", advice)
    if hint := _flaw(best, signed):
        raise Flawed(best, *hint)
    return best


def _flaw(shown: list[Tile], signed: bool) -> tuple[str, str, str] | None:
    turns, (rows, columns) = {tile.turn for tile in shown}, grid(shown)
    if TRANSPOSED in turns:
        advice = 'Leave out any `.T` or `order="F"`. The pixels are listed row by row.'
        return "transposed", "An image is transposed: its rows are drawn as columns.", advice
    if UPSIDE_DOWN in turns:
        advice = 'Leave out `origin="lower"`; after `pcolormesh`, call `ax.invert_yaxis()` once.'
        return "upside-down", "An image is upside down: row 0 belongs at the top.", advice
    if turns != {UPRIGHT}:
        advice = "Row 0 belongs at the top and column 0 at the left, as `imshow` draws them."
        return "mirrored-or-turned", "An image is mirrored or turned.", advice
    if not all(tile.is_legible for tile in shown):
        advice = "Do not clip it, and let `vmin` and `vmax` span its values, or leave them out."
        return "washed-out", "In an image, values that differ get much the same colour.", advice
    if signed and any(tile.sign < 0 for tile in shown):
        advice = "To reverse the colours, add `_r` to the name of the colour map."
        return "signs-reversed", "An image is high where its values are low.", advice
    if all((np.diff(np.lexsort(by)) < 0).any() for by in ((columns, rows), (rows, columns))):
        advice = "Put the first at the top left, and go on as you would read."
        return "wrong-order", "The images are all there, but not in the order given.", advice
    return None


def grid(shown: Sequence[Tile]) -> tuple[Ints, Ints]:
    """The row and the column of each tile. A later figure continues the rows and the columns."""
    figures = np.array([tile.panel.figure for tile in shown])
    x, y, widths, heights = np.transpose([tile.place for tile in shown])
    return _ranks(2 * figures - y, heights.min() / 2), _ranks(2 * figures + x, widths.min() / 2)


def _ranks(positions: Floats, gap: float) -> Ints:
    """Numbers the positions from the lowest, with one number for those less than `gap` apart."""
    order = np.argsort(positions)
    ranks = np.zeros(len(positions), dtype=np.int64)
    ranks[order[1:]] = np.cumsum(np.diff(positions[order]) > gap)
    return ranks
