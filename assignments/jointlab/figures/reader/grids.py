"""Reads images and meshes, and turns them the way that they are seen on screen."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import matplotlib
import numpy as np
from matplotlib.collections import PolyQuadMesh, QuadMesh
from matplotlib.image import AxesImage, PcolorImage
from matplotlib.offsetbox import AnnotationBbox, OffsetImage

from jointlab.figures.drawing import NO_SWATCHES, Floats, Image, Series
from jointlab.figures.reader.colors import image_swatches
from jointlab.figures.reader.points import read_markers
from jointlab.figures.reader.view import FAINT, View, floats

MOST_CELLS = 600 * 600


def read_image(image: AxesImage, view: View) -> Iterator[Image]:
    data = image.get_array()
    if data is None or not data.size:
        return
    left, right, bottom, top = image.get_extent()
    first, last = (top, bottom) if image.origin == "upper" else (bottom, top)
    corners = view.to_data([[left, first], [right, first], [left, last]], image.get_transform())
    values = floats(data) if data.ndim == 2 else _numbers_behind(data)
    start, end_of_row, end_of_column = corners
    if abs(end_of_row - start).argmax() == 1:  # a transform has turned it on its side
        values, end_of_row, end_of_column = values.T, end_of_column, end_of_row
    x = np.linspace(start[0], end_of_row[0], values.shape[1] + 1)
    y = np.linspace(start[1], end_of_column[1], values.shape[0] + 1)
    if isinstance(image, PcolorImage):  # pcolorfast with cells of unequal size
        x, y = floats(vars(image)["_Ax"]), floats(vars(image)["_Ay"])
    yield from _on_screen(image, values, x, y, view, mapped=data.ndim == 2)


def read_thumbnail(box: AnnotationBbox, view: View) -> Iterator[Image]:
    """An OffsetImage, centred on the point that it annotates. Its size is given in points."""
    if not isinstance(box.offsetbox, OffsetImage) or box.xycoords != "data":
        return
    (image,) = box.offsetbox.get_children()
    data = image.get_array()  # type: ignore[attr-defined]
    values = floats(data) if data.ndim == 2 else _numbers_behind(data)
    half = floats(values.shape[::-1]) * box.offsetbox.get_zoom() * view.ax.figure.dpi / 72 / 2
    half[1] *= -1 if image.origin == "upper" else 1  # type: ignore[attr-defined]
    centre = view.ax.transData.transform(box.xy)
    first, last = view.ax.transData.inverted().transform([centre - half, centre + half])
    x = np.linspace(first[0], last[0], values.shape[1] + 1)
    y = np.linspace(first[1], last[1], values.shape[0] + 1)
    yield from _on_screen(image, values, x, y, view, mapped=data.ndim == 2)


def read_mesh(mesh: QuadMesh | PolyQuadMesh, view: View) -> Iterator[Image | Series]:
    data = mesh.get_array()
    if data is None or not data.size:
        return
    shape = np.shape(mesh.get_coordinates())
    corners = view.to_data(mesh.get_coordinates(), mesh.get_transform()).reshape(shape)
    values = floats(data) if data.ndim < 3 else _numbers_behind(data)
    at_corners = values.size == shape[0] * shape[1]  # Gouraud shading
    values = values.reshape(shape[:2] if at_corners else (shape[0] - 1, shape[1] - 1))
    for grid, cells in (corners, values), (corners.swapaxes(0, 1), values.T):
        x, y = grid[0, :, 0], grid[:, 0, 1]
        if np.allclose(grid[-1, :, 0], x) and np.allclose(grid[:, -1, 1], y):
            x, y = (_edges_around(x), _edges_around(y)) if at_corners else (x, y)
            yield from _on_screen(mesh, cells, x, y, view, mapped=data.ndim < 3)
            return
    centres = corners if at_corners else (corners[:-1, :-1] + corners[1:, 1:]) / 2
    mesh.update_scalarmappable()
    yield from read_markers(mesh, view, centres.reshape(-1, 2))


def _edges_around(centres: Floats) -> Floats:
    return np.concatenate([centres[:1], (centres[:-1] + centres[1:]) / 2, centres[-1:]])


def _on_screen(
    artist: Any, values: Floats, x: Floats, y: Floats, view: View, mapped: bool
) -> Iterator[Image]:
    """`x` and `y` are the edges of the columns and rows of `values`."""
    if artist.get_alpha() is not None and np.max(artist.get_alpha()) < FAINT:
        return
    columns, left, right = _cells_in_view(x, 0, view, rising=not view.ax.xaxis_inverted())
    rows, top, bottom = _cells_in_view(y, 1, view, rising=view.ax.yaxis_inverted())
    step = int(np.ceil(np.sqrt(len(rows) * len(columns) / MOST_CELLS)))
    if not step:
        return
    rows, columns = rows[::step], columns[::step]
    low, high = artist.get_clim() if mapped else (None, None)
    cells = values[np.ix_(rows, columns)]
    yield Image(
        values=cells,
        x=(x[columns] + x[columns + 1]) / 2,
        y=(y[rows] + y[rows + 1]) / 2,
        extent=(left, bottom, right, top),
        color_limits=(
            -np.inf if low is None else float(low),
            np.inf if high is None else float(high),
        ),
        swatches=image_swatches(artist, cells) if mapped else NO_SWATCHES,
    )


def _cells_in_view(edges: Floats, axis: int, view: View, rising: bool) -> tuple[Any, float, float]:
    """The cells that show, in screen order, and their two outer edges."""
    low, high = np.sort([edges[:-1], edges[1:]], axis=0)
    inset = (high - low) / 100
    cells = np.flatnonzero(view.overlaps(axis, low + inset, high - inset) & (high > low))
    if not len(cells):
        return cells, np.nan, np.nan
    cells = cells[np.argsort(low[cells])]
    first, last = float(low[cells[0]]), float(high[cells[-1]])
    return (cells, first, last) if rising else (cells[::-1], last, first)


def _numbers_behind(colors: Any) -> Floats:
    """One number per RGB cell: its place in the colour map that made it, else along its hues."""
    rgba = floats(colors) / (255 if colors.dtype.kind in "iu" else 1)
    cells = np.nan_to_num(rgba.reshape(-1, rgba.shape[-1]))
    shown = cells[:, 3] >= FAINT if cells.shape[1] == 4 else np.ones(len(cells), dtype=bool)
    if not shown.any():
        return np.full(rgba.shape[:2], np.nan)
    rgb = cells[:, :3]
    if not np.ptp(rgb, axis=0).any():  # one ink, which only its alpha can vary
        return np.asarray(cells[:, -1].reshape(rgba.shape[:2]))
    numbers = _places_in_a_colormap(rgb[shown]) if np.ptp(rgb, axis=1).any() else None
    if numbers is None:
        direction = np.linalg.eigh(np.cov(rgb.T))[1][:, -1]
        numbers = rgb[shown] @ direction / np.copysign(abs(direction).sum(), direction.sum())
    values = np.full(len(cells), np.nan)
    values[shown] = numbers
    return values.reshape(rgba.shape[:2])


def _places_in_a_colormap(rgb: Floats) -> Floats | None:
    distinct, which = np.unique(rgb, axis=0, return_inverse=True)
    if len(distinct) > 256:
        return None
    for name in matplotlib.colormaps:
        if name.endswith("_r"):
            continue
        palette = _palette(name)
        if abs(distinct[0] - palette).max(axis=1).min() <= 1 / 255:  # rules out most maps cheaply
            gaps = abs(distinct[:, None] - palette).max(axis=2)
            if gaps.min(axis=1).max() <= 1 / 255:
                return floats(gaps.argmin(axis=1)[which.ravel()] / (len(palette) - 1))
    return None


@cache
def _palette(name: str) -> Floats:
    colormap = matplotlib.colormaps[name]
    return floats(colormap(np.arange(colormap.N))[:, :3])
