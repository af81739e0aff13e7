"""Puts right answers in place of a notebook's wrong ones, for follow-through marks.

A function's stand-in holds no code. It asks the grader, which has the solution run elsewhere.
"""

import builtins
import copy
import inspect
import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from jointlab.plain import plain

Ask = Callable[[dict[str, Any]], dict[str, Any]]


class StandIns:
    def __init__(self, values: dict[str, Any], functions: list[str], ask: Ask) -> None:
        self._values = values
        self._functions = {name: _Function(name, ask) for name in functions}

    def pin(self, names: dict[str, Any]) -> None:
        """Call this after each statement, which may have defined or changed one of them."""
        names.update(copy.deepcopy(self._values))
        for name, stand_in in self._functions.items():
            own = names.get(name)
            if own is not stand_in and callable(own):
                stand_in.replace(own)
                # It may come from the student's module, whose other functions call it there.
                home = getattr(own, "__globals__", {})
                if home.get(name) is own:
                    home[name] = stand_in
            names[name] = stand_in


class _Function:
    """Is called as the student's own version was, and gives what the solution gives."""

    def __init__(self, name: str, ask: Ask) -> None:
        self.__name__ = name
        self._own: Any = None
        self._signature: inspect.Signature | None = None
        self._ask = ask
        self._own_shapes: dict[str, tuple[int, ...] | None] = {}

    def replace(self, own: Callable[..., Any]) -> None:
        self._own, self._signature = own, None
        with suppress(TypeError, ValueError):
            self._signature = inspect.signature(own)

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        suits_own = False
        if self._signature is not None:
            with suppress(TypeError):  # its parameters may have other names, or defaults
                bound = self._signature.bind(*args, **keywords)
                bound.apply_defaults()
                args, keywords = bound.args, bound.kwargs
                suits_own = True
        request = {
            "stand_in": self.__name__,
            "suits_own": suits_own,
            "args": [_sendable(value) for value in args],
            "keywords": {name: _sendable(value) for name, value in keywords.items()},
        }
        match self._ask(request):
            case {"raises": kind}:
                raise getattr(builtins, kind)()
            case {"figures": pickled}:
                pickle.loads(pickled)  # they join pyplot's, as if they were drawn here
                return None
            case {"value": value, "reshaped": True}:
                return self._shaped_as_own(value, args, keywords)
            case reply:
                return reply["value"]

    def _shaped_as_own(self, value: Any, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        """The student's version may take one number or a grid, where the solution takes a row."""
        shapes = str([np.shape(argument) for argument in args])
        if shapes not in self._own_shapes:
            self._own_shapes[shapes] = None
            with suppress(Exception):
                self._own_shapes[shapes] = np.shape(self._own(*copy.deepcopy(args), **keywords))
        shape = self._own_shapes[shapes]
        if isinstance(value, np.ndarray) and shape is not None and np.prod(shape) == value.size:
            return value.reshape(shape)[()]
        return value


def _sendable(value: Any) -> Any:
    if isinstance(value, np.random.Generator):
        return {"seed": int(value.integers(2**62))}
    return plain(value)


def pickled_figures(draw: Callable[[], Any]) -> bytes:
    """What the solution's function draws. Without a screen, `show` leaves the figures open."""
    try:
        draw()
        return pickle.dumps([plt.figure(number) for number in plt.get_fignums()])
    finally:
        plt.close("all")
