"""Tells what the course's own picture helpers draw from what the student draws."""

import sys
from collections.abc import Iterator
from types import FrameType
from typing import Any

from matplotlib.artist import Artist

HELPERS = "jointlab.show"


def is_given(artist: Artist) -> bool:
    return artist.get_gid() == HELPERS


def substitutes() -> Iterator[tuple[object, str, object]]:
    """(owner, name, value) for the attribute to replace, so that helpers' artists get a tag."""
    real_set_figure = Artist.set_figure

    def set_figure(artist: Artist, fig: Any) -> None:
        real_set_figure(artist, fig)
        if _helper_is_drawing(sys._getframe()):
            artist.set_gid(HELPERS)

    yield Artist, "set_figure", set_figure


def _helper_is_drawing(frame: FrameType | None) -> bool:
    """The nearest caller decides, because a helper may call the notebook's own function back."""
    while frame:
        module = str(frame.f_globals.get("__name__", "__main__"))
        if module in ("__main__", "jointlab.figures.stage"):
            return False
        if module.startswith(HELPERS):
            return True
        frame = frame.f_back
    return False
