"""Makes an axis's further ticks as copies of its first.

Matplotlib builds each from five new artists, and then gives it the first one's style anyway.
"""

from copy import copy
from typing import Any

from matplotlib.axis import Axis, Tick, XTick, YTick

_BUILD = Axis.get_major_ticks
_LINES, _LABELS = ("tick1line", "tick2line", "gridline"), ("label1", "label2")


def install() -> None:
    Axis.get_major_ticks = _get_major_ticks  # type: ignore[method-assign, assignment]


def _get_major_ticks(axis: Any, numticks: int | None = None) -> Any:
    wanted = len(axis.get_majorticklocs()) if numticks is None else numticks
    ticks = axis.majorTicks
    if ticks and type(ticks[0]) in (XTick, YTick):  # polar and 3D ticks have parts of their own
        ticks += [_copied(ticks[0]) for _ in range(wanted - len(ticks))]
    return _BUILD(axis, wanted)


def _copied(first: Tick) -> Tick:
    tick: Tick = _shallow(first)
    for name in (*_LINES, *_LABELS):
        setattr(tick, name, _shallow(getattr(first, name)))
    for label in (tick.label1, tick.label2):
        vars(label)["_fontproperties"] = copy(label.get_fontproperties())  # it is changed in place
    return tick


def _shallow(artist: Any) -> Any:
    """`copy` would drop the callback by which an artist tells its figure of a change."""
    twin = object.__new__(type(artist))
    vars(twin).update(vars(artist))
    return twin
