"""Puts off making tick objects, which take a third of the time that new axes cost.

Matplotlib makes them on first use, but its own set-up of an axis uses them at once, only to pass
on settings that it also stores for any tick made later.
"""

from collections.abc import Iterator
from typing import Any

from matplotlib import rcParams
from matplotlib.axis import Axis


class _Ticks:
    """Stands in for a tick list that is not made yet. One that is made takes precedence."""

    def __init__(self, real: Any, restyled: list[Axis]) -> None:
        self.real = real
        self.restyled = restyled

    def __get__(self, axis: Axis | None, owner: type) -> Any:
        return [] if axis in self.restyled else self.real.__get__(axis, owner)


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

    yield Axis, "set_tick_params", set_tick_params
    yield Axis, "set_clip_path", lambda *_, **__: None
    for name in ("majorTicks", "minorTicks"):
        yield Axis, name, _Ticks(vars(Axis)[name], restyled)
