"""Reads the panels of a figure, and hands each artist in them to the reader for its kind."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib import collections, text
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.container import BarContainer
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.inset import InsetIndicator
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.offsetbox import AnchoredOffsetbox, AnnotationBbox
from matplotlib.patches import FancyArrowPatch, Patch
from matplotlib.path import Path
from matplotlib.quiver import Quiver, QuiverKey
from matplotlib.table import Table

from jointlab.figures.drawing import (
    ARROWS,
    THREE_D,
    Bars,
    Box,
    Contour,
    Image,
    Line,
    Panel,
    Region,
    Series,
    Text,
)
from jointlab.figures.given import is_given
from jointlab.figures.reader import grids, points, shapes
from jointlab.figures.reader.axis import read_axis, words
from jointlab.figures.reader.bars import read_bars
from jointlab.figures.reader.colors import bar_swatches, color_bar_of
from jointlab.figures.reader.legends import read_legends
from jointlab.figures.reader.view import OPAQUE, View, are_opaque, floats, thinned

FIELDS = {
    Series: "series",
    Bars: "bars",
    Image: "images",
    Contour: "contours",
    Region: "regions",
    Line: "lines",
    Text: "texts",
    str: "unread",
}
SPECK = 0.02  # in inches: a panel narrower than this shows nothing
CROWD = 1000  # so many markers run together into an area


def read_figure(figure: Figure) -> list[Panel]:
    """The panels that can be seen, from back to front, all with figure number 0."""
    boxes = {ax: _box(ax, figure) for ax in _visible_axes(figure.axes)}
    inches = figure.get_size_inches()
    panels: list[Panel] = []
    for ax, box in boxes.items():
        size = (np.array(box[2:]) - box[:2]) * inches
        if size.min() < SPECK:
            continue
        with np.errstate(all="ignore"):
            panel = _read_panel(ax, boxes, size)
        if _hides_what_is_behind(ax, panel):
            panels = [behind for behind in panels if not _within(behind.box, box)]
        panels.append(panel)
    if panels and any(map(_is_own_shape, [*figure.artists, *figure.lines, *figure.patches])):
        panels[-1] = replace(panels[-1], unread=(*panels[-1].unread, "shapes outside the axes"))
    return panels + read_figure(_images_on_axes(figure)) if figure.images else panels


def _is_own_shape(artist: Artist) -> bool:
    is_pointer = isinstance(artist, FancyArrowPatch | text.Text | Legend)
    return artist.get_visible() and not is_pointer and not is_given(artist)


def _images_on_axes(figure: Figure) -> Figure:
    """A figure in which bare axes hold what `figimage` placed, in the same places."""
    copy = Figure((figure.get_figwidth(), figure.get_figheight()), figure.dpi)
    ax = copy.add_axes((0, 0, 1, 1))
    images: list[Any] = figure.images
    for image in images:
        cells = image.get_array()
        extent = image.ox, image.ox + cells.shape[1], image.oy, image.oy + cells.shape[0]
        if image.get_visible():
            ax.imshow(cells, image.cmap, image.norm, origin=image.origin, extent=extent)
    ax.set(xlim=(0, figure.bbox.width), ylim=(0, figure.bbox.height))
    ax.set_axis_off()
    return copy


def _visible_axes(axes: Iterable[Any]) -> Iterator[Axes]:
    for ax in sorted(axes, key=lambda ax: ax.get_zorder()):
        if isinstance(ax, Axes) and ax.get_visible():
            yield ax
            yield from _visible_axes(ax.child_axes)


def _box(ax: Axes, figure: Figure) -> Box:
    locator = ax.get_axes_locator()
    # Drawing would do this first. It settles the position, and the limits of axis("equal").
    if locator is not None and not color_bar_of(ax):
        ax.apply_aspect(locator(ax, None))  # type: ignore[arg-type]
    else:
        ax.apply_aspect()
    left, bottom, right, top = (ax.bbox.get_points() / figure.bbox.size).ravel().tolist()
    return left, bottom, right, top


def _read_panel(ax: Axes, boxes: dict[Axes, Box], inches: Any) -> Panel:
    view = View(ax)
    units_per_inch = np.diff(view.limits).ravel() / inches
    spec = ax.get_subplotspec()
    rows, columns = spec.get_gridspec().get_geometry() if spec else (0, 0)
    titles = [words(getattr(ax, name)) for name in ("_left_title", "title", "_right_title")]
    panel = Panel(
        figure=0,
        box=boxes[ax],
        grid=(int(rows), int(columns)),
        projection=ax.name,
        x=read_axis(view, 0, boxes),
        y=read_axis(view, 1, boxes),
        aspect=float(units_per_inch[0] / units_per_inch[1]),
        title=" ".join(titles).strip() or words(getattr(ax.figure, "_suptitle", None)),
        captions=tuple(map(words, ax.figure.texts)),
        legend=tuple(read_legends(view)),
    )
    if color_bar_of(ax):
        return panel if is_given(ax) else replace(panel, swatches=bar_swatches(ax))
    artists = _contents(ax)
    panel = replace(panel, has_given=any(map(is_given, artists)))
    if ax.name == "3d":
        is_used = not all(map(is_given, artists))
        return replace(panel, unread=(THREE_D,) if is_used else ())
    found = _read_contents(view, artists)
    unseen: Any = tuple(item for item in found if _is_unseen(item, view))
    contents: dict[str, Any] = {
        name: tuple(item for item in found if type(item) is kind and not _is_unseen(item, view))
        for kind, name in FIELDS.items()
    }
    return replace(panel, unseen=unseen, **contents)


def _contents(ax: Axes) -> list[Artist]:
    """What was added to the axes, in that order."""
    kinds = ax.artists, ax.collections, ax.images, ax.lines, ax.patches, ax.tables, ax.texts
    added = {artist for kind in kinds for artist in kind}
    return [artist for artist in ax.get_children() if artist in added]


def _is_unseen(item: object, view: View) -> bool:
    if not isinstance(item, Series) or item.seen.any():
        return False
    return not (item.joined and view.touches(item.xy))


def _read_contents(view: View, artists: list[Artist]) -> list[object]:
    ax = view.ax
    groups = [group for group in ax.containers if isinstance(group, BarContainer)]
    groups = [group for group in groups if not any(map(is_given, group.patches))]
    bars = {bar for group in groups for bar in group.patches}
    read: list[object] = list(read_bars(groups, view))
    found: list[object] = []
    on_area, on_field = bool(read), False
    for artist in sorted(artists, key=lambda artist: artist.get_zorder()):
        if not artist.get_visible() or artist in bars or is_given(artist):
            continue
        view.over_color = (
            on_field
            or (on_area and not isinstance(artist, collections.PathCollection))
            or (bool(read or found) and isinstance(artist, text.Text))
        )
        items = list(_read_artist(artist, view))
        if _is_opaque_field(artist):
            found = [other for other in found if not _is_buried(other, items)]
        for item in items:
            on_field = on_field or _colors_the_plane(item, artist)
            on_area = on_area or _colors_an_area(item)
            if isinstance(item, Image) and _is_solid(item, artist):
                found = [other for other in found if not _is_covered(other, item)]
            found.append(item)
    return read + found


def _read_artist(artist: Artist, view: View) -> Iterable[object]:
    """What the artist shows, or in words what it is if that cannot be read."""
    match artist:
        case text.Annotation() if artist.arrow_patch and not artist.get_text():
            return [ARROWS]
        case Line2D():
            return points.read_line(artist, view)
        case text.Text():
            return points.read_text(artist, view)
        case AxesImage():
            return grids.read_image(artist, view)
        case AnnotationBbox():
            return grids.read_thumbnail(artist, view)
        case collections.QuadMesh() | collections.PolyQuadMesh():
            return grids.read_mesh(artist, view)
        case FancyArrowPatch() | Quiver():
            return [ARROWS]  # they get their shape only when they are drawn
        case InsetIndicator():
            artist.connectors  # noqa: B018  (asking for them moves the box to the inset's limits)
            return shapes.read_patch(artist.rectangle, view)
        case collections.EllipseCollection():
            return ["an `EllipseCollection`"]
        case Patch():
            return shapes.read_patch(artist, view)
        case collections.Collection():
            return _read_collection(artist, view)
        case Legend() | AnchoredOffsetbox() | QuiverKey():
            return ()
        case Table():
            return ["a table"] if any(map(_is_colored, artist.get_celld().values())) else ()
    return ["a custom artist"]


def _is_colored(cell: Patch) -> bool:
    return bool(min(to_rgb(cell.get_facecolor())) < 1)


def _read_collection(artist: collections.Collection, view: View) -> Iterable[object]:
    artist.update_scalarmappable()  # colours by value are otherwise worked out when drawing
    if isinstance(artist, ContourSet):
        return shapes.read_contours(artist, view)
    if isinstance(artist, collections.LineCollection):
        return points.read_segments(artist, view)
    if artist._offsets is not None:  # type: ignore[attr-defined]
        return points.read_markers(artist, view)
    if isinstance(artist, collections.PolyCollection) and artist.get_array() is not None:
        centres = [floats(path.vertices)[:-1].mean(axis=0) for path in artist.get_paths()]
        return points.read_markers(artist, view, view.to_data(centres, artist.get_transform()))
    return shapes.read_polygons(artist, view)


def _colors_the_plane(item: object, artist: Artist) -> bool:
    """Whether it is a heat map, a filled contour or the cells of a hexbin."""
    is_cells = isinstance(item, Series) and isinstance(artist, collections.PolyCollection)
    return is_cells or isinstance(item, Image) or (isinstance(item, Contour) and item.filled)


def _colors_an_area(item: object) -> bool:
    """Whether a line or a shading in the background's colour would show on it."""
    is_crowd = isinstance(item, Series) and item.marked and int(item.seen.sum()) >= CROWD
    return is_crowd or (isinstance(item, Region) and item.filled)


def _is_opaque_field(artist: Artist) -> bool:
    if not isinstance(artist, ContourSet | collections.QuadMesh | collections.PolyQuadMesh):
        return False
    artist.update_scalarmappable()
    faces = artist.get_facecolor()
    return len(faces) > 0 and bool(are_opaque(faces, len(faces)).all())


def _is_buried(item: object, field: list[object]) -> bool:
    """Whether it is a shape with every corner under the cells or the bands of an opaque field."""
    if not isinstance(item, Region):
        return False
    corners = thinned(item.outline, 8)
    under = np.zeros(len(corners), dtype=bool)
    for part in field:
        if isinstance(part, Image) and np.isfinite(part.values).all():
            return _within((*corners.min(axis=0), *corners.max(axis=0)), part.extent)
        for path in part.paths if isinstance(part, Contour) else ():
            under ^= Path(path).contains_points(corners)  # a second crossing is a hole
    return bool(under.all())


def _is_solid(image: Image, artist: Artist) -> bool:
    """Whether it spoils an image behind it. Two digits blended half and half show neither."""
    alpha = artist.get_alpha()
    solid = alpha is None or np.min(alpha) >= OPAQUE / 2
    return bool(solid and np.isfinite(image.values).mean() > 0.5)


def _is_covered(item: object, image: Image) -> bool:
    return isinstance(item, Image) and _within(item.extent, image.extent)


def _hides_what_is_behind(ax: Axes, panel: Panel) -> bool:
    if panel.is_colorbar:  # until it is drawn, one made by a divider lies on top of its panel
        return False
    if ax.axison and ax.get_frame_on() and ax.patch.get_visible():
        return bool(are_opaque(ax.get_facecolor(), 1)[0])
    limits = panel.x.low, panel.y.low, panel.x.high, panel.y.high
    return any(_within(limits, image.extent) for image in panel.images)


def _within(inner: Box, outer: Box) -> bool:
    """Whether one box lies in another, whichever way round their corners are given."""
    for axis in (0, 1):
        low, high = sorted(outer[axis::2])
        slack = (high - low) / 100
        if min(inner[axis::2]) < low - slack or max(inner[axis::2]) > high + slack:
            return False
    return True
