"""Recognises plots made with a library whose figures we cannot read."""

from collections.abc import Iterable, Iterator
from types import FunctionType, ModuleType

from jointlab.verdict import WrongAnswer

# What gives each away, in the name of a module or of a kind of notebook output.
LIBRARIES = {
    "plotly": "plotly",
    "bokeh": "bokeh",
    "altair": "altair",
    "vega": "altair",
    "holoviews": "holoviews",
    "hvplot": "hvplot",
}


def refuse(names: Iterable[str]) -> None:
    """Raise WrongAnswer if one of the names belongs to another plotting library."""
    for name in names:
        for sign, library in LIBRARIES.items():
            if sign in name:
                raise WrongAnswer(
                    "other-library",
                    f"This plot is made with {library}, which the checks cannot read.",
                    "Draw it with Matplotlib, or with seaborn or pandas, which use Matplotlib.",
                )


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
