"""Finds a cloud of points in a plot, drawn as markers, as text or as small shapes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from jointlab.figures.drawing import Bools, Floats, Panel

TOLERANCE = 0.02  # of the cloud's width and height
EXACT = 1e-5  # the tolerance where marks are so many that some would fit by chance
CROWDED = 5  # marks for each point sought
MOST_PAIRS = 2_000_000  # of a point and a mark, compared at once
HUDDLED = 0.03  # a cloud that spans less of an axis than this cannot be read


@dataclass(frozen=True)
class Look:
    """How one mark appears."""

    color: int
    edge_color: int
    shape: int | str  # the number of a marker, or a text
    covers: float  # the width within which it hides earlier marks


@dataclass(frozen=True, eq=False)
class Layer:
    """The marks of one kind, from back to front."""

    xy: Floats
    seen: Bools
    looks: Sequence[Look]
    sizes: Floats


@dataclass(frozen=True, eq=False)
class Match:
    """Where a cloud was found. `drawn`, `seen` and `looks` have an entry for each point."""

    panel: Panel
    drawn: Bools
    seen: Bools
    looks: Sequence[frozenset[Look]]  # the marks that can be seen at the point
    stretch: tuple[float, float]  # by which x and y were multiplied; negative if mirrored


def find(panel: Panel, points: Floats, lines: bool = False) -> list[Match]:
    """How each kind of mark in a panel shows the (n, 2) points, if it shows any of them.

    Either axis may be shifted, stretched or mirrored. With `lines`, the corners of a line that has
    no markers count as marks too.
    """
    with np.errstate(all="ignore"):
        tried = [_match(panel, layer, points) for layer in _layers(panel, lines)]
    return [match for match in tried if match and match.drawn.any()]


def complete(panels: Sequence[Panel], points: Floats, lines: bool = False) -> list[Match]:
    """The matches, in any of the panels, that hold every point."""
    found = (match for panel in panels for match in find(panel, points, lines))
    return [match for match in found if match.drawn.all()]


def count_marks(panel: Panel) -> int:
    return sum(len(layer.xy) for layer in _layers(panel, lines=False))


def _layers(panel: Panel, lines: bool) -> Iterator[Layer]:
    if series := [each for each in panel.series if each.marked or lines]:
        xy, seen, colors, edges, markers, sizes, opaque = (
            np.concatenate([getattr(each, name) for each in series])
            for name in ("xy", "seen", "colors", "edge_colors", "markers", "sizes", "opaque")
        )
        columns = colors, edges, markers, np.where(opaque, sizes, -1)
        yield Layer(xy, seen, list(map(Look, *(each.tolist() for each in columns))), sizes)
    if texts := panel.texts:
        yield Layer(
            np.array([(text.x, text.y) for text in texts]),
            np.array([text.seen for text in texts]),
            [Look(text.color, text.color, text.text, -1) for text in texts],
            np.zeros(len(texts)),
        )
    if shapes := [region for region in panel.regions if len(region.outline)]:
        xy = np.array([(each.outline.min(0) + each.outline.max(0)) / 2 for each in shapes])
        seen = panel.x.covers(xy[:, 0]) & panel.y.covers(xy[:, 1])
        looks = [Look(each.color, each.color, len(each.outline), -1) for each in shapes]
        yield Layer(xy, seen, looks, np.zeros(len(shapes)))


def _match(panel: Panel, layer: Layer, points: Floats) -> Match | None:
    if not np.isfinite(layer.xy).all(axis=1).any() or len(layer.xy) * len(points) > MOST_PAIRS:
        return None
    tolerance = TOLERANCE if len(layer.xy) <= CROWDED * len(points) else EXACT
    best = None
    for placed in _placings(points, layer.xy):
        (x, y), (width, height) = placed.T[:, :, None], np.ptp(placed, axis=0)
        gaps = np.maximum(abs(x - layer.xy[:, 0]) / width, abs(y - layer.xy[:, 1]) / height)
        nearest = np.fmin.reduce(gaps, axis=1, keepdims=True)
        hits = (gaps <= tolerance) & (gaps <= nearest + EXACT)
        # A missing point must not borrow the mark that stands exactly on its neighbour.
        hits &= (gaps <= EXACT) | (gaps.min(axis=0) > EXACT)
        score = int(hits.any(axis=1).sum()), -float(nearest.mean())
        if best is None or score > best[0]:
            best = score, hits, placed
        if nearest.max() <= EXACT:
            break
    assert best is not None
    _, hits, placed = best
    spans = np.ptp(panel.x.fraction(placed[:, 0])), np.ptp(panel.y.fraction(placed[:, 1]))
    visible = hits & layer.seen & (not min(spans) < HUDDLED)
    looks = [_uncovered(layer, np.flatnonzero(row).tolist()) for row in visible]
    centred = points - points.mean(axis=0)
    across, up = (placed * centred).sum(axis=0) / (centred**2).sum(axis=0)
    return Match(panel, hits.any(axis=1), visible.any(axis=1), looks, (float(across), float(up)))


def _placings(points: Floats, xy: Floats) -> Iterator[Floats]:
    """Where the points may have been put: as they are, rescaled, or fitted to the marks' range."""
    low, span = points.min(axis=0), np.ptp(points, axis=0)
    unit, centred = (points - low) / span, points - points.mean(axis=0)
    yield from (points, unit, centred, centred / points.std(axis=0))
    start, stop = np.nanmin(xy, axis=0), np.nanmax(xy, axis=0)
    for mirrored in product((False, True), repeat=2):
        yield start + np.where(mirrored, 1 - unit, unit) * (stop - start)
    # Text is often nudged aside, and a note in a corner may spoil the marks' range.
    offsets = np.nan_to_num(xy - points[:, None], nan=np.inf)
    nearest = offsets[np.arange(len(points)), abs(offsets / span).max(axis=2).argmin(axis=1)]
    yield points + np.median(nearest, axis=0)


def _uncovered(layer: Layer, stack: list[int]) -> frozenset[Look]:
    showing, covered = set(), -1.0
    for mark in reversed(stack):
        if layer.sizes[mark] > covered:
            showing.add(layer.looks[mark])
        covered = max(covered, layer.looks[mark].covers)
    return frozenset(showing)
