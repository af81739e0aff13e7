"""Reads each set of bars, line, row of markers or filled area of a plot as heights over places."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

import numpy as np

from jointlab.figures.drawing import NO_COLOR, Bools, Drawing, Floats, Panel
from jointlab.figures.expect.verdicts import Found


@dataclass(frozen=True, eq=False)
class Profile(Found):
    """The arrays have an entry for each place."""

    kind: str  # "bars", "line" (or markers), "area", or "cells" for a row of a heat map
    color: int
    places: Floats  # rising
    tops: Floats  # where the marks end
    heights: Floats  # which is less for those that are stacked on others
    widths: Floats  # of bars, else 0
    seen: Bools
    strays: float = 0  # how far its line leaves these heights, where it doubles back


@lru_cache(maxsize=4)  # the steps of a question look at one drawing in turn
def profiles_in(drawing: Drawing) -> list[Profile]:
    """Every way to read the plot, upright and sideways."""
    upright = [each for panel in drawing.plots for each in _with_pools(panel)]
    turned = ((panel, each) for panel in drawing.plots for each in _with_pools(panel.transposed()))
    return upright + [replace(each, panel=panel, sideways=True) for panel, each in turned]


def _with_pools(panel: Panel) -> Iterator[Profile]:
    """Bars, and marks drawn a few at a time, also belong together: by colour, or all of them."""
    pools, pieces = defaultdict(list), list(_pieces(panel))
    longest = max((len(each.places) for each in pieces), default=0)
    for each in pieces:
        yield each
        if each.kind == "bars" or len(each.places) <= (30 if each.kind == "line" else 2):
            # Shorter pieces also pool without the longest, which may be a running total.
            limits = {most for most in (1, longest - 1, longest) if len(each.places) <= most}
            for color, most in product({each.color, NO_COLOR}, limits):
                pools[each.kind, color, most].append(each)
    for (kind, color, _), pool in pools.items():
        if len(pool) > 1:
            tables = [[p.places, p.tops, p.heights, p.widths, p.seen] for p in pool]
            yield _profile(panel, kind, color, *np.hstack(tables))


def _pieces(panel: Panel) -> Iterator[Profile]:
    for bars in panel.bars:
        if not bars.horizontal and len(bars.tips):
            columns = bars.centres, bars.tips, bars.heights, bars.stops - bars.starts, bars.seen
            yield _profile(panel, "bars", bars.colors[0], *columns)
    for series in panel.series:
        (x, y), color = series.xy.T, int(series.colors.max(initial=NO_COLOR))
        row = _profile(panel, "line", color, x, y, y, 0 * x, series.seen)
        if series.joined and min((np.diff(x) < 0).sum(), (np.diff(x) > 0).sum()) > 1:
            across, up = (series.xy[1:] + series.xy[:-1]).T / 2
            row = replace(row, strays=abs(up - np.interp(across, row.places, row.tops)).max())
        yield row
    for line in panel.lines:
        if not line.vertical:
            x, y = np.array(line.span), np.full(2, line.position)
            yield _profile(panel, "line", line.color, x, y, y, 0 * x, panel.y.covers(y))
    for region in (each for each in panel.regions if len(each.outline) > 2):
        x, y = region.outline.T
        area = _profile(panel, "area", region.color, x, y, y, 0 * x, panel.covers(region.outline))
        _, starts, counts = np.unique(np.sort(x), return_index=True, return_counts=True)
        lowest, highest = (f.reduceat(y[np.argsort(x)], starts) for f in (np.minimum, np.maximum))
        # A place with one corner stands over a floor that is one straight edge.
        yield replace(area, heights=highest - np.where(counts == 1, y.min(), lowest))
    for image in panel.images:
        if len(image.y) < len(image.x) <= 100:  # a heat map's rows run along its longer side
            for row in np.nan_to_num(image.values):
                yield _profile(panel, "cells", NO_COLOR, image.x, row, row, 0 * row, row == row)


def _profile(panel: Panel, kind: str, color: int, *columns: Floats | Bools) -> Profile:
    """Of several marks at one place, as on an area's outline, the furthest from 0 counts."""
    table = np.array(columns, dtype=float)
    table = table[:, np.argsort(-abs(table[1]))]
    places, tops, heights, widths, seen = table[:, np.unique(table[0], return_index=True)[1]]
    return Profile(panel, kind, int(color), places, tops, heights, widths, seen > 0)
