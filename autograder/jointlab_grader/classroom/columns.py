"""Chooses the gradebook column of a homework. A wrong guess overwrites grades, so doubt refuses."""

import re
from collections.abc import Mapping, Sequence

from jointlab_grader.classroom.names import folded
from jointlab_grader.classroom.table import Row, Table, parse_number
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError

OTHER_WORK = re.compile(r"quiz|exam|test|midterm|final|survey|reading|total|bonus|extra credit")


def choose_column(
    table: Table,
    rows: Sequence[Row],
    titles: Mapping[int, str],
    homework: Homework,
    wanted: str | None,
) -> int:
    """`titles` holds the columns that take marks, each without the platform's additions."""
    if wanted:
        found = _named(table, titles, folded(wanted))
    else:
        found = _likely(titles, homework) or _sole_empty(rows, titles)
    if len(found) == 1:
        return found[0]
    if not titles:
        raise UsageError(f"{table.path} has no column for marks; add the assignment first")
    sought = repr(wanted) if wanted else homework.name
    problem = f"more than one column could be {sought}" if found else f"no column is {sought}"
    candidates = ", ".join(repr(table.header[column]) for column in found or titles)
    raise UsageError(f"{table.path}: {problem}; name one with --column: {candidates}")


def _named(table: Table, titles: Mapping[int, str], wanted: str) -> list[int]:
    return (
        [column for column, cell in enumerate(table.header.cells) if folded(cell) == wanted]
        or [column for column, title in titles.items() if folded(title) == wanted]
        or _matching(
            {column: table.header[column] for column in titles}, rf"\b{re.escape(wanted)}\b"
        )
    )


def _matching(titles: Mapping[int, str], pattern: str) -> list[int]:
    return [column for column, title in titles.items() if re.search(pattern, folded(title))]


def _likely(titles: Mapping[int, str], homework: Homework) -> list[int]:
    prefix, _, topic = homework.name.partition("_")
    number = rf"[\W_]*0*{prefix.removeprefix('hw')}(?![.,]?\d)"
    numbered = _matching(titles, rf"(?<![a-z])(hw|home ?work( set)?){number}") or _matching(
        titles, rf"\b(assignment|problem set|pset|ps|lab){number}"
    )
    subject = rf"(?<![a-z]){re.escape(topic.removesuffix('s'))}|{re.escape(folded(homework.title))}"
    topical = [c for c in _matching(titles, subject) if not OTHER_WORK.search(folded(titles[c]))]
    if set(numbered) & set(topical):
        return numbered
    return sorted(numbered + topical)


def _sole_empty(rows: Sequence[Row], titles: Mapping[int, str]) -> list[int]:
    """The only column, unless its title or its marks show that it belongs to other work."""
    if len(titles) != 1:
        return []
    [(column, title)] = titles.items()
    taken = any(parse_number(row[column]) is not None for row in rows)
    return [] if taken or re.search(r"\d", title) or OTHER_WORK.search(folded(title)) else [column]
