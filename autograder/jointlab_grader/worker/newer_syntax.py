"""Lets Python 3.11 run f"{row["name"]}", which is right on a student's newer Python."""

import ast
import re

_FIELD = r"\{(?:[^{}\n]|\{[^{}\n]*\})*+\}"
_F_STRING = re.compile(
    rf"""(?i)\b(fr?|rf)(["'])(?!\2\2)((?:\{{\{{|\\.|{_FIELD}|(?!\2)[^{{\\\n])*+)\2"""
)


def triple_quote_f_strings(lines: list[str]) -> list[str]:
    """An IPython input transformer. It changes only a cell that fails on an f-string."""
    source = "".join(lines)
    try:
        ast.parse(source)
    except SyntaxError as error:
        if error.msg.startswith("f-string"):
            return _F_STRING.sub(_triple_quoted, source).splitlines(keepends=True)
    return lines


def _triple_quoted(found: re.Match[str]) -> str:
    prefix, quote, text = found.groups()
    return f"{prefix}{quote * 3}{text}{quote * 3}" if quote in text else found[0]
