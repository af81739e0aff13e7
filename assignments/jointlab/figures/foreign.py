"""Recognises plots made with a library whose figures we cannot read."""

from collections.abc import Iterable, Iterator
from types import FunctionType, ModuleType

from jointlab.verdict import CANNOT_JUDGE, WrongAnswer

# What gives each away, in the name of a module or of a kind of notebook output.
LIBRARIES = {
    "plotly": "plotly",
    "bokeh": "bokeh",
    "altair": "altair",
    "vega": "altair",
    "holoviews": "holoviews",
    "hvplot": "hvplot",
}


class Unreadable(WrongAnswer):
    """`what` names something that was drawn but cannot be read, such as "a table"."""

    def __init__(self, what: str) -> None:
        super().__init__(
            CANNOT_JUDGE,
            f"The checks cannot read {what}, so staff will look at this answer.",
            "To have it checked at once, draw on ordinary Matplotlib axes, or with seaborn.",
        )
        self.what = what


def refuse(names: Iterable[str]) -> None:
    """Raise Unreadable if one of the names belongs to another plotting library."""
    for name in names:
        for sign, library in LIBRARIES.items():
            if sign in name:
                raise Unreadable(f"a plot made with {library}")


def traces(function: object, result: object) -> Iterator[str]:
    """The modules of what a function returned, and of what it imports or refers to."""
    yield type(result).__module__
    if isinstance(function, FunctionType):
        for name in function.__code__.co_names:
            value = function.__globals__.get(name)
            if value is None:
                yield name if name.partition(".")[0] in LIBRARIES else ""
            elif isinstance(value, ModuleType):
                yield value.__name__
            else:
                yield str(getattr(value, "__module__", ""))
