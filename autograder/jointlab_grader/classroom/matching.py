"""Pairs students with the rows of a gradebook. A doubtful pair is reported, never made."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from jointlab_grader.classroom.gradebook import Gradebook, participant
from jointlab_grader.classroom.names import folded, loose
from jointlab_grader.classroom.students import Student
from jointlab_grader.classroom.table import Row
from jointlab_grader.errors import UsageError

WITH_GRADEBOOK = ("canvas", "moodle", "blackboard")
Index = dict[str, set[Row]]


@dataclass
class Matches:
    rows: dict[str, list[Row]] = field(default_factory=dict)  # by student
    nobody: list[str] = field(default_factory=list)  # handed in, but not in the gradebook
    doubtful: list[str] = field(default_factory=list)  # shares a row, or fits several
    absent: list[Student] = field(default_factory=list)  # in the gradebook, but handed nothing in


def match(book: Gradebook, present: Sequence[Student], known: Sequence[Student]) -> Matches:
    """`known` are students of earlier runs, who keep their name when they are absent."""
    for platform in {student.platform for student in present} & set(WITH_GRADEBOOK):
        # One platform's numbers mean other people on another.
        if book.platform != platform and (book.platform or platform == "moodle"):
            needed = "grading worksheet" if platform == "moodle" else "gradebook export"
            raise UsageError(
                f"the submissions are from {platform.title()}, but {book.table.path} is not; "
                f"give {platform.title()}'s {needed}"
            )
    finder = _RowFinder(book)
    matches = Matches()
    claims: dict[Row, list[str]] = defaultdict(list)
    found = {student.key: finder.find(student) for student in present}
    for key, rows in found.items():
        for row in rows:
            claims[row].append(key)
    for key, rows in found.items():
        if not rows:
            matches.nobody.append(key)
        elif _one_person(book, rows) and all(len(claims[row]) == 1 for row in rows):
            matches.rows[key] = rows
        else:
            matches.doubtful.append(key)

    earlier = {
        row: student
        for student in reversed(known)
        if student.key not in found and _one_person(book, rows := finder.find(student))
        for row in rows
    }
    taken = {*found, *(student.key for student in known)}
    for row in book.rows:
        if row not in claims:
            student = earlier.get(row) or _from_row(book, row, taken)
            taken.add(student.key)
            if student.key not in matches.rows:
                matches.absent.append(student)
            matches.rows.setdefault(student.key, []).append(row)
    return matches


def _one_person(book: Gradebook, rows: Sequence[Row]) -> bool:
    return len({(book.key(row), book.name(row)) for row in rows}) == 1


def _from_row(book: Gradebook, row: Row, taken: set[str]) -> Student:
    name, identifier = book.name(row), book.key(row)
    key = f"{name} ({identifier})" if name and name != identifier else identifier
    if not key or key in taken:
        key = f"{key} (row {row.number})".strip()
    return Student(key=key, name=name, platform=book.platform, ids=(identifier,))


def _words(name: str) -> str:
    return " ".join(sorted(re.findall(r"[^\W_]+", folded(name))))


class _RowFinder:
    """Tries the surest kind of match first, and stops at the first kind that finds a row."""

    def __init__(self, book: Gradebook) -> None:
        self.book = book
        columns = book.id_columns()
        keys = [(book.key(row), row) for row in book.rows]
        ids = keys + [(row[column], row) for row in book.rows for column in columns]
        mailboxes = [(cell.partition("@")[0], row) for cell, row in ids if "@" in cell]
        names = [(book.name(row), row) for row in book.rows]
        self.by_key = [_index(keys, folded), _index(keys, loose)]
        self.by_any_id = [_index(ids, folded), _index(ids, loose), _index(mailboxes, folded)]
        self.by_name = _index(names, _words)

    def find(self, student: Student) -> list[Row]:
        ids = student.ids
        if student.platform and student.platform == self.book.platform:
            ids = tuple(participant(identifier, student.platform) for identifier in ids)
            indexes = self.by_key
        elif student.platform:
            indexes = self.by_any_id
        else:
            indexes = [*self.by_any_id, self.by_name]  # a plain file may be named for its author
        for form, index in indexes:
            if rows := {row for identifier in ids for row in index.get(form(identifier), ())}:
                return sorted(rows, key=lambda row: row.number)
        return []


def _index(
    cells: Iterable[tuple[str, Row]], form: Callable[[str], str]
) -> tuple[Callable[[str], str], Index]:
    index: Index = defaultdict(set)
    for cell, row in cells:
        if form(cell):
            index[form(cell)].add(row)
    return form, index
