"""Reads what a legend says, and which colour each entry stands for."""

from collections.abc import Iterator
from typing import Any

from matplotlib.collections import Collection
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from jointlab.figures.drawing import NO_COLOR, Key
from jointlab.figures.reader.axis import words
from jointlab.figures.reader.view import View

STYLE = "linestyle", "linewidth", "marker", "hatch", "alpha", "facecolor", "edgecolor"


def read_legends(view: View) -> Iterator[Key]:
    own = [child for child in view.ax.get_children() if isinstance(child, Legend)]
    for legend in own or view.ax.figure.legends:
        if legend.get_visible():
            yield Key(words(legend.get_title()))
            for text, handle in zip(legend.get_texts(), legend.legend_handles, strict=False):
                yield Key(words(text), _color(handle, view), _style(handle))


def _color(handle: Any, view: View) -> int:
    if isinstance(handle, Line2D):
        face = view.ink(handle.get_markerfacecolor())
        has_marker = handle.get_marker() not in ("", "None", "none") and face != NO_COLOR
        return face if has_marker else view.ink(handle.get_color())
    if isinstance(handle, Patch | Collection):
        face = view.ink(handle.get_facecolor())
        return view.ink(handle.get_edgecolor()) if face == NO_COLOR else face
    return NO_COLOR


def _style(handle: Any) -> str:
    dashes = getattr(handle, "_unscaled_dash_pattern", None)  # custom ones are all called "--"
    return str([dashes, *(getattr(handle, f"get_{name}", str)() for name in STYLE)])
