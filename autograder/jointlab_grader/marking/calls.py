"""The calls that are made to a student's function: hidden ones, and samples that may be shown."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

Args = tuple[Any, ...]
# Makes one call's arguments, or a list of them if several calls must all be right.
Inputs = Callable[[np.random.Generator], Args | list[Args]]

# Hidden inputs are drawn with the seed, the question and the step. Samples never are.
_SAMPLE_ENTROPY = (0,)

_drawing_calls = threading.Lock()


@dataclass(frozen=True, eq=False)
class Call:
    args: Args
    text: str = ""  # the arguments as code, if they are too long to print


def draw_calls(inputs: Inputs, entropy: tuple[int, ...]) -> list[Call]:
    with _drawing_calls:  # every thread must get the same Call objects
        return _cached_calls(inputs, entropy)


@cache
def _cached_calls(inputs: Inputs, entropy: tuple[int, ...]) -> list[Call]:
    drawn = inputs(np.random.default_rng(entropy))
    calls = drawn if isinstance(drawn, list) else [drawn]
    if not calls or not all(isinstance(args, tuple) for args in calls):
        raise TypeError("a step's inputs must return a tuple of arguments; for one, write `(x,)`")
    return [Call(args) for args in calls]


def safe_samples(examples: Iterable[Call], inputs: Inputs, hidden: list[Call]) -> list[Call]:
    """The examples and then fresh draws, less any that would give a hidden input away.

    A maker may ignore its generator for some of its arguments, or for all.
    """
    declared = [call for call in examples if not any(_same(call, other) for other in hidden)]
    drawn = [
        call
        for call in draw_calls(inputs, _SAMPLE_ENTROPY)
        if not any(_same(call, other) or _share_data(call, other) for other in hidden)
    ]
    return declared + drawn


def _same(call: Call, other: Call) -> bool:
    return _equal(call.args, other.args)


def _share_data(call: Call, other: Call) -> bool:
    return any(
        isinstance(mine, np.ndarray | list) and _equal(mine, theirs)
        for mine, theirs in zip(call.args, other.args, strict=False)
    )


def _equal(first: Any, second: Any) -> bool:
    if isinstance(first, np.random.Generator):  # it is never printed, so it tells no calls apart
        return True
    if isinstance(first, tuple | list) and isinstance(second, tuple | list):
        return len(first) == len(second) and all(map(_equal, first, second, strict=True))
    if isinstance(first, np.ndarray) and first.dtype.kind == "f":
        return bool(np.array_equal(first, second, equal_nan=True))
    return bool(np.array_equal(first, second))


@cache
def in_floats(call: Call) -> Call:
    """The same call, with its arrays of integers made floats."""
    return Call(tuple(a.astype(float) if isinstance(a, np.ndarray) else a for a in call.args))


@cache
def output(function: Callable[..., Any], call: Call) -> Any:
    """What a reference, or an imitation of a mistake, gives."""
    with np.errstate(all="ignore"):  # mistakes divide by zero
        return function(*call.args)
