"""A grid of digits, a scree plot, eigen-digits and an embedding."""

import numpy as np

from jointlab.figures import expect
from jointlab.figures.drawing import Drawing, Floats, Ints
from jointlab.figures.expect import keys
from jointlab.figures.expect.clouds import Cloud
from jointlab.figures.expect.images import grid
from jointlab.figures.expect.sequences import Marks
from jointlab.figures.expect.tiles import Tile
from jointlab.verdict import WrongAnswer

PER_ROW = 10


def shows_digits(drawing: Drawing, images: Floats) -> list[Tile]:
    return expect.images(drawing, images, "`images`")


def _most_digits(drawing: Drawing, images: Floats) -> list[Tile]:
    """Fewer than half of them make no grid worth judging."""
    found = expect.roughly(shows_digits, drawing, images)
    return found if len(found) >= len(images) / 2 else shows_digits(drawing, images)


def ten_to_a_row(drawing: Drawing, images: Floats) -> None:
    shown = _most_digits(drawing, images)
    *full, last = np.bincount(grid(shown)[0])
    in_tens = all(count == PER_ROW for count in full) and last <= PER_ROW
    # Filled by column, a grid that is ten wide has no full row until it is full itself.
    ten_wide = len({tile.panel.figure for tile in shown}) == 1 and all(map(_has_room, shown))
    if len(shown) < PER_ROW or not (in_tens or ten_wide):
        advice = "Make one grid with `plt.subplots(rows, 10)`, with as many rows as they need."
        raise WrongAnswer("not-ten-to-a-row", "The images are not laid out ten to a row.", advice)


def _has_room(tile: Tile) -> bool:
    """Whether ten fit across its grid of panels, or across its mosaic with some gap between."""
    in_a_mosaic = any(abs(tile.whole[1] - PER_ROW * (8 + gap)) <= gap for gap in range(4))
    return tile.panel.grid[1] == PER_ROW if tile.whole[1] == 8 else in_a_mosaic


def without_axes(drawing: Drawing, images: Floats) -> None:
    if any(a.has_ticks or a.ticks for tile in _most_digits(drawing, images) for a in tile.axes):
        advice = 'Call `ax.axis("off")` on every panel. `plt.axis("off")` reaches only the latest.'
        raise WrongAnswer("axes-shown", "Some of the images have ticks or tick labels.", advice)


def shows_ratios(drawing: Drawing, ratios: Floats) -> list[Marks]:
    return expect.sequence(drawing, ratios, "`ratios`", shares=True)


def scree_labels(drawing: Drawing, ratios: Floats) -> None:
    found = expect.roughly(shows_ratios, drawing, ratios)
    expect.labels(found, r"component|\bpcs?\b|index|number", "varia|ratio|share|explain|percent|%")
    if all(map(_fractions_called_percent, found)):
        raise keys.untrue("An axis label", "the unit that is drawn: times 100 makes percentages")


def _fractions_called_percent(shown: Marks) -> bool:
    axis = shown.axes[1]
    is_fraction = 0 < shown.values.max() < 1 and "%" not in "".join(axis.tick_labels)
    return bool(is_fraction and keys.says(axis.label, "%|percent", r"\d ?%|log|fraction"))


def shows_eigendigits(drawing: Drawing, components: Floats) -> list[Tile]:
    return expect.images(drawing, components.reshape(-1, 8, 8), "`components`")


def eigendigit_titles(drawing: Drawing, components: Floats) -> None:
    found = expect.roughly(shows_eigendigits, drawing, components)
    if len({tile.panel for tile in found}) == len(found):  # a mosaic's title is about them all
        numberings = [[tile.index + start for tile in found] for start in (0, 1)]
        expect.titles(found, r"\b(pc|component|eigen-?(digit|vector))[ #]*\d", *numberings)


def shows_points(drawing: Drawing, points: Floats, labels: Ints) -> list[Cloud]:
    return expect.cloud(drawing, points, "`points`", keeps="layout")


def classes_apart(drawing: Drawing, points: Floats, labels: Ints) -> None:
    expect.classes(expect.roughly(shows_points, drawing, points, labels), labels)


def true_key(drawing: Drawing, points: Floats, labels: Ints) -> None:
    classes_apart(drawing, points, labels)
    expect.class_key(drawing, expect.roughly(shows_points, drawing, points, labels), labels)
