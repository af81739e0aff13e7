"""Reads each histogram, bar chart, curve or filled area of a plot as heights over places.

Unlike `sequences`, it keeps apart what was drawn apart, since the heights are not known beforehand.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, product

import numpy as np

from jointlab.figures.drawing import NO_COLOR, Axis, Floats, Panel

LEAST_PLACES = 4  # fewer do not make a shape, and would fit by chance
MOST_PROFILES = 150  # read from one drawing: a plot with more shows none of them legibly
MOSTLY = 0.75  # of the heights must be inside the limits: one tall peak may be cut off
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


@dataclass(frozen=True, eq=False)
class Profile:
    panel: Panel
    places: Floats  # rising, and as the tick labels give them
    heights: Floats
    seen: bool  # it fits inside the axis limits
    color: int


@dataclass(frozen=True, eq=False)
class _Marks:
    places: Floats
    heights: Floats
    tops: Floats | None  # where they end along the other axis; None if colour shows the heights
    color: int = NO_COLOR


def profiles_in(panels: Iterable[Panel]) -> list[Profile]:
    """Every way to read the panels' contents, upright and sideways."""
    return list(islice(_profiles(panels), MOST_PROFILES))


def _profiles(panels: Iterable[Panel]) -> Iterator[Profile]:
    for panel, sideways in product(panels, (False, True)):
        along, up = (panel.y, panel.x) if sideways else (panel.x, panel.y)
        for marks in _marks(panel, sideways):
            if len(marks.places) < LEAST_PLACES or not np.isfinite(marks.heights).all():
                continue
            seen = _fits(marks, along, up)
            labelled = as_labelled(along, marks.places)
            for places in [marks.places] if labelled is marks.places else [marks.places, labelled]:
                distinct, _, highest = _extremes(places, marks.heights)
                if len(distinct) >= LEAST_PLACES:
                    yield Profile(panel, distinct, highest, seen, marks.color)


def as_labelled(axis: Axis, places: Floats) -> Floats:
    """What the tick labels call these places. Categories stand at 0, 1, 2 whatever their names."""
    named = [[float(word) for word in _NUMBER.findall(label)] for label in axis.tick_labels]
    if not named or not all(named) or axis.scale != "linear":
        return places
    order = np.argsort(axis.ticks)
    ticks = np.array(axis.ticks)[order]
    numbers = np.array([sum(each) / len(each) for each in named])[order]  # a range by its middle
    if np.allclose(numbers, abs(ticks)):
        return places
    nearest = ticks[abs(places[:, None] - ticks).argmin(axis=1)]
    return np.asarray(
        np.interp(np.where(abs(places - nearest) < 0.5, nearest, places), ticks, numbers)
    )


def _marks(panel: Panel, sideways: bool) -> Iterator[_Marks]:
    order = slice(None, None, -1 if sideways else 1)
    singles: dict[int, list[tuple[float, float, float]]] = defaultdict(list)

    def pool(color: int, place: float, height: float, top: float) -> None:
        """Marks drawn one at a time belong together by colour, or all of them."""
        for group in {color, NO_COLOR}:
            singles[group].append((place, height, top))

    for bars in panel.bars:
        if bars.horizontal != sideways or not len(bars.colors):
            continue
        heights, widths = abs(bars.heights), bars.stops - bars.starts
        if len(heights) == 1:
            pool(bars.colors[0], bars.centres[0], heights[0], bars.tips[0])
        yield _Marks(bars.centres, heights, bars.tips, bars.colors[0])
        if np.ptp(widths) > 1e-6 * widths.max():  # a density counts by area
            yield _Marks(bars.centres, heights * widths, bars.tips, bars.colors[0])
    for series in panel.series:
        places, heights = series.xy[:, order].T
        if len(places) == 1:
            pool(series.colors[0], places[0], heights[0], heights[0])
        yield _Marks(places, heights, heights, series.colors.max(initial=NO_COLOR))
    for line in panel.lines:
        if line.vertical != sideways:
            pool(line.color, line.position, line.span[1] - line.span[0], line.span[1])
    for color, group in singles.items():
        places, heights, tops = np.array(group).T
        yield _Marks(places, heights, tops, color)
    for region in panel.regions:
        places, lowest, highest = _extremes(*region.outline[:, order].T)
        yield _Marks(places, highest - lowest, highest, region.color)
    for image in panel.images:
        rows, places = (image.values.T, image.y) if sideways else (image.values, image.x)
        if len(rows) <= len(places):  # a heat map's distributions run along its longer side
            yield from (_Marks(places, np.nan_to_num(row), None) for row in rows)


def _extremes(places: Floats, values: Floats) -> tuple[Floats, Floats, Floats]:
    """Each distinct place, with the lowest and the highest value there."""
    order = np.argsort(places)
    distinct, starts = np.unique(places[order], return_index=True)
    lowest, highest = (each.reduceat(values[order], starts) for each in (np.minimum, np.maximum))
    return distinct, lowest, highest


def _fits(marks: _Marks, along: Axis, up: Axis) -> bool:
    """Whether nearly all of its bulk is in view. A bar at the limit is half in view."""
    weights = abs(marks.heights)
    inside = (marks.places > along.low - 0.51) & (marks.places < along.high + 0.51)
    if weights[inside].sum() < 0.85 * weights.sum():
        return False
    if marks.tops is None or not weights.any():
        return True
    return bool(up.covers(marks.tops[weights > 0.02 * weights.max()]).mean() >= MOSTLY)
