"""Finds a sequence of values in a plot, be it drawn as bars, a line, markers, stems or an area.

Every mark in a panel is pooled, so it does not matter how many calls drew the sequence, or what
else is drawn beside it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from jointlab.figures.drawing import Bools, Floats, Panel

TOLERANCE = 0.005  # of the largest value
EXACT = 1e-6  # the tolerance where marks are so many that some would fit by chance
CROWDED = 20  # marks for each value sought
SPARSE = 4  # among more marks than this for each, a part of the sequence could be chance
MOST_ANCHORS = 6  # places tried for one value
FLAT = 0.02  # a sequence that spans less of its axis than this cannot be read


@dataclass(frozen=True, eq=False)
class Marks:
    """Everything in a panel that could stand for a value at a place."""

    panel: Panel
    sideways: bool  # the values run along x
    places: Floats
    values: Floats
    seen: Bools


@dataclass(frozen=True, eq=False)
class Match:
    """Where a sequence was found. The arrays have an entry for each of its values."""

    panel: Panel
    sideways: bool
    places: Floats  # along the other axis; NaN for a value that is not drawn
    seen: Bools  # drawn, inside the limits, and on a scale at which it can be read

    @property
    def drawn(self) -> Bools:
        return ~np.isnan(self.places)

    @property
    def backwards(self) -> bool:
        places = self.places[self.drawn]
        return bool(places[-1] < places[0])


def marks_in(panels: Iterable[Panel]) -> list[Marks]:
    """The marks of each panel, read once upright and once sideways."""
    found = []
    for panel, sideways in product(panels, (False, True)):
        rows = np.vstack([np.empty((0, 3)), *_rows(panel, sideways)])
        rows = np.unique(rows[np.isfinite(rows).all(axis=1)], axis=0)
        _, place, counts = np.unique(rows[:, 0], return_inverse=True, return_counts=True)
        rows = rows[counts[place] <= CROWDED]  # a whole column of marks shows no one value
        if len(rows):
            found.append(Marks(panel, sideways, rows[:, 0], rows[:, 1], rows[:, 2] > 0))
    return found


def find(
    marks: Iterable[Marks], versions: Iterable[Floats], places: Floats | None = None
) -> list[Match]:
    """Where at least half of a sequence is drawn, the most complete match first.

    `versions` are the forms that it may take, such as fractions and percent. Its marks must be
    spaced like `places`, or evenly by default, from any start and in either direction.
    """
    with np.errstate(all="ignore"):
        tried = [_match(each, values, places) for values, each in product(versions, marks)]
    matches = [match for match in tried if match]
    return sorted(matches, key=lambda m: (-m.seen.sum(), -m.drawn.sum(), m.backwards))


def find_scaled(
    marks: Iterable[Marks], values: Floats, places: Floats | None = None
) -> list[Match]:
    """Where the whole of a sequence is drawn, multiplied by any positive number."""
    peak = values[abs(values).argmax()]
    matches = []
    for each in marks:
        scales = np.unique(each.values) / peak
        if len(scales) <= CROWDED * len(values):
            matches += find([each], [scale * values for scale in scales[scales > 0]], places)
    return [match for match in matches if match.drawn.all()]


def _rows(panel: Panel, sideways: bool) -> Iterator[Floats]:
    """(place, value, seen) for each mark."""
    order = slice(None, None, -1 if sideways else 1)
    for series in panel.series:
        yield np.column_stack([series.xy[:, order], series.seen])
    for bars in panel.bars:
        if bars.horizontal == sideways:
            yield np.column_stack([bars.centres, bars.tips, bars.seen])
            yield np.column_stack([bars.centres, bars.heights, bars.seen])  # if they are stacked
    for region in panel.regions:
        inside = panel.x.covers(region.outline[:, 0]) & panel.y.covers(region.outline[:, 1])
        yield np.column_stack([region.outline[:, order], inside])


def _match(marks: Marks, values: Floats, places: Floats | None) -> Match | None:
    places = np.arange(len(values), dtype=float) if places is None else places
    tolerance = TOLERANCE if len(marks.values) <= CROWDED * len(values) else EXACT
    level = abs(marks.values - values[:, None]) <= tolerance * abs(values).max()
    enough = min(len(values), max(3, (len(values) + 1) // 2))
    if level.any(axis=1).sum() < enough:
        return None
    near = level.any(axis=0)
    level, at, seen = level[:, near], marks.places[near], marks.seen[near]
    slack = 1e-3 * np.diff(np.unique(places)).min(initial=1)
    hits = max(
        (level & (abs(placed - places[:, None]) <= slack) for placed in _rulers(level, at, places)),
        key=lambda hits: (hits.any(axis=1).sum(), (hits & seen).any(axis=1).sum()),
        default=level & (len(values) == 1),
    )
    drawn = hits.any(axis=1)
    if drawn.sum() < (enough if len(marks.values) <= SPARSE * len(values) else len(values)):
        return None
    axis = marks.panel.x if marks.sideways else marks.panel.y
    squashed = np.ptp(axis.fraction(values)) < FLAT * np.ptp(values) / abs(values).max()
    found = np.where(drawn, at[hits.argmax(axis=1)], np.nan)
    return Match(marks.panel, marks.sideways, found, (hits & seen).any(axis=1) & ~squashed)


def _rulers(level: Bools, at: Floats, places: Floats) -> Iterator[Floats]:
    """Ways to read the marks' positions as `places`. Marks for two of the values fix each."""
    for i, j in pairwise(np.flatnonzero(level.any(axis=1))[:3]):
        anchors = (np.unique(at[level[each]])[:MOST_ANCHORS] for each in (i, j))
        for first, second in product(*anchors):
            if first != second:
                yield places[i] + (at - first) * (places[j] - places[i]) / (second - first)
