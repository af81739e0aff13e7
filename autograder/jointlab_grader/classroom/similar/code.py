"""Reduces code to traits that survive new names, new comments and another order of lines."""

import ast
import builtins
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from jointlab.definitions import statements

OTHER_CODE = "other code"  # the part that holds whatever answers no question
_BUILTINS = frozenset(dir(builtins))
_EXPRESSIONS = (ast.Call, ast.BinOp, ast.Subscript, ast.Compare, ast.comprehension)
_BLOCKS = frozenset({"body", "orelse", "finalbody", "handlers", "cases"})
_IGNORED = frozenset({"ctx", "annotation", "returns", "type_comment", "type_params", "kind"})


@dataclass
class Piece:
    """One top-level statement."""

    lines: list[str]
    traits: set[str] = field(default_factory=set)
    # The trait of each statement in it, with the numbers of that statement's own lines.
    places: list[tuple[str, range]] = field(default_factory=list)


class CodeReader:
    """Reads one notebook's cells in order, since a name is known only once it is imported."""

    def __init__(self, questions: Collection[str]) -> None:
        self._questions = questions
        self._functions = {name: name for name in questions}
        self._piece = Piece([])
        self._first_line = 0

    def pieces(self, cell: str) -> list[tuple[str, Piece]]:
        """Each with its part: the question that it answers, or else the one that it leads up to."""
        found: list[tuple[str, Piece]] = []
        waiting: list[Piece] = []
        for node, lines, first_line in _top_level(cell):
            self._piece, self._first_line = Piece(lines), first_line
            with suppress(RecursionError):
                self._statement(node)
            waiting.append(self._piece)
            if (name := _name_given(node)) in self._questions:
                found += [(name, piece) for piece in waiting]
                waiting = []
        last = found[-1][0] if found else OTHER_CODE
        return found + [(last, piece) for piece in waiting]

    def _statement(self, node: ast.AST) -> None:
        match node:
            case ast.ImportFrom(names=aliases):
                self._functions |= {alias.asname or alias.name: alias.name for alias in aliases}
                return
            case ast.Import() | ast.Pass() | ast.Expr(ast.Constant()):
                return
            case ast.Assign() if _name_given(node) in self._questions and _is_choice(node.value):
                return
        inner = [child for name in node._fields if name in _BLOCKS for child in getattr(node, name)]
        if isinstance(node, ast.stmt) and not isinstance(node, ast.FunctionDef | ast.ClassDef):
            trait = self._fields(node, skip=_BLOCKS)
            last = node.lineno if inner else node.end_lineno or node.lineno
            lines = range(node.lineno - self._first_line, last - self._first_line + 1)
            self._piece.traits.add(trait)
            self._piece.places.append((trait, lines))
        for child in inner:
            self._statement(child)

    def _form(self, node: object) -> str:
        """The node as text, without the names of variables and the wording of strings."""
        if isinstance(node, ast.Name | ast.arg):
            return "_"
        if isinstance(node, list):
            return f"[{','.join(map(self._form, node))}]"
        if isinstance(node, ast.Constant):
            if not isinstance(node.value, str):
                return repr(node.value) if not isinstance(node.value, int) else hex(node.value)
            self._piece.traits.add(f"text {node.value.casefold()}")
            return "text"
        if not isinstance(node, ast.AST):
            return str(node)
        form = self._call(node) if isinstance(node, ast.Call) else self._fields(node)
        if isinstance(node, _EXPRESSIONS):
            self._piece.traits.add(form)
        return form

    def _call(self, node: ast.Call) -> str:
        function = self._form(node.func)
        if isinstance(node.func, ast.Name):
            name = node.func.id
            function = self._functions.get(name, name if name in _BUILTINS else "_")
        keywords = sorted(map(self._form, node.keywords))
        return f"{function}({self._form(node.args)},{','.join(keywords)})"

    def _fields(self, node: ast.AST, skip: Collection[str] = ()) -> str:
        names = (name for name in node._fields if name not in _IGNORED and name not in skip)
        return f"{type(node).__name__}({','.join(self._form(getattr(node, n)) for n in names)})"


def _top_level(cell: str) -> Iterator[tuple[ast.stmt, list[str], int]]:
    """Each statement with its lines, the comments above it included, and the first one's number."""
    try:
        sources = [(cell, ast.parse(cell, "<cell>"))]
    except SyntaxError, ValueError, RecursionError, MemoryError:
        sources = []
        for statement in statements(cell):
            with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
                sources.append((statement.text, ast.parse(statement.text, "<cell>")))
    for source, tree in sources:
        lines, done = source.split("\n"), 0
        for node in tree.body:
            end = node.end_lineno or node.lineno
            yield node, lines[done:end], done + 1
            done = end


def _name_given(node: ast.AST) -> str:
    match node:
        case ast.FunctionDef(name) | ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name
    return ""


def _is_choice(value: ast.expr) -> bool:
    return all(not isinstance(node, ast.Name) for node in ast.walk(value))
