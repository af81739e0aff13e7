"""Reads the answers to choice and matching questions, however they are typed."""

import re
from collections.abc import Sequence
from typing import Any

from jointlab.verdict import WrongAnswer

_FILLER = re.compile(r"\b(?:AND|OPTIONS?)\b|[\W_]")


def chosen(answer: Any, options: str, count: int | None = None) -> set[str]:
    """The options ticked by "AC", "a, c", ["A", "C"] and the like. Options may be digits."""
    ticked = set(_symbols(answer, options))
    if not ticked:
        raise _wrong_format("Nothing is chosen.", options)
    if count is not None and len(ticked) != count:
        raise _wrong_format(f"Choose exactly {count}; this answer has {len(ticked)}.", options)
    return ticked


def matched(answer: Any, items: Sequence[str], options: str) -> dict[str, str]:
    """The option given to each item, from a dict or from the options in the items' order.

    An item that is still blank is left out.
    """
    from jointlab.answers import is_blank  # here, so that `chosen` does not load NumPy

    if isinstance(answer, dict):
        given = {_key(key): value for key, value in answer.items() if not is_blank(value)}
        if not given.keys() <= {_key(item) for item in items}:
            raise _wrong_format(f"Keep the keys as given: {', '.join(items)}.", options)
        return {
            item: chosen(given[_key(item)], options, count=1).pop()
            for item in items
            if _key(item) in given
        }
    in_order = _symbols(answer, options)
    if len(in_order) != len(items):
        raise _wrong_format(f"Give one option for each of: {', '.join(items)}.", options)
    return dict(zip(items, in_order, strict=True))


def _key(key: str) -> str:
    return "".join(key.lower().split())


def _symbols(answer: Any, options: str) -> list[str]:
    if hasattr(answer, "ravel"):  # an array
        answer = answer.ravel().tolist()
    if isinstance(answer, list | tuple):
        return [symbol for item in answer for symbol in _symbols(item, options)]
    if isinstance(answer, float) and answer.is_integer():
        answer = int(answer)
    symbols = list(_FILLER.sub("", str(answer).upper()))
    if not isinstance(answer, str | int) or not set(symbols) <= set(options):
        problem = "The answer holds something that is not one of the options."
        if options.isalpha() and not isinstance(answer, str):
            problem += " Is it a `...`, or a letter without quotes?"
        raise _wrong_format(problem, options)
    return symbols


def _wrong_format(problem: str, options: str) -> WrongAnswer:
    quotes = ", in quotes" if options.isalpha() else ""
    return WrongAnswer("wrong-format", problem, f"The options are {', '.join(options)}{quotes}.")
