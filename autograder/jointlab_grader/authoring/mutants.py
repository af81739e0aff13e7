"""Makes small slips in a piece of code: operators, axes, transposes, constants and statements."""

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass

_OPERATORS: dict[type[ast.AST], list[type[ast.AST]]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}
_LOOKALIKES = {
    "all": "any",
    "any": "all",
    "argmax": "argmin",
    "argmin": "argmax",
    "cdf": "pdf",
    "cos": "sin",
    "max": "min",
    "mean": "sum",
    "min": "max",
    "pdf": "cdf",
    "sin": "cos",
    "std": "var",
    "sum": "mean",
    "var": "std",
}
_OFTEN_FORGOTTEN = {"abs", "exp", "inv", "log", "sort", "sorted", "sqrt"}


@dataclass(frozen=True)
class Mutant:
    change: str  # such as "X.T → X"
    code: str


def mutants(code: str) -> Iterator[Mutant]:
    """Every version of `code` that has one slip in it."""
    tree = ast.parse(code)
    for parent in ast.walk(tree):
        for field, value in ast.iter_fields(parent):
            for child in value if isinstance(value, list) else [value]:
                for slip in _slips(child):
                    before = _name(parent, child)
                    setattr(parent, field, _replaced(value, child, slip))
                    after = (
                        _name(parent, slip)
                        if isinstance(child, ast.Constant)
                        else _name(slip, slip)
                    )
                    mutated = ast.unparse(tree)
                    setattr(parent, field, value)
                    yield Mutant(f"{before} → {after}", mutated)


def _replaced(value: object, child: object, slip: ast.AST) -> object:
    if isinstance(value, list):
        return [slip if item is child else item for item in value]
    return slip


def _slips(node: object) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp() | ast.AugAssign() | ast.BoolOp():
            for operator in _OPERATORS.get(type(node.op), []):
                yield _changed(node, op=operator())
        case ast.Compare(ops=operators):
            for place, old in enumerate(operators):
                for new in _OPERATORS.get(type(old), []):
                    yield _changed(node, ops=[*operators[:place], new(), *operators[place + 1 :]])
        case ast.UnaryOp(operand=operand) | ast.Attribute(attr="T", value=operand):
            yield operand
        case ast.Attribute(attr=name) if name in _LOOKALIKES:
            yield _changed(node, attr=_LOOKALIKES[name])
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield ast.Constant(1 - value if value in (0, 1) else value + 1)  # 0 and 1 are axes
    match node:
        case ast.BinOp(left=left, right=right):
            yield left
            yield right
        case ast.BoolOp(values=values):
            yield from values
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            if name in _OFTEN_FORGOTTEN and node.args:
                yield node.args[0]
            for dropped in node.keywords:
                yield _changed(node, keywords=[k for k in node.keywords if k is not dropped])
        case ast.Assign() | ast.AugAssign() | ast.If() | ast.Raise() | ast.Expr(value=ast.Call()):
            yield ast.Pass()


def _changed(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    for name, value in fields.items():
        setattr(changed, name, value)
    return changed


def _name(parent: ast.AST, node: ast.AST) -> str:
    """The node's first line. A constant is named with what it stands in, since many are alike."""
    return ast.unparse(parent if isinstance(node, ast.Constant) else node).splitlines()[0]
