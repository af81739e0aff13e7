"""Finds which known mistake, if any, explains a wrong result."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from jointlab.compare import Compare, agrees, numbers
from jointlab.verdict import WrongAnswer
from jointlab_grader.marking.calls import Call, output

Hint = tuple[str, str, str]  # the cause, the problem and the advice

# What an imitation or a rule raises on inputs of a form that it was not written for.
DOES_NOT_APPLY = WrongAnswer, ValueError, IndexError, ArithmeticError


@dataclass(frozen=True)
class KnownMistake:
    hint: Hint
    compare: Compare
    computes: Callable[..., Any] | None = None
    when: Callable[..., Any] | None = None

    def explains(self, result: Any, call: Call) -> bool:
        try:
            if self.when:
                with np.errstate(all="ignore"):
                    return bool(self.when(result, *call.args))
            return agrees(self.compare, result, output(self.computes, call))
        except DOES_NOT_APPLY:
            return False

    def is_chance(self, results: Mapping[Call, Any], failed: Call) -> bool:
        """A result that says little may match by chance, so then every call must match."""
        if self.when or not _says_little(results[failed]):
            return False
        return not all(self.explains(result, call) for call, result in results.items())


def _says_little(result: Any) -> bool:
    """Such as one number, a truth value, or an array of zeros."""
    try:
        return len(np.unique(numbers(result).round(3))) == 1
    except WrongAnswer:
        return False


def likeliest(
    mistakes: list[KnownMistake], results: Mapping[Call, Any], failed: Call
) -> KnownMistake | None:
    """Of those that explain the failed call, the first that explains most others."""
    suspects = [
        mistake
        for mistake in mistakes
        if mistake.explains(results[failed], failed) and not mistake.is_chance(results, failed)
    ]
    if len(suspects) < 2:
        return suspects[0] if suspects else None
    return max(suspects, key=lambda m: sum(m.explains(r, call) for call, r in results.items()))
