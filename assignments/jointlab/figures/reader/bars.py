"""Reads bars, and the bins of a histogram that is drawn as one outline."""

from collections.abc import Iterator

import numpy as np
from matplotlib.container import BarContainer
from matplotlib.patches import Rectangle

from jointlab.figures.drawing import NO_COLOR, Bars, Bools, Floats, Region
from jointlab.figures.reader.view import View, are_opaque, cycled, either, floats

MOST_BARS = 2000  # comparing more, each with each, would be slow


def read_bars(groups: list[BarContainer], view: View) -> Iterator[Bars | Region]:
    """All the bars of a panel, together because one set can hide another."""
    members = [
        (number, bar)
        for number, group in enumerate(groups)
        for bar in group.patches
        if bar.get_visible() and bar.axes is not None
    ]
    if not members:
        return
    members.sort(key=lambda member: member[1].get_zorder())
    numbers = np.array([number for number, _ in members])
    bars = [bar for _, bar in members]
    corners = np.array([_corners(bar, view) for bar in bars])
    faces = [bar.get_facecolor() for bar in bars]
    edges = [bar.get_edgecolor() if bar.get_linewidth() else (0, 0, 0, 0) for bar in bars]
    colors = either(view.inks(faces, len(bars)), view.inks(edges, len(bars)))
    hidden = _hidden(corners, are_opaque(faces, len(bars)))

    for number, group in enumerate(groups):
        along = int(group.orientation == "horizontal")
        starts, stops = np.sort(corners[:, :, along]).T
        bases, tips = corners[:, :, 1 - along].T
        drawn = (numbers == number) & (colors != NO_COLOR) & (stops > starts) & np.isfinite(tips)
        kept = np.flatnonzero(drawn)
        kept = kept[np.argsort(starts[kept], kind="stable")]
        if view.touches(corners[kept].reshape(-1, 2)):
            seen = _tips_inside(starts, stops, tips, along, view) & ~hidden
            yield Bars(
                starts[kept],
                stops[kept],
                bases[kept],
                tips[kept],
                seen[kept],
                colors[kept],
                horizontal=bool(along),
                outline=False,
            )
            if len(kept) == 1:  # a lone bar may be meant as a band or a box
                (x0, y0), (x1, y1) = corners[kept[0]]
                outline = np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1]])
                yield Region(outline, view.ink(faces[kept[0]]) != NO_COLOR, int(colors[kept[0]]))


def staircases(xy: Floats, color: int, view: View) -> Iterator[Bars]:
    """The bins under a path, if it is made of level and upright steps only."""
    moves = np.diff(xy, axis=0) != 0
    if not 4 <= len(xy) <= 4 * MOST_BARS or moves.all(axis=1).any():
        return
    readings = list(_steps(xy, moves, color, view))
    # Read the wrong way, a histogram has an uneven floor. A stacked one has it either way.
    yield from [bars for bars in readings if not np.ptp(bars.bases)] or readings


def _steps(xy: Floats, moves: Bools, color: int, view: View) -> Iterator[Bars]:
    for along in (0, 1):
        treads = np.flatnonzero(moves[:, along])
        ends = np.sort([xy[treads, along], xy[treads + 1, along]], axis=0)
        levels = xy[treads, 1 - along]
        edges = np.unique(ends)
        if len(edges) < 3:
            continue
        starts, stops = edges[:-1], edges[1:]
        over = (ends[0] <= starts[:, None]) & (ends[1] >= stops[:, None])
        tips = np.where(over, levels, -np.inf).max(axis=1)
        bases = np.where(over, levels, np.inf).min(axis=1)
        layers = over.sum(axis=1)
        if (layers == 1).all():
            bases = np.zeros(len(tips))  # an open outline has no floor
        elif (layers != 2).any():
            continue
        seen = _tips_inside(starts, stops, tips, along, view)
        colors = cycled([np.int64(color)], len(tips))
        yield Bars(starts, stops, bases, tips, seen, colors, horizontal=bool(along), outline=True)


def _corners(bar: Rectangle, view: View) -> Floats:
    """The corner at the base and the opposite one at the tip."""
    return view.to_data(floats(bar.get_bbox().get_points()), bar.get_data_transform())


def _tips_inside(starts: Floats, stops: Floats, tips: Floats, along: int, view: View) -> Bools:
    inset = (stops - starts) / 100  # a bar that only touches the limit is out
    return view.overlaps(along, starts + inset, stops - inset) & view.overlaps(
        1 - along, tips, tips
    )


def _hidden(corners: Floats, opaque: Bools) -> Bools:
    """Which bars lie wholly under a later, larger one. An exact copy shows the same value."""
    if len(corners) > MOST_BARS:
        return np.zeros(len(corners), dtype=bool)
    low, high = corners.min(axis=1), corners.max(axis=1)
    within = ((low[:, None] >= low) & (high[:, None] <= high)).all(axis=2)
    return np.asarray(np.triu(within & ~within.T & opaque, k=1).any(axis=1))
