"""Reads patches, filled areas and contours."""

from collections.abc import Iterator

import numpy as np
from matplotlib.collections import Collection
from matplotlib.contour import ContourSet
from matplotlib.patches import Ellipse, Patch
from matplotlib.path import Path

from jointlab.figures.drawing import NO_COLOR, Bars, Contour, Floats, Region
from jointlab.figures.reader.bars import staircases
from jointlab.figures.reader.points import edge_inks
from jointlab.figures.reader.view import View, either, floats, thinned

MOST_CORNERS = 20_000  # of one region
CONTOUR_POINTS = 100_000  # shared among the levels of one call
BLACK = 0  # hatching shades a shape in the colour of its edge, else in black
_ANGLES = np.linspace(0, 2 * np.pi, 129)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def read_patch(patch: Patch, view: View) -> Iterator[Region | Bars | Contour]:
    face = view.ink(patch.get_facecolor()) if patch.get_fill() else NO_COLOR
    edge = view.ink(patch.get_edgecolor()) if patch.get_linewidth() else NO_COLOR
    if face == NO_COLOR and patch.get_hatch():
        face = max(edge, BLACK)
    if max(face, edge) == NO_COLOR:
        return
    is_ellipse = isinstance(patch, Ellipse)
    for piece in [_CIRCLE] if is_ellipse else _pieces(patch.get_path()):
        own = patch.get_patch_transform().transform(piece)
        outline = view.to_data(own, patch.get_data_transform())
        yield from _region(outline, face, edge, view)
        if is_ellipse and view.touches(outline):
            yield Contour(np.nan, np.nan, face != NO_COLOR, (outline,))


def read_polygons(polygons: Collection, view: View) -> Iterator[Region | Bars]:
    paths = polygons.get_paths()
    faces = view.inks(polygons.get_facecolor(), len(paths))
    edges = edge_inks(polygons, len(paths), view)
    if polygons.get_hatch():
        faces = either(faces, np.maximum(edges, BLACK))
    for path, face, edge in zip(paths, faces, edges, strict=True):
        if max(face, edge) != NO_COLOR:
            for piece in _pieces(path):
                outline = view.to_data(piece, polygons.get_transform())
                yield from _region(outline, int(face), int(edge), view)


def read_contours(contours: ContourSet, view: View) -> Iterator[Contour]:
    paths = contours.get_paths()
    lower = upper = floats(contours.levels)
    if contours.filled:
        below = [-np.inf] * (contours.extend in ("min", "both"))
        above = [np.inf] * (contours.extend in ("max", "both"))
        bounds = np.concatenate([below, lower, above])
        lower, upper = bounds[:-1], bounds[1:]
    faces = view.inks(contours.get_facecolor(), len(paths))
    colors = either(faces, edge_inks(contours, len(paths), view))
    share = min(1, CONTOUR_POINTS / max(1, sum(len(path) for path in paths)))
    for path, color, low, high in zip(paths, colors, lower, upper, strict=False):
        pieces = (thinned(piece, max(16, int(len(piece) * share))) for piece in _pieces(path))
        placed = (view.to_data(piece, contours.get_transform()) for piece in pieces)
        seen = tuple(piece for piece in placed if view.touches(piece))
        if seen and color != NO_COLOR:
            yield Contour(float(low), float(high), bool(contours.filled), seen)


def _region(outline: Floats, face: int, edge: int, view: View) -> Iterator[Region | Bars]:
    outline = outline[np.isfinite(outline).all(axis=1)]
    if view.touches(outline):
        color = edge if face == NO_COLOR else face
        yield Region(thinned(outline, MOST_CORNERS), face != NO_COLOR, color)
        if face != NO_COLOR:  # a fill closes the outline, whether or not the path does
            outline = np.vstack([outline, outline[:1]])
        yield from staircases(outline, color, view)


def _pieces(path: Path) -> list[Floats]:
    """The connected pieces of a path. Curves are stood in for by their control points."""
    vertices = floats(path.vertices)
    if path.codes is None or not len(vertices):
        return [vertices]
    codes = np.asarray(path.codes)
    cuts = np.flatnonzero(codes == Path.MOVETO)[1:]
    pieces = np.split(vertices, cuts)
    for piece, own_codes in zip(pieces, np.split(codes, cuts), strict=True):
        piece[own_codes == Path.CLOSEPOLY] = piece[0]  # the vertex stored there means nothing
    return pieces
