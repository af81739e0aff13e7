"""Finds what a cell's statements define and use, without running them.

This is the one finder of answers: intake, grading and the export all go by it. It takes any text,
with magics and syntax errors.
"""

import ast
import re
import symtable
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

_LONGEST_PARSED = 200_000  # characters; a syntax tree is a hundred times the size of its text
_MOST_ERRORS = 20  # in one cell; what follows them is left unread
_MOST_MARGIN_LINES = 200  # inside one statement of a cell that has an error

_TIMING = re.compile(r"^([ \t]*)%%?(?:time|capture)\b[ \t]*", re.MULTILINE)
_MAGIC = re.compile(r"^([ \t]*)(?:(\w+ *= *)?[%!][%!\w./].*|\??[\w.]+\?\??)$", re.MULTILINE)
_STARTS = re.compile(r"(?![\s#)\]}]|$|(?:else|elif|except|finally)\b)")
_UNFINISHED = re.compile("never closed|unterminated triple|unexpected EOF")
_HEAD = re.compile(r"(?:def[ \t]++|(?=\w++[ \t]*+(?::[^=\n]*+)?=(?!=)))(\w+)")
_CHECK = re.compile(
    r"""^[^#\n]{0,200}?\.check\(\s*(?:question\s*=\s*)?["'](\w+)["']""", re.MULTILINE
)
_REACH_ANYTHING = {
    *("get_ipython", "exec", "globals"),
    *("open", "os", "sys", "save", "savez", "savetxt", "to_csv", "write_text"),  # files and paths
}
_SCOPES = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


@dataclass(frozen=True)
class Statement:
    """One top-level statement."""

    lines: range  # within its cell, from 0
    text: str  # as plain Python, without magics
    defines: frozenset[str]  # the notebook's names that it binds
    changes: frozenset[str] = frozenset()  # those that it may change in place
    is_blank: bool = False  # it holds only `...`, as the notebook gave it
    is_typed: bool = False  # it assigns a value that is written out, and not computed
    is_opaque: bool = False  # such as a magic or a star import: any later code may depend on it
    error: str = ""  # why it is not Python; its name is then read from its first words

    @cached_property
    def reads(self) -> frozenset[str]:
        """The notebook's names that it uses, now or when it is called."""
        try:
            return frozenset(_global_names(symtable.symtable(self.text, "<cell>", "exec")))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return frozenset(re.findall(r"[^\W\d]\w*", self.text))

    @cached_property
    def form(self) -> str:
        """Equal for statements that differ only in spaces, quotes and comments."""
        try:
            return ast.dump(_parse(self.text))
        except (SyntaxError, RecursionError):
            return "".join(self.text.split())


@lru_cache(maxsize=256)
def statements(cell: str) -> tuple[Statement, ...]:
    """A statement with a syntax error is among them, and so are the sound ones around it."""
    try:
        return tuple(_sound(cell.split("\n"), _parse(cell), 0))
    except SyntaxError:
        plain = _MAGIC.sub(r"\1\2get_ipython()", _TIMING.sub(r"\1", textwrap.dedent(cell)))
    lines = plain.split("\n")
    try:
        return tuple(_sound(lines, _parse(plain), 0))
    except SyntaxError:
        return tuple(_piece_by_piece(lines))


def definitions(cell: str, name: str) -> list[Statement]:
    """The statements of the cell that bind `name`."""
    return [found for found in statements(cell) if name in found.defines] if name in cell else []


def checked(cell: str) -> set[str]:
    """The questions whose checks the cell runs."""
    return set(_CHECK.findall(cell)) if ".check(" in cell else set()


def _parse(text: str) -> ast.Module:
    if len(text) > _LONGEST_PARSED:
        raise SyntaxError("too long to read")
    try:
        return ast.parse(text, "<cell>")
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error)) from error


# A student's "\sigma" is not for the grader to complain of.
warnings.filterwarnings("ignore", module="<cell>")


def _piece_by_piece(lines: list[str]) -> Iterator[Statement]:
    """Cuts at each line that starts at the margin, and joins pieces while a bracket is open."""
    cuts = [0]
    for number, (above, line) in enumerate(pairwise(lines), start=1):
        if _STARTS.match(line) and not above.startswith("@"):
            cuts.append(number)
    cuts.append(len(lines))
    at = errors = 0
    while at < len(cuts) - 1 and errors < _MOST_ERRORS:
        start, problems = cuts[at], []
        for end in cuts[at + 1 : at + 1 + _MOST_MARGIN_LINES]:
            try:
                tree = _parse("\n".join(lines[start:end]))
            except SyntaxError as error:
                problems.append(error)
                if _UNFINISHED.search(error.msg):
                    continue
            else:
                yield from _sound(lines, tree, start)
                at += len(problems)
                problems = []
            break
        if problems:
            yield _broken(lines, range(start, cuts[at + 1]), problems[0])
            errors += 1
        at += 1


def _broken(lines: list[str], span: range, error: SyntaxError) -> Statement:
    text = "\n".join(lines[span.start : span.stop])
    head = _HEAD.match(text)
    problem = f"{error.msg} (line {span.start + (error.lineno or 1)})"
    return Statement(span, text, frozenset(head.groups() if head else ()), error=problem)


def _sound(lines: list[str], tree: ast.Module, offset: int) -> Iterator[Statement]:
    for node in tree.body:
        first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
        last = node.end_lineno or first
        own = [line.encode(errors="replace") for line in lines[offset + first - 1 : offset + last]]
        if own:  # a semicolon lets statements share a line, and offsets count bytes
            own[-1] = own[-1][: node.end_col_offset]
            own[0] = own[0][node.col_offset :]
        parts = list(_run_at_once(node))
        defines = frozenset(name for part in parts for name in _bound(part))
        value = node.value if isinstance(node, ast.Assign | ast.AnnAssign) else None
        names = {part.id for part in parts if isinstance(part, ast.Name)}
        names |= {part.attr for part in parts if isinstance(part, ast.Attribute)}
        yield Statement(
            lines=range(offset + first - 1, offset + last),
            text=b"\n".join(own).decode(errors="replace"),
            defines=defines - {"*"},
            changes=frozenset(name for part in parts for name in _changed(part)),
            is_blank=_is_stub(node) if isinstance(node, ast.FunctionDef) else _is_gap(value),
            is_typed=value is not None and not any(map(_computes, _run_at_once(value))),
            is_opaque="*" in defines or bool(names & _REACH_ANYTHING),
        )


def _run_at_once(statement: ast.AST) -> Iterator[ast.AST]:
    """Its nodes, less the insides of functions and classes."""
    pending: list[ast.AST] = [statement]
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, _SCOPES | ast.Lambda):
            own_variable = node.target if isinstance(node, ast.comprehension) else None
            pending += [child for child in ast.iter_child_nodes(node) if child is not own_variable]


def _computes(node: ast.AST) -> bool:
    return isinstance(node, ast.Name | ast.Call | ast.Lambda)


def _bound(node: ast.AST) -> Iterator[str]:
    if isinstance(node, _SCOPES):
        yield node.name
    elif isinstance(node, ast.alias):
        yield node.asname or node.name.partition(".")[0]
    elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        yield node.id


def _changed(node: ast.AST) -> Iterator[str]:
    """`x[0] = 1` changes x. A call whose result is dropped may change its object or arguments."""
    targets: list[ast.expr] = []
    match node:
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            targets = [node]
        case ast.Expr(ast.Call(ast.Attribute() as method, arguments)):
            targets = [method, *arguments]
        case ast.Expr(ast.Call(ast.Name(function), arguments)) if function != "print":
            targets = arguments
    for target in targets:
        while isinstance(target, ast.Subscript | ast.Attribute):
            target = target.value
        if isinstance(target, ast.Name):
            yield target.id


def _is_gap(value: ast.expr | None) -> bool:
    match value:
        case ast.Constant(constant):
            return constant is ...
        case ast.Dict(_, items) | ast.List(items) | ast.Tuple(items):
            return bool(items) and all(map(_is_gap, items))
    return False


def _is_stub(function: ast.FunctionDef) -> bool:
    for statement in function.body:
        match statement:
            case ast.Pass() | ast.Expr(ast.Constant()):
                continue
            case ast.Return(value) if _is_gap(value):
                continue
        return False
    return True


def _global_names(table: symtable.SymbolTable) -> Iterator[str]:
    for symbol in table.get_symbols():
        if symbol.is_referenced() and (symbol.is_global() or table.get_name() == "top"):
            yield symbol.get_name()
    for child in table.get_children():
        yield from _global_names(child)
