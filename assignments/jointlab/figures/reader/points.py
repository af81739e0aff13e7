"""Reads lines, markers and text."""

import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib import text as mtext
from matplotlib.collections import Collection
from matplotlib.lines import AxLine, Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.transforms import AffineDeltaTransform

from jointlab.figures.drawing import NO_COLOR, Bars, Floats, Ints, Line, Series, Text
from jointlab.figures.reader.bars import staircases
from jointlab.figures.reader.view import TINY, View, are_opaque, cycled, either, floats

MOST_POINTS = 100_000  # in one series; a longer one is thinned evenly
HOLLOW = 1 << 33  # added to the number of a marker whose face does not show
TEXT_MARGIN = 0.05  # text is not clipped, so it can be read a little beyond the limits


def read_line(line: Line2D, view: View) -> Iterator[Series | Bars | Line]:
    xy = view.to_data(line.get_xydata(), line.get_transform())
    alpha = line.get_alpha()
    color = view.ink(line.get_color(), alpha)
    joined = line.get_linestyle() != "None" and line.get_linewidth() > 0 and color != NO_COLOR
    if joined:
        # The path has the corners that a "steps" draw style adds.
        yield from _shapes_in(
            view.to_data(line.get_path().vertices, line.get_transform()), color, view
        )
    spans_the_axes = len(xy) == 2 and line.get_transform() is not view.ax.transData
    if spans_the_axes and joined and not isinstance(line, AxLine):
        return  # axvline and its kin mark a value; their ends are not data

    marker = MarkerStyle(line.get_marker(), line.get_fillstyle())
    shape = marker.get_path().transformed(marker.get_transform())
    face = view.ink(line.get_markerfacecolor(), alpha)
    edge = view.ink(line.get_markeredgecolor(), alpha) if line.get_markeredgewidth() else NO_COLOR
    marked = len(shape) > 0 and line.get_markersize() >= TINY and max(face, edge) != NO_COLOR
    joined = joined and len(xy) > 1
    if not marked:
        if joined:
            yield from _curve(xy, color, view, _label(line))
        return
    n = len(xy)
    yield from _series(
        view,
        xy,
        joined=joined,
        colors=np.full(n, edge if face == NO_COLOR else face),
        edge_colors=np.full(n, edge),
        markers=np.full(n, shape_number(shape) + HOLLOW * (face == NO_COLOR)),
        sizes=np.full(n, line.get_markersize()),
        opaque=are_opaque(line.get_markerfacecolor(), n, alpha),
        label=_label(line),
    )


def read_segments(lines: Collection, view: View) -> Iterator[Series | Bars | Line]:
    paths = lines.get_paths()
    for path, color in zip(paths, edge_inks(lines, len(paths), view), strict=True):
        if color != NO_COLOR:
            xy = view.to_data(path.vertices, lines.get_transform())
            yield from _shapes_in(xy, int(color), view)
            yield from _curve(xy, int(color), view, _label(lines))


def read_markers(dots: Collection, view: View, centres: Floats | None = None) -> Iterator[Series]:
    """A scatter, or coloured cells that are not a grid, which stand at their `centres`."""
    xy = _offsets(dots, view) if centres is None else centres
    n = len(xy)
    if not n:
        return
    shapes = [shape_number(path) for path in dots.get_paths()] if centres is None else [1]
    areas = floats(getattr(dots, "get_sizes", list)())
    sizes = np.sqrt(np.nan_to_num(cycled(areas, n)).clip(0)) if len(areas) else np.ones(n)
    edges = edge_inks(dots, n, view)
    faces = view.inks(dots.get_facecolor(), n)
    markers = cycled(shapes or [0], n)
    mapped = dots.get_array()
    yield from _series(
        view,
        xy,
        colors=np.where((sizes >= TINY) & (markers != 0), either(faces, edges), NO_COLOR),
        edge_colors=edges,
        markers=markers + HOLLOW * ((faces == NO_COLOR) & (markers != 0)),
        sizes=sizes,
        opaque=are_opaque(dots.get_facecolor(), n),
        values=cycled(floats(mapped).ravel(), n) if mapped is not None and mapped.size else None,
        label=_label(dots),
    )


def read_text(text: mtext.Text, view: View) -> Iterator[Text]:
    color = view.ink(text.get_color(), text.get_alpha())
    if (frame := text.get_bbox_patch()) is not None:
        tint = view.ink(frame.get_facecolor())
        color = color if tint == NO_COLOR else tint
    words = text.get_text().strip()
    if words and color != NO_COLOR and float(text.get_fontsize()) > 1:
        xy = _anchor(text, view)
        x, y = xy[0].tolist()
        yield Text(words, x, y, color, seen=bool(view.inside(xy, TEXT_MARGIN)[0]))


def edge_inks(collection: Collection, n: int, view: View) -> Ints:
    widths = np.atleast_1d(collection.get_linewidth())
    drawn = cycled(widths, n) > 0 if len(widths) else False
    return np.where(drawn, view.inks(collection.get_edgecolor(), n), NO_COLOR)


def _offsets(dots: Collection, view: View) -> Floats:
    transform = dots.get_offset_transform()
    if isinstance(transform, AffineDeltaTransform):  # hexbin shifts one cell about, in data units
        transform = view.ax.transData
    return view.to_data(dots.get_offsets(), transform)


def _anchor(text: mtext.Text, view: View) -> Floats:
    if not isinstance(text, mtext.Annotation):
        return view.to_data(text.get_unitless_position(), text.get_transform())
    if text.xycoords == "data":
        x, y = text.xy
        return floats([[np.ravel(text.convert_xunits(x))[0], np.ravel(text.convert_yunits(y))[0]]])
    if text.xycoords == "axes fraction":
        return view.to_data(text.xy, view.ax.transAxes)
    return np.full((1, 2), np.nan)  # placing it would need a renderer


def _shapes_in(xy: Floats, color: int, view: View) -> Iterator[Bars | Line]:
    """What a polyline amounts to, if it is one straight line along an axis or a staircase."""
    xy = xy[np.isfinite(xy).all(axis=1)]
    if len(xy) < 2 or not view.touches(xy):
        return
    low, high = xy.min(axis=0), xy.max(axis=0)
    flat = high - low <= 1e-12 * abs(high)
    if flat[0] != flat[1]:
        across, along = (0, 1) if flat[0] else (1, 0)
        span = float(low[along]), float(high[along])
        yield Line(bool(flat[0]), float(low[across]), span, color)
    else:
        yield from staircases(xy, color, view)


def _curve(xy: Floats, color: int, view: View, label: str) -> Iterator[Series]:
    n = len(xy)
    return _series(
        view,
        xy,
        joined=True,
        colors=np.full(n, color),
        edge_colors=np.full(n, NO_COLOR),
        markers=np.zeros(n),
        sizes=np.zeros(n),
        opaque=np.zeros(n, dtype=bool),
        label=label,
    )


def _series(
    view: View,
    xy: Floats,
    *,
    colors: Any,
    edge_colors: Any,
    markers: Any,
    sizes: Any,
    opaque: Any,
    label: str,
    joined: bool = False,
    values: Floats | None = None,
) -> Iterator[Series]:
    kept = np.flatnonzero(np.isfinite(xy).all(axis=1))
    kept = kept[:: len(kept) // (MOST_POINTS + 1) + 1]
    seen = view.inside(xy[kept]) & (colors[kept] != NO_COLOR)
    is_marked = bool(markers.any()) and len(kept) > 0
    if seen.any() or is_marked or (joined and view.touches(xy[kept])):
        yield Series(
            xy=xy[kept],
            seen=seen,
            joined=bool(joined),
            marked=is_marked,
            colors=colors[kept].astype(np.int64),
            edge_colors=edge_colors[kept].astype(np.int64),
            markers=markers[kept].astype(np.int64),
            sizes=floats(sizes[kept]),
            opaque=opaque[kept],
            values=np.full(len(kept), np.nan) if values is None else values[kept],
            label=label,
        )


def shape_number(path: Path) -> int:
    vertices = floats(path.vertices).round(3) + 0.0  # adding 0 turns -0 into 0
    return zlib.crc32(vertices.tobytes()) + 1 if len(vertices) else 0


def _label(artist: Line2D | Collection) -> str:
    label = str(artist.get_label() or "")
    return "" if label.startswith("_") else label
