"""How every word of the vocabulary searches, and how it says that something is wrong."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from jointlab.figures.drawing import ARROWS, THREE_D, Axis, Drawing, Panel
from jointlab.figures.foreign import Unreadable
from jointlab.figures.once import once
from jointlab.verdict import WrongAnswer


@dataclass(frozen=True, eq=False)
class Found:
    """Where something is shown."""

    panel: Panel
    sideways: bool = field(default=False, kw_only=True)

    @property
    def axes(self) -> tuple[Axis, Axis]:
        """The axis of places, and that of heights."""
        return (self.panel.y, self.panel.x) if self.sideways else (self.panel.x, self.panel.y)


Hint = tuple[str, str, str]  # a cause, a problem and advice


class Flawed(WrongAnswer):
    """It is there, but drawn wrongly. Steps about its labels and the like can still be judged."""

    def __init__(self, found: Sequence[Found], cause: str, problem: str, advice: str) -> None:
        super().__init__(cause, problem, advice)
        self.found = list(found)


class Absent(WrongAnswer):
    """Nothing in the plot resembles it."""


@dataclass(frozen=True)
class Slip:
    """A known mistake. `shows` turns what is expected into what it gives, or a list of such."""

    shows: Callable[[Any], Any]
    cause: str
    problem: str
    advice: str
    near: bool = True  # if not, the plot is of something else, and no step earns anything


Slips = Sequence[Slip]


def search[F: Found](find: Callable[[Any], list[F]], expected: Any, slips: Slips) -> list[F]:
    """What `find` makes of what is expected. If it finds only a slip, that is raised."""
    if found := find(expected):
        return found
    for slip in slips:
        shown, hint = slip.shows(expected), (slip.cause, slip.problem, slip.advice)
        for version in shown if isinstance(shown, list) else [shown]:
            if found := find(version):
                raise Flawed(found, *hint) if slip.near else WrongAnswer(*hint)
    return []


def roughly(rule: Callable[..., list[Any]], *args: Any) -> list[Any]:
    """What `rule(*args)` finds, even if it is flawed, so that one mistake is charged once."""
    try:
        return once(rule, *args)
    except Flawed as verdict:
        return verdict.found


def part(rules: Sequence[Callable[[], list[Any]]], index: int, *hint: str) -> list[Any]:
    """What one of a plot's parts finds. If it is absent but another is there, `hint` is raised."""
    try:
        return rules[index]()
    except Absent:
        for rule in rules:
            with suppress(Absent):
                roughly(rule)
                raise WrongAnswer(*hint) from None
        raise


def over(drawing: Drawing, found: Sequence[Found]) -> Drawing:
    """Only the panels in which something was found, and their twins."""
    panels = (p for p in drawing.panels if any(p.overlies(each.panel) for each in found))
    return replace(drawing, panels=tuple(panels))


def absent(drawing: Drawing, *hint: str, could_be: str = "") -> WrongAnswer:
    """The verdict when nothing fits: `hint`, unless the whole plot gives a better reason.

    What cannot be read goes to staff, but arrows and 3D axes only where they `could_be` the answer.
    """
    unread = [*drawing.unread, *(what for panel in drawing.panels for what in panel.unread)]
    if doubts := [what for what in unread if what == could_be or what not in (ARROWS, THREE_D)]:
        return Unreadable(doubts[0])
    if any(panel.has_given for panel in drawing.panels):
        problem = f"{hint[1]} What `jointlab.show` draws does not count."
        return WrongAnswer("drawn-by-helper", problem, "Draw it with your own plotting calls.")
    if drawing.plots:
        return Absent(*hint)
    if THREE_D in unread:
        problem = "The plot has 3D axes, but the question asks for a flat one."
        return Absent("three-dimensional", problem, 'Leave out `projection="3d"`.')
    advice = "Draw inside the function, in a colour and size that show, within the axis limits."
    return Absent("empty-plot", "The function draws nothing that can be seen.", advice)


def not_shown(name: str, how: str, lookalike: bool, cause: str = "unrelated-plot") -> Hint:
    """The hint for a plot that lacks it. A `lookalike` is of the right kind, with other numbers."""
    if not lookalike:
        return cause, f"The plot does not show {name}.", how
    advice = "Check each step, and use the function's arguments, not the notebook's variables."
    return "other-data", f"The plot is of the right kind, but does not match {name}.", advice


def hidden(found: Sequence[Found], what: str, name: str) -> Flawed:
    advice = "The axis limits must take it all in, and nothing may be white, tiny or covered."
    return Flawed(found, f"hidden-{what}", f"Some of {name} is drawn but cannot be seen.", advice)


def missing(found: Sequence[Found], what: str, name: str) -> Flawed:
    advice = "Check any slice, and where each loop or `range` starts and ends."
    return Flawed(found, f"missing-{what}", f"Only part of {name} is drawn.", advice)


def swapped(found: Sequence[Found], name: str) -> Flawed:
    advice = "The first argument of `plot` or `scatter` runs across, and the second up."
    return Flawed(found, "axes-swapped", f"The axes of {name} are swapped.", advice)
