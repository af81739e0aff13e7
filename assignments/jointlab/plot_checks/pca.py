"""A grid of digits, a scree plot, eigen-digits and an embedding."""

import numpy as np

from jointlab.figures import expect
from jointlab.figures.drawing import Drawing, Floats, Ints
from jointlab.figures.expect import keys
from jointlab.figures.expect.clouds import Cloud
from jointlab.figures.expect.images import Tile, grid
from jointlab.figures.expect.profiles import Profile
from jointlab.verdict import WrongAnswer

PER_ROW = 10


def shows_digits(drawing: Drawing, images: Floats) -> list[Tile]:
    return expect.images(drawing, images, "`images`")


def _most_digits(drawing: Drawing, images: Floats) -> list[Tile]:
    """Fewer than half of them make no grid worth judging."""
    found = expect.roughly(shows_digits, drawing, images)
    return found if len(found) >= len(images) / 2 else shows_digits(drawing, images)


def ten_to_a_row(drawing: Drawing, images: Floats) -> None:
    """A grid with room for ten to a row may be filled by column. A figure each will do too."""
    found = _most_digits(drawing, images)
    counts, figures = np.bincount(grid(found)[0]), {tile.panel.figure for tile in found}
    in_tens = counts.max() == PER_ROW and (counts[:-1] == PER_ROW).all()
    width, lefts = found[0].whole[1], np.unique([tile.corner[1] for tile in found])
    room = found[0].panel.grid[1] * round(width / np.diff(lefts).min(initial=width))
    if not (in_tens or len(figures) == len(found) or (len(figures) == 1 and room == PER_ROW)):
        advice = "Make a grid with `plt.subplots(rows, 10)`, and fill it row by row."
        raise WrongAnswer("not-ten-to-a-row", "The images are not laid out ten to a row.", advice)


def without_axes(drawing: Drawing, images: Floats) -> None:
    if any(a.has_ticks or a.ticks for tile in _most_digits(drawing, images) for a in tile.axes):
        advice = 'Call `ax.axis("off")` on every panel. `plt.axis("off")` reaches only the latest.'
        raise WrongAnswer("axes-shown", "Some of the images have ticks or tick labels.", advice)


def shows_ratios(drawing: Drawing, ratios: Floats) -> list[Profile]:
    return expect.sequence(drawing, ratios, "`ratios`")


def scree_labels(drawing: Drawing, ratios: Floats) -> None:
    found = expect.roughly(shows_ratios, drawing, ratios)
    expect.labels(found, r"component|\bpcs?\b|index|number", "varia|ratio|share|explain|percent|%")
    axes = [each.axes[1] for each in found]
    as_percent = all(keys.says(a.label, "%|percent", r"\d ?%|log|fraction") for a in axes)
    are_fractions = all(0 < each.tops.max() < 1 for each in found)
    if as_percent and are_fractions and not any("%" in "".join(a.tick_labels) for a in axes):
        raise keys.untrue("An axis label", "the unit that is drawn: times 100 makes percentages")


def shows_eigendigits(drawing: Drawing, components: Floats) -> list[Tile]:
    return expect.images(drawing, components.reshape(-1, 8, 8), "`components`")


def eigendigit_titles(drawing: Drawing, components: Floats) -> None:
    found = expect.roughly(shows_eigendigits, drawing, components)
    if len({tile.panel for tile in found}) == len(found):  # a mosaic's title is about them all
        numberings = [[tile.index + start for tile in found] for start in (0, 1)]
        expect.titles(found, r"\b(pc|component|eigen-?(digit|vector))[ #]*\d", *numberings)


def shows_points(drawing: Drawing, points: Floats, labels: Ints) -> list[Cloud]:
    return expect.cloud(drawing, points, "`points`", keeps="layout")


def classes_apart(drawing: Drawing, points: Floats, labels: Ints) -> list[Cloud]:
    return expect.classes(expect.roughly(shows_points, drawing, points, labels), labels)


def true_key(drawing: Drawing, points: Floats, labels: Ints) -> None:
    expect.class_key(drawing, classes_apart(drawing, points, labels), labels)
