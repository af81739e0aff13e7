"""Sets of 8 × 8 images: a grid of digits, and principal components folded into images."""

from collections.abc import Sequence

import numpy as np

from jointlab.figures.drawing import Drawing, Floats, Ints
from jointlab.figures.rules import common, tiles
from jointlab.figures.rules.tiles import Tile
from jointlab.verdict import WrongAnswer

SHAPE = 8, 8
PER_ROW = 10
SPARE = 3  # images of other things, such as a mean, for each image asked for


def shows_digits(drawing: Drawing, images: Floats) -> None:
    _require_all(drawing, images, "images")


def shows_eigendigits(drawing: Drawing, components: Floats) -> None:
    _require_all(drawing, components.reshape(-1, *SHAPE), "components")


def ten_to_a_row(drawing: Drawing, images: Floats) -> None:
    shown = _first_of_each(_most_tiles(drawing, images))
    rows, _ = _grid(shown)
    *full, last = np.bincount(rows)
    in_tens = all(count == PER_ROW for count in full) and last <= PER_ROW
    # Filled by column, a grid that is ten wide has no full row until it is full itself.
    one_grid = len({tile.panel.figure for tile in shown}) == 1
    if len(shown) >= min(len(images), PER_ROW) and (
        in_tens or (one_grid and all(_room_in_row(tile) == PER_ROW for tile in shown))
    ):
        return
    raise WrongAnswer(
        "not-ten-to-a-row",
        "The images are not laid out ten to a row.",
        "Make one grid with `plt.subplots(rows, 10)`, with as many rows as the images need.",
    )


def without_axes(drawing: Drawing, images: Floats) -> None:
    panels = [tile.panel for tile in _most_tiles(drawing, images)]
    if any(axis.has_ticks or axis.ticks for panel in panels for axis in (panel.x, panel.y)):
        raise WrongAnswer(
            "axes-shown",
            "Some of the images have axis ticks or tick labels.",
            'Call `ax.axis("off")` on every panel. `plt.axis("off")` reaches only the current one.',
        )


def _tiles(drawing: Drawing, images: Floats, argument: str) -> list[Tile]:
    """Where the images are shown. Raises if the plot is of something else."""
    panels = common.plots_in(drawing)
    found = tiles.find(panels, images)
    count = tiles.count(panels, SHAPE, found)
    # A plot of other digits may happen to hold a few of these, and one of the whole data set all.
    by_chance = len(found) < min(count, len(images)) / 3 or count > (SPARE + 1) * len(images) + 1
    if found and not by_chance:
        return found
    if not found and tiles.is_misshapen(panels, images):
        raise WrongAnswer(
            "wrong-shape",
            "The right numbers are drawn, but they are not folded into 8 × 8 images.",
            "Give `imshow` one array of shape (8, 8) at a time.",
        )
    if images.min() < 0 and tiles.find(panels, abs(images)):
        raise WrongAnswer(
            "signs-lost",
            "The images show the size of each entry, but not its sign.",
            "Leave out `abs` or the square: which pixels have opposite signs is the whole pattern.",
        )
    if count:
        raise common.other_data(argument)
    raise common.unrelated(argument, "Draw each as an 8 × 8 image, for example with `imshow`.")


def _most_tiles(drawing: Drawing, images: Floats) -> list[Tile]:
    """Where the images are shown. Raises if they are too few to make a grid worth judging."""
    found = _tiles(drawing, images, "images")
    if len(_first_of_each(found)) < len(images) / 2:
        raise _incomplete(found, images, "images")
    return found


def _incomplete(found: Sequence[Tile], images: Floats, argument: str) -> WrongAnswer:
    if len({(tile.panel.figure, tile.centre) for tile in found}) >= len(images):
        return WrongAnswer(
            "repeated-images",
            f"Some of `{argument}` are drawn more than once, and others not at all.",
            "Check the index. Row `i` and column `j` of a grid hold number `i * columns + j`.",
        )
    return WrongAnswer(
        "missing-images",
        f"Not all of `{argument}` can be seen.",
        f"Make room for all `len({argument})` of them, rounding the number of rows up. Draw each "
        "with its own panel's `ax.imshow`: a second image in a panel covers the first.",
    )


def _require_all(drawing: Drawing, images: Floats, argument: str) -> None:
    found = _tiles(drawing, images, argument)
    showings = [[tile for tile in found if tile.index == index] for index in range(len(images))]
    if not all(showings):
        raise _incomplete(found, images, argument)
    for showing in showings:
        if fault := tiles.fault_in(showing):
            raise fault
    shown = _first_of_each([tile for tile in found if tile.turn == "upright"])
    rows, columns = _grid(shown)
    by_row, by_column = np.lexsort((columns, rows)), np.lexsort((rows, columns))
    if (np.diff(by_row) < 0).any() and (np.diff(by_column) < 0).any():
        raise WrongAnswer(
            "wrong-order",
            "The images are all there, but not in the order given.",
            "Put the first at the top left, and go on as you would read.",
        )


def _first_of_each(found: Sequence[Tile]) -> list[Tile]:
    """The first tile that shows each image, in the images' order."""
    first = {tile.index: tile for tile in reversed(found)}
    return [first[index] for index in sorted(first)]


def _grid(shown: Sequence[Tile]) -> tuple[Ints, Ints]:
    """The row and the column of each tile. A later figure continues the rows and the columns."""
    figures = np.array([tile.panel.figure for tile in shown])
    x, y = np.array([tile.centre for tile in shown]).T
    width, height = np.min([tile.size for tile in shown], axis=0)
    return _ranks(2 * figures - y, height / 2), _ranks(2 * figures + x, width / 2)


def _ranks(positions: Floats, gap: float) -> Ints:
    """Numbers the positions from the lowest, with one number for those less than `gap` apart."""
    order = np.argsort(positions)
    ranks = np.zeros(len(positions), dtype=np.int64)
    ranks[order[1:]] = np.cumsum(np.diff(positions[order]) > gap)
    return ranks


def _room_in_row(tile: Tile) -> int:
    """How many images fit across the grid of panels, or the mosaic, that a tile is in."""
    if tile.across == SHAPE[1]:
        return tile.panel.grid[1]
    # With gaps between its tiles, a mosaic's width is known only to within one gap.
    gaps = range(SHAPE[1] // 2)
    fits = any(abs(tile.across - PER_ROW * (SHAPE[1] + gap)) <= gap for gap in gaps)
    return PER_ROW if fits else 0
