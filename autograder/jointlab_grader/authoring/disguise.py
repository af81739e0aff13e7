"""Copies a notebook as somebody would who wants to hide it. For synthetic classes."""

import ast
import copy
import random
from collections.abc import Collection
from typing import Any

from jointlab_grader.model.course import Homework

_NAMES = ("val", "tmp", "res", "arr", "item", "out", "part", "cur", "data", "thing")
_COMMENTS = ("next step", "as in the lecture", "work it out", "this is the main part", "tidy up")


def disguised(homework: Homework, notebook: Any, rng: random.Random) -> Any:
    """Its functions get new variable names, new comments and, where it is harmless, a new order."""
    notebook = copy.deepcopy(notebook)
    given = {cell.source for cell in homework.blank_cells}
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code" and source not in given:
            cell["source"] = _disguised_cell(source, rng)
    return notebook


def _disguised_cell(source: str, rng: random.Random) -> str:
    try:
        tree = ast.parse(source)
    except SyntaxError:
        return source
    for function in tree.body:
        if isinstance(function, ast.FunctionDef):
            _rename(function, rng)
            _reorder(function.body)
    lines = ast.unparse(tree).split("\n")
    lines[-1] += f"  # {rng.choice(_COMMENTS)}"
    return "\n".join([f"# {rng.choice(_COMMENTS)}", *lines])


def _rename(function: ast.FunctionDef, rng: random.Random) -> None:
    parameters = {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
    local = sorted(_names(function, ast.Store) - parameters)
    renamed = {name: f"{rng.choice(_NAMES)}{number}" for number, name in enumerate(local)}
    for node in ast.walk(function):
        if isinstance(node, ast.Name):
            node.id = renamed.get(node.id, node.id)


def _reorder(body: list[ast.stmt]) -> None:
    """Swaps neighbouring assignments of which neither touches a name that the other sets."""
    for index in range(len(body) - 1):
        first, second = body[index : index + 2]
        if isinstance(first, ast.Assign) and isinstance(second, ast.Assign):
            shared = _names(first, ast.expr_context) & _names(second, ast.expr_context)
            if not shared & _set_by([first, second]):
                body[index : index + 2] = second, first


def _set_by(statements: Collection[ast.Assign]) -> set[str]:
    targets = (target for statement in statements for target in statement.targets)
    return {name for target in targets for name in _names(target, ast.expr_context)}


def _names(tree: ast.AST, context: type[ast.expr_context]) -> set[str]:
    nodes = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return {node.id for node in nodes if isinstance(node.ctx, context)}
