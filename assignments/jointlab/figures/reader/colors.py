"""Reads which colour stands for which value, in a colour bar or in what it is a key to."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colorbar import Colorbar

from jointlab.figures.drawing import NO_SWATCHES, Floats
from jointlab.figures.reader.view import floats, packed, thinned

ALONG_A_BAR = 512  # twice the colours in a colour map, so that none is missed
OF_AN_IMAGE = 64


def color_bar_of(ax: Axes) -> Colorbar | None:
    return getattr(ax, "_colorbar", None)  # Matplotlib has no public way back from the axes


def bar_swatches(ax: Axes) -> Floats:
    bar = color_bar_of(ax)
    if bar is None:
        return NO_SWATCHES
    limits = ax.get_ylim() if bar.orientation == "vertical" else ax.get_xlim()
    return _swatches(bar.mappable, np.linspace(min(limits), max(limits), ALONG_A_BAR))


def image_swatches(artist: Any, values: Floats) -> Floats:
    some = thinned(values.ravel(), OF_AN_IMAGE)
    return _swatches(artist, some[np.isfinite(some)])


def _swatches(mappable: Any, values: Floats) -> Floats:
    if not len(values):
        return NO_SWATCHES
    return floats(np.column_stack([values, packed(mappable.to_rgba(values))]))
