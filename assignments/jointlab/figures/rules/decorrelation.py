"""Two clouds of points side by side, each in its true shape."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from jointlab.figures.drawing import Drawing, Floats, Panel
from jointlab.figures.rules import clouds, common
from jointlab.figures.rules.clouds import Match
from jointlab.verdict import WrongAnswer

# Where one cloud is drawn in full, and any fault in how.
Reading = tuple[list[Match], WrongAnswer | None]


def shows_both(drawing: Drawing, before: Floats, after: Floats) -> None:
    for _, fault in _read_both(drawing, before, after):
        if fault:
            raise fault


def side_by_side(drawing: Drawing, before: Floats, after: Floats) -> None:
    firsts, seconds = (_panels(reading) for reading in _read_both(drawing, before, after))
    pairs = list(product(firsts, seconds))
    if any(_is_left_of(first, second) for first, second in pairs):
        return
    if any(_is_left_of(second, first) for first, second in pairs):
        raise WrongAnswer(
            "clouds-swapped",
            "`after` is on the left, and `before` on the right.",
            "Draw `before` in the first panel.",
        )
    raise WrongAnswer(
        "not-side-by-side",
        "The two clouds are not in panels next to each other.",
        "`fig, (left, right) = plt.subplots(1, 2)` makes one figure with a panel for each.",
    )


def equal_scales(drawing: Drawing, before: Floats, after: Floats) -> None:
    readings = zip(("before", "after"), _read_both(drawing, before, after), strict=True)
    unequal = [f"`{name}`" for name, found in readings if not any(map(_is_true, _panels(found)))]
    if unequal:
        raise WrongAnswer(
            "unequal-scales",
            f"For {' and '.join(unequal)}, one unit is not as long across as it is up.",
            'Call `ax.set_aspect("equal")` on each panel, and keep the axes linear. Equal limits '
            'are not enough, and `plt.axis("equal")` reaches only the latest panel.',
        )


def _panels(reading: Reading) -> list[Panel]:
    return [match.panel for match in reading[0]]


def _is_true(panel: Panel) -> bool:
    return panel.equal_aspect and panel.x.scale == panel.y.scale == "linear"


def _is_left_of(one: Panel, other: Panel) -> bool:
    (_, bottom, right, top), (other_left, other_bottom, other_right, other_top) = one.box, other.box
    level = bottom < other_top and other_bottom < top
    return one.figure == other.figure and level and right < (other_left + other_right) / 2


def _read_both(drawing: Drawing, before: Floats, after: Floats) -> tuple[Reading, Reading]:
    """Raises unless both clouds are there in some form, so nothing else earns side marks."""
    panels = common.plots_in(drawing)
    first, second = _read(panels, before, "before"), _read(panels, after, "after")
    if first and second:
        return first, second
    name = "after" if first else "before"
    if first or second:
        raise WrongAnswer(
            "missing-cloud",
            f"One cloud is drawn, but not the whole of `{name}`.",
            f"Draw every row of the argument `{name}`, as it is given, in a panel of its own.",
        )
    if any(clouds.count_marks(panel) > len(before) for panel in panels):
        raise common.other_data(name)
    raise common.unrelated(
        name, "Draw a mark for each row, with `before[:, 0]` across and `before[:, 1]` up."
    )


def _read(panels: Sequence[Panel], points: Floats, name: str) -> Reading | None:
    if found := clouds.complete(panels, points):
        undistorted = [match for match in found if _keeps_shape(match)]
        if visible := [match for match in undistorted if match.seen.all()]:
            return visible, None
        if undistorted:
            return undistorted, WrongAnswer(
                "hidden-points",
                f"Every point of `{name}` is drawn, but not all of them can be seen.",
                "Let Matplotlib choose the limits, or work them out from both arguments.",
            )
        return found, WrongAnswer(
            "cloud-distorted",
            f"`{name}` is stretched or mirrored before it is drawn, which changes its shape.",
            "Draw its numbers as they are given.",
        )
    if swapped := clouds.complete(panels, points[:, ::-1]):
        return swapped, WrongAnswer(
            "axes-swapped",
            f"The axes of `{name}` are swapped: column 1 runs across and column 0 up.",
            f"Pass `{name}[:, 0]` first and `{name}[:, 1]` second.",
        )
    if joined := clouds.complete(panels, points, lines=True):
        return joined, WrongAnswer(
            "points-joined",
            f"The points of `{name}` are joined by lines, and have no markers.",
            'Use `scatter`, or give `plot` a format such as `"o"`.',
        )
    return None


def _keeps_shape(match: Match) -> bool:
    across, up = match.stretch
    return across > 0 and bool(np.isclose(across, up, rtol=0.05))
