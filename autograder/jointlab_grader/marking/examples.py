"""Puts a failure on a sample input into words."""

import builtins
from typing import Any

import numpy as np

from jointlab.answers import Raised
from jointlab.compare import MAX_PRINTED, brief, numbers, parts
from jointlab.plain import kind_of
from jointlab.verdict import WrongAnswer
from jointlab_grader.marking.attempt import Sampled
from jointlab_grader.marking.calls import Call

_MAX_CHARACTERS = 400  # of a result, which is the student's to choose
# These verdicts describe the result, which an answer could shape to spell out its input.
_DESCRIBE_THE_RESULT = {"wrong-type", "wrong-shape"}


def as_code(name: str, call: Call) -> str:
    return f"`{name}({call.text or ', '.join(map(brief, call.args))})`"


def quoted_failure(name: str, title: str, failure: WrongAnswer, sampled: Sampled) -> WrongAnswer:
    for call, result in sampled:
        if not isinstance(result, WrongAnswer):
            continue
        if not isinstance(failure, Raised):
            return result
        if isinstance(result, Raised) and result.kinds[:1] == failure.kinds[:1]:
            advice = f"{result.advice} The call was {as_code(name, call)}.".strip()
            return Raised(result.problem, advice, result.kinds)
    if not isinstance(failure, Raised):
        return failure
    kind = next((kind for kind in failure.kinds if hasattr(builtins, kind)), "Exception")
    return Raised(f"`{name}` stopped with `{kind}` on a hidden input.", _clue(title), failure.kinds)


def wrong_on_hidden_input(title: str, verdict: WrongAnswer) -> WrongAnswer:
    if verdict.cause in _DESCRIBE_THE_RESULT:
        problem = "For a hidden input, the result has the wrong type or shape."
        return WrongAnswer(verdict.cause, problem, _clue(title))
    return WrongAnswer(verdict.cause, verdict.problem, verdict.advice or _clue(title))


def _clue(title: str) -> str:
    return f"Try an input of your own that suits this step: {title}."


def contrast(result: Any, expected: Any) -> str:
    """What a call gave and what is right. Of large arrays, the entry in which they differ most."""
    wanted = expected if isinstance(expected, tuple) else (expected,)
    if any(np.size(part) > MAX_PRINTED for part in wanted):
        try:
            found = parts(result, len(wanted)) if isinstance(expected, tuple) else [result]
            return _worst_entry(found, [np.asarray(part, dtype=float) for part in wanted])
        except WrongAnswer:  # not even the shapes agree
            pass
    given = brief(result).replace("`", "'")
    if len(given) > _MAX_CHARACTERS:
        given = f"<{kind_of(result)}>"
    return f"gave `{given}`. A right result is `{brief(expected)}`."


def _worst_entry(results: list[Any], wanted: list[Any]) -> str:
    found = [numbers(result, right.shape) for result, right in zip(results, wanted, strict=True)]
    gaps = list(map(_gaps, found, wanted, strict=True))
    part = int(np.argmax([gap.max() for gap in gaps]))
    index = np.unravel_index(gaps[part].argmax(), gaps[part].shape)
    place = f" at `{brief(list(index))}`" if index else ""
    if len(wanted) > 1:
        place += f" in returned value {part + 1}"
    given, right = brief(found[part][index]), brief(wanted[part][index])
    return f"gave `{given}`{place}, where `{right}` is right."


def _gaps(found: Any, wanted: Any) -> Any:
    """Sizes count for far more than signs, which may be free to choose."""
    with np.errstate(all="ignore"):
        gaps = abs(abs(found) - abs(wanted)) + abs(found - wanted) / 1e6
    return np.where(np.isnan(found) == np.isnan(wanted), np.nan_to_num(gaps), np.inf)
