"""An embedding: points in the plane, drawn so that their classes can be told apart."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from jointlab.figures.drawing import NO_COLOR, Drawing, Floats, Ints
from jointlab.figures.rules import clouds, common
from jointlab.figures.rules.clouds import Match
from jointlab.verdict import WrongAnswer

LEAST_COLOR_GAP = 15  # on a scale from 0 for equal colours to 255 for black and white
MOST = 0.7  # the share of a class that must look the same

Looks = list[frozenset[Any]]  # for each of some points, its colours, or its edge colours or shapes
Alike = Callable[[Any, Any], bool]


def shows_points(drawing: Drawing, points: Floats, labels: Ints) -> None:
    _, fault = _read(drawing, points)
    if fault:
        raise fault


def classes_apart(drawing: Drawing, points: Floats, labels: Ints) -> None:
    matches, fault = _read(drawing, points)
    seen = np.any([match.seen for match in matches], axis=0)
    classes = [np.flatnonzero(seen & (labels == label)) for label in np.unique(labels)]
    classes = [members for members in classes if len(members)]
    if fault and len(classes) <= max(1, len(np.unique(labels)) / 2):
        raise fault
    cues = [
        ([[values[point] for point in members] for members in classes], alike)
        for values, alike in _cues(matches)
    ]
    if all(
        any(
            _sets_apart(looks[i], looks[j], alike)
            for looks, alike in cues
            for i, j in (pair, pair[::-1])
        )
        for pair in combinations(range(len(classes)), 2)
    ):
        return
    if any(all(members) and not _typical(members) for looks, _ in cues for members in looks):
        raise WrongAnswer(
            "not-by-class",
            "The points differ in colour, marker or text, but not according to `labels`.",
            "Take each point's look from its own entry in the argument `labels`, not from its "
            "position in the list or from another variable in the notebook.",
        )
    raise WrongAnswer(
        "classes-alike",
        "At least two classes look the same, or nearly so.",
        'Give each class a clearly different colour or marker, as `c=labels, cmap="tab10"` does.',
    )


def _read(drawing: Drawing, points: Floats) -> tuple[list[Match], WrongAnswer | None]:
    """Where the points are drawn, and any fault in how. Raises if they are not there at all."""
    panels = common.plots_in(drawing)
    found = [match for panel in panels for match in clouds.find(panel, points)]
    if whole := _whole_maps(found):
        if any(_together(group, "seen").all() for group in whole):
            return [match for group in whole for match in group], None
        return whole[0], WrongAnswer(
            "hidden-points",
            "Every point is drawn, but not all of them can be seen.",
            "Let Matplotlib choose the limits; for text, which does not move them, set them from "
            "`points`. Check that no class is white or has size 0.",
        )
    if swapped := clouds.complete(panels, points[:, ::-1]):
        return swapped, WrongAnswer(
            "axes-swapped",
            "The axes are swapped: column 1 runs across and column 0 up.",
            "Pass `points[:, 0]` first and `points[:, 1]` second.",
        )
    if clouds.complete(panels, points, lines=True):
        raise WrongAnswer(
            "points-joined",
            "The points are joined by lines, and have no markers.",
            'Use `scatter`, or give `plot` a format such as `"o"`.',
        )
    # A stray mark can meet a point by chance, but not several at once.
    if parts := [match for match in found if match.drawn.sum() >= max(3, len(match.looks) / 10)]:
        if _together(found, "drawn").all():
            raise WrongAnswer(
                "split-up",
                "The points are spread over separate plots, so they do not form one map.",
                "Make the figure before the loop over the classes, and show it after the loop.",
            )
        if any(match.drawn.sum() >= clouds.count_marks(match.panel) / 3 for match in parts):
            return parts, WrongAnswer(
                "missing-points",
                "Some of the points are not drawn.",
                "Draw every row of `points`. A loop over `np.unique(labels)` misses no class.",
            )
    if any(clouds.count_marks(panel) > len(points) for panel in panels):
        raise common.other_data("points")
    raise common.unrelated(
        "points", "Draw a mark for each row, with `points[:, 0]` across and `points[:, 1]` up."
    )


def _whole_maps(found: Sequence[Match]) -> list[list[Match]]:
    """The sets of matches that hold every point, on one panel or on panels with the same limits."""
    groups: dict[Hashable, list[Match]] = {}
    for match in found:
        panel = match.panel
        groups.setdefault((panel.figure, panel.x.limits, panel.y.limits), []).append(match)
    return [group for group in groups.values() if _together(group, "drawn").all()]


def _together(matches: Sequence[Match], field: str) -> Any:
    return np.any([getattr(match, field) for match in matches], axis=0)


def _cues(matches: Sequence[Match]) -> Iterator[tuple[Looks, Alike]]:
    """Each way in which the points may differ, and how to tell that two values look alike."""
    for match in matches:
        for field, alike in _FIELDS.items():
            yield [frozenset(getattr(look, field) for look in at) for at in match.looks], alike


def _typical(members: Looks) -> list[Any]:
    """The values that nearly all of a class's points have. A centre's mark may cover one."""
    counts = Counter(value for values in members for value in values)
    return [value for value, count in counts.items() if count >= MOST * len(members)]


def _sets_apart(members: Looks, others: Looks, alike: Alike) -> bool:
    """Whether one class has a typical value that hardly any point of the other seems to have."""
    return any(
        sum(any(alike(value, rival) for rival in rivals) for rivals in others)
        <= (1 - MOST) * len(others)
        for value in _typical(members)
    )


def _colors_alike(one: int, other: int) -> bool:
    if NO_COLOR in (one, other):
        return one == other
    red, green, blue = ((one >> shift & 255) - (other >> shift & 255) for shift in (16, 8, 0))
    # The weights are roughly how much a change in each is noticed.
    return (2 * red**2 + 4 * green**2 + 3 * blue**2) / 9 < LEAST_COLOR_GAP**2


_FIELDS: dict[str, Alike] = {
    "color": _colors_alike,
    "edge_color": _colors_alike,
    "shape": lambda one, other: bool(one == other),
}
