"""Where things land in one set of axes, and whether they can be seen there."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba, to_rgba_array
from matplotlib.transforms import Transform

from jointlab.figures.drawing import NO_COLOR, Bools, Floats, Ints

FAINT = 0.005  # an alpha below which nothing shows, however many marks pile up
LEAST_CONTRAST = 0.02  # with the background
OPAQUE = 0.95
TINY = 0.3  # in points


def floats(values: Any) -> Floats:
    """A float64 copy, with NaN for masked entries."""
    if np.ma.isMaskedArray(values):
        values = np.ma.filled(values.astype(np.float64), np.nan)
    return np.array(values, dtype=np.float64)


def cycled(values: Any, n: int) -> Any:
    """One entry for each of n items, repeating the entries as a collection does."""
    return np.asarray(values)[np.arange(n) % len(values)]


def thinned(path: Floats, most: int) -> Floats:
    if len(path) <= most:
        return path
    return np.asarray(path[np.linspace(0, len(path) - 1, most).round().astype(int)])


def packed(rgba: Floats) -> Ints:
    """Each row's colour as 0xRRGGBB."""
    return np.asarray((rgba[:, :3] * 255).round().astype(np.int64) @ [1 << 16, 1 << 8, 1])


class View:
    def __init__(self, ax: Axes) -> None:
        self.ax = ax
        self.limits = np.sort([ax.get_xlim(), ax.get_ylim()])
        self._logarithmic = ax.get_xscale() == "log", ax.get_yscale() == "log"
        self.over_color = False  # what is being read lies on other ink, so even white shows
        self._background = np.ones(3)
        for patch, drawn in (ax.figure.patch, True), (ax.patch, ax.axison and ax.get_frame_on()):
            *color, alpha = to_rgba(patch.get_facecolor())
            if drawn and patch.get_visible():
                self._background += alpha * (np.array(color) - self._background)

    def to_data(self, points: Any, transform: Transform) -> Floats:
        xy = floats(points).reshape(-1, 2)
        if transform is self.ax.transData or not len(xy):
            return xy
        return floats((transform - self.ax.transData).transform(xy))

    def overlaps(self, axis: int, low: Any, high: Any, margin: float = 1e-9) -> Bools:
        """Which intervals along x (axis 0) or y (axis 1) reach inside the limits."""
        start, stop = self.limits[axis]
        if self._logarithmic[axis]:
            start, stop = start * (1 - margin), stop * (1 + margin)
        else:
            start, stop = start - margin * (stop - start), stop + margin * (stop - start)
        return np.asarray((high >= start) & (low <= stop))

    def inside(self, xy: Floats, margin: float = 1e-9) -> Bools:
        x, y = xy.T
        return self.overlaps(0, x, x, margin) & self.overlaps(1, y, y, margin)

    def touches(self, xy: Floats) -> bool:
        """Whether the box around the points reaches inside the limits."""
        return len(xy) > 0 and all(
            self.overlaps(axis, xy[:, axis].min(), xy[:, axis].max()) for axis in (0, 1)
        )

    def inks(self, colors: Any, n: int = 1, alpha: Any = None) -> Ints:
        """n packed colours, with NO_COLOR for those that would not show on the background."""
        rgba = to_rgba_array(colors, alpha)
        if not len(rgba):
            return np.full(n, NO_COLOR, dtype=np.int64)
        stands_out = abs(rgba[:, :3] - self._background).max(axis=1) >= LEAST_CONTRAST
        shows = (rgba[:, 3] >= FAINT) & (stands_out | self.over_color)
        return np.asarray(cycled(np.where(shows, packed(rgba), NO_COLOR), n), dtype=np.int64)

    def ink(self, color: Any, alpha: Any = None) -> int:
        return int(self.inks(color, 1, alpha)[0])


def either(first: Ints, second: Ints) -> Ints:
    """The first colour where it shows, else the second."""
    return np.where(first != NO_COLOR, first, second)


def are_opaque(colors: Any, n: int, alpha: Any = None) -> Bools:
    rgba = to_rgba_array(colors, alpha)
    return np.asarray(cycled(rgba[:, 3] >= OPAQUE, n)) if len(rgba) else np.zeros(n, dtype=bool)
