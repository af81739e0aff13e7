"""Reads what a legend says, and which colour each entry stands for."""

from collections.abc import Iterator
from typing import Any

from matplotlib.collections import Collection, PathCollection
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Patch

from jointlab.figures.drawing import NO_COLOR, Key
from jointlab.figures.reader.axis import words
from jointlab.figures.reader.points import shape_number
from jointlab.figures.reader.view import View

STYLE = "linestyle", "linewidth", "marker", "hatch", "alpha", "facecolor", "edgecolor"


def read_legends(view: View) -> Iterator[Key]:
    own = [child for child in view.ax.get_children() if isinstance(child, Legend)]
    for legend in own or view.ax.figure.legends:
        if legend.get_visible():
            yield Key(words(legend.get_title()))
            for text, handle in zip(legend.get_texts(), legend.legend_handles, strict=False):
                yield Key(words(text), _color(handle, view), _style(handle), _marker(handle))


def _color(handle: Any, view: View) -> int:
    if isinstance(handle, Line2D):
        face = view.ink(handle.get_markerfacecolor())
        has_marker = handle.get_marker() not in ("", "None", "none") and face != NO_COLOR
        return face if has_marker else view.ink(handle.get_color())
    if isinstance(handle, Patch | Collection):
        face = view.ink(handle.get_facecolor())
        return view.ink(handle.get_edgecolor()) if face == NO_COLOR else face
    return NO_COLOR


def _marker(handle: Any) -> int:
    if isinstance(handle, Line2D):
        marker = MarkerStyle(handle.get_marker(), handle.get_fillstyle())
        return shape_number(marker.get_path().transformed(marker.get_transform())) or -1
    paths = handle.get_paths() if isinstance(handle, PathCollection) else []
    return shape_number(paths[0]) if paths else -1


def _style(handle: Any) -> str:
    dashes = getattr(handle, "_unscaled_dash_pattern", None)  # custom ones are all called "--"
    return str([dashes, *(getattr(handle, f"get_{name}", str)() for name in STYLE)])
