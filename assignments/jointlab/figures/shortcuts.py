"""Spares Matplotlib work whose result no reader of the figure would see.

Tick objects take a third of the time that new axes cost. Matplotlib makes them on first use, but
its own set-up of an axis uses them at once, only to pass on settings that later ticks get anyway.
"""

from collections.abc import Iterator
from typing import Any

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.patches import Patch, Rectangle

_REAL_UPDATE_PATCH_LIMITS = Axes._update_patch_limits  # type: ignore[attr-defined]


class _Ticks:
    """Stands in for a tick list that is not made yet. One that is made takes precedence."""

    def __init__(self, real: Any, restyled: list[Axis]) -> None:
        self.real = real
        self.restyled = restyled

    def __get__(self, axis: Axis | None, owner: type) -> Any:
        return [] if axis in self.restyled else self.real.__get__(axis, owner)


def _update_patch_limits(ax: Axes, patch: Patch) -> None:
    """Matplotlib looks for the turning points of each edge as a curve, even those of a bar."""
    in_data = ax.name == "rectilinear" and patch.get_data_transform() is ax.transData
    if not (in_data and type(patch) is Rectangle and patch.get_angle() == 0):
        _REAL_UPDATE_PATCH_LIMITS(ax, patch)
    elif patch.get_width() or patch.get_height():
        ax.update_datalim(patch.get_bbox().get_points())


def substitutes() -> Iterator[tuple[object, str, object]]:
    """(owner, name, value) for each attribute to replace. Only for figures that are not drawn."""
    restyled: list[Axis] = []
    real_restyle = Axis.set_tick_params

    def set_tick_params(axis: Axis, *args: Any, **options: Any) -> Any:
        # Only a tick that is made now remembers a style that hides ticks, once that style ends.
        if not (rcParams["xtick.major.size"] and rcParams["ytick.major.size"]):
            return real_restyle(axis, *args, **options)
        restyled.append(axis)
        try:
            return real_restyle(axis, *args, **options)
        finally:
            restyled.pop()

    real_get_ticks = Axis.get_major_ticks

    def get_major_ticks(axis: Axis, numticks: int | None = None) -> Any:
        return [] if numticks == 0 else real_get_ticks(axis, numticks)  # as for `set_xticks([])`

    yield Axis, "set_tick_params", set_tick_params
    yield Axis, "get_major_ticks", get_major_ticks
    yield Axes, "_update_patch_limits", _update_patch_limits
    for owner in Artist, Axis:
        yield owner, "set_clip_path", lambda *_, **__: None
    for name in ("majorTicks", "minorTicks"):
        yield Axis, name, _Ticks(vars(Axis)[name], restyled)
