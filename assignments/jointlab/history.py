"""What the cells that this kernel has run say about an answer."""

import ast
from collections.abc import Sequence
from typing import Any

from jointlab.definitions import Statement, definitions

# The names whose latest cell stopped before it gave them a value, each with the error.
stopped: dict[str, str] = {}


def cells_run(shell: Any) -> list[str]:
    return list(shell.history_manager.input_hist_raw)


def last_definition(name: str, cells: Sequence[str]) -> list[Statement]:
    """The statements that define the name, in the last of these cells that does so."""
    return next(filter(None, (definitions(cell, name) for cell in reversed(cells))), [])


def last_form(name: str, cells: Sequence[str]) -> list[str]:
    """Equal for definitions that differ only in spaces and comments. Empty if there is none."""
    return [statement.form for statement in last_definition(name, cells)]


def names_used(name: str, cells: Sequence[str]) -> set[str]:
    """The notebook's names on which this one rests, directly or through others."""
    found: set[str] = set()
    pending = [name]
    while pending:
        for statement in last_definition(pending.pop(), cells):
            pending += statement.reads - found
            found |= statement.reads
    return found


def line_with_dots(name: str, cells: Sequence[str]) -> str:
    """The first line of the definition on which `...` stands in place of code, if any."""
    for statement in last_definition(name, cells):
        nodes = [] if statement.error else list(ast.walk(ast.parse(statement.text, "<cell>")))
        # In `X[..., 0]` the dots are meant.
        slices = [node.slice for node in nodes if isinstance(node, ast.Subscript)]
        meant = {part for index in slices for part in ast.walk(index)}
        constants = [node for node in nodes if isinstance(node, ast.Constant) and node not in meant]
        if lines := [node.lineno for node in constants if node.value is ...]:
            return statement.text.split("\n")[min(lines) - 1].strip()
    return ""
