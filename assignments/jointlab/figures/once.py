"""Spares a rule from searching again when a later step of the question builds on it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any


class _Same:
    """Equal only for the very same object, which it keeps alive. Arrays cannot be hashed."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.value is self.value


def once[R](rule: Callable[..., R], *args: Any) -> R:
    """`rule(*args)`, or what that gave a moment ago."""
    found: R = _remembered(rule, *map(_Same, args))
    return found


@lru_cache(maxsize=16)
def _remembered(rule: Callable[..., Any], *args: _Same) -> Any:
    return rule(*(each.value for each in args))
