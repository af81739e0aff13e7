"""Reads an answer such as `choice = ["A", "D"]`, which needs no worker to give its value."""

import ast
from contextlib import suppress
from typing import Any

from jointlab.answers import is_blank
from jointlab.plain import plain
from jointlab_grader.grading.plan import Cells
from jointlab_grader.worker.wire import BadMessage, decode, encode

_LONGEST = 2000  # characters


class LiteralAnswer(dict[str, Any]):
    """A namespace for `judge`."""

    trouble = None


def literal_answer(name: str, cells: Cells) -> LiteralAnswer | None:
    """None unless the cells hold that one assignment, and it is no blank."""
    source = "\n".join(cells.values())
    with suppress(
        SyntaxError, ValueError, TypeError, OverflowError, MemoryError, RecursionError, BadMessage
    ):
        match ast.parse(source).body if len(source) <= _LONGEST else None:
            case [ast.Assign([ast.Name(target)], written)] if target == name:
                if not is_blank(value := ast.literal_eval(written)):
                    return LiteralAnswer({name: decode(encode(plain(value)))})  # as from a worker
    return None
