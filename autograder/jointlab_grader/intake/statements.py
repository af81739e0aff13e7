"""Cuts Python text between top-level statements, even where it does not compile."""

import re
from collections.abc import Iterable, Iterator

_TOKEN = re.compile(
    r"""
      (?P<fresh>^(?=def[ ]|class[ ]|import[ ]|grader\.check\())
    | \#.*
    | ^[%!].*
    # A docstring left open stops at the next function; any other string, at the next check.
    | (?P<whole>
          ^[ \t]++r?(?P<doc>"{3}|'{3})(?:(?!(?P=doc)|\ndef[ ]|\ngrader\.check\()(?s:\\.|.))*+
          (?P=doc)?
        | (?P<long>"{3}|'{3})(?:(?!(?P=long)|\ngrader\.check\()(?s:\\.|.))*+(?P=long)?
        | \\\n.
      )
    | "(?:[^"\\\n]|\\(?s:.))*+"?
    | '(?:[^'\\\n]|\\(?s:.))*+'?
    | (?P<open>[(\[{])
    | (?P<close>[)\]}])
    """,
    re.MULTILINE | re.VERBOSE,
)
_CONTINUES = re.compile(r"\s|[)\]}]|(else|elif|except|finally)\b")
_STANDS_ALONE = ("def ", "async def ", "class ", "@", "grader.check(", '"""')
_MOST_BRACKETS = 200  # Python's own limit


def paragraphs(text: str, whole: Iterable[str] = ()) -> Iterator[str]:
    """Groups of statements, and blocks of comments. Any text in `whole` is left in one piece."""
    inside = _unbreakable(text, whole)
    lines, position = [], 0
    for line in text.split("\n"):
        lines.append((line, position > 0 and bool(inside[position - 1])))
        position += len(line) + 1

    # A comment at the margin may stand in the middle of a function: what follows it decides.
    free, follows = [False] * len(lines), True
    for number in reversed(range(len(lines))):
        line, bound = lines[number]
        if bound or (line.strip() and not line.lstrip().startswith("#")):
            follows = not bound and not _CONTINUES.match(line)
        free[number] = follows and bool(line) and not line[0].isspace()

    group: list[str] = []
    statement = ""  # the line that began the group's latest statement
    for (line, _), can_start in zip(lines, free, strict=True):
        if can_start and group and _starts_group(line, group[-1], statement):
            yield "\n".join(group).strip("\n")
            group, statement = [], ""
        if can_start and not line.startswith("#"):
            statement = line
        group.append(line)
    yield "\n".join(group).strip("\n")


def _starts_group(line: str, previous: str, statement: str) -> bool:
    if statement.startswith("@"):
        return False
    if not previous.strip():
        return True
    return bool(statement) and (
        line.startswith(_STANDS_ALONE) or statement.startswith(_STANDS_ALONE)
    )


def _unbreakable(text: str, whole: Iterable[str]) -> bytearray:
    """Flags each character inside a string or a matched pair of brackets."""
    inside = bytearray(len(text) + 1)

    def flag(start: int, end: int) -> None:
        inside[start:end] = b"\1" * (end - start)

    opened: list[int] = []
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "fresh":
            opened.clear()  # a bracket still open here is a syntax error, and binds nothing
        elif token.lastgroup == "whole":
            flag(*token.span())
        elif token.lastgroup == "open" and len(opened) < _MOST_BRACKETS:
            opened.append(token.start())
        elif token.lastgroup == "close" and opened:
            flag(opened.pop(), token.end())
    for piece in whole:
        if (start := text.find(f"\n{piece}\n")) >= 0:
            flag(start + 1, start + 1 + len(piece))
    return inside
