"""Finds students among the rows of a gradebook."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence

from jointlab_grader.classroom.gradebook import Gradebook, participant
from jointlab_grader.classroom.names import folded, loose
from jointlab_grader.classroom.students import Student
from jointlab_grader.classroom.table import Row
from jointlab_grader.model.errors import UsageError

WITH_GRADEBOOK = ("canvas", "moodle", "blackboard")


class Matcher:
    def __init__(self, book: Gradebook) -> None:
        self.book = book
        columns = book.id_columns()
        keys = [(book.key(row), row) for row in book.rows]
        ids = [(row[c], row) for row in book.rows for c in columns if c != book.key_column]
        names = [(book.name(row), row) for row in book.rows]
        self._by_key = [_Index(keys, folded), _Index(keys, loose)]
        self._by_any_id = _id_indexes(keys + ids)
        # These two number their users themselves, so a student id that is equal is chance.
        is_private = book.platform in ("canvas", "moodle")
        self._by_shared_id = _id_indexes(ids) if is_private else self._by_any_id
        self._by_name = [_Index(names, _words), _Index(names, _unaccented)]
        others = set(range(len(book.table.header.cells))) - {*book.name_columns, *columns}
        cells = [(row[column], row) for row in book.rows for column in others]
        self._by_group = _Index(cells if book.name_columns else (), _words)

    def rows(self, student: Student) -> list[Row]:
        """Tries the surest kind of match first, and stops at the first kind that finds a row."""
        ids = student.ids
        # Moodle names a team's folder like a student's, but with the group's name and number.
        if student.platform == "moodle" and (team := self._by_group[student.name]):
            namesakes = self._by_name[0][student.name]
            if not any(self.book.key(row) in ids for row in namesakes):
                return team
        if student.platform and student.platform == self.book.platform:
            ids = tuple(participant(identifier, student.platform) for identifier in ids)
            indexes = self._by_key
        elif student.platform:
            indexes = self._by_shared_id
        else:
            indexes = self._by_any_id + self._by_name  # a plain file may be named for its author
        for index in indexes:
            if rows := {row for identifier in ids for row in index[identifier]}:
                return sorted(rows, key=lambda row: row.number)
        return []

    def one_person(self, rows: Sequence[Row]) -> bool:
        return len({(self.book.key(row), self.book.name(row)) for row in rows}) == 1

    def refuse_other_platform(self, students: Iterable[Student]) -> None:
        """One platform's numbers mean other people on another."""
        book = self.book
        for platform in sorted({student.platform for student in students} & set(WITH_GRADEBOOK)):
            if book.platform != platform and (book.platform or platform == "moodle"):
                needed = "grading worksheet" if platform == "moodle" else "gradebook export"
                raise UsageError(
                    f"the submissions are from {platform.title()}, but {book.table.path} is not "
                    f"{platform.title()}'s {needed}; give that to --gradebook"
                )

    def absent(self, present: Collection[Student], marked: Iterable[Student]) -> list[Student]:
        """Those in the gradebook who handed in nothing. Anyone already `marked` keeps their key."""
        claimed = {row for student in (*present, *marked) for row in self.rows(student)}
        taken = {student.key for student in present}
        absent = {}
        for row in self.book.rows:
            if row not in claimed:
                name, identifier = self.book.name(row), self.book.key(row)
                key = f"{name} ({identifier})" if name and name != identifier else identifier
                if not key or key in taken:
                    key = f"{key} (row {row.number})".strip()
                ids = (identifier or name,)
                absent[key] = Student(key=key, name=name, platform=self.book.platform, ids=ids)
        return list(absent.values())


class _Index:
    def __init__(self, cells: Iterable[tuple[str, Row]], form: Callable[[str], str]) -> None:
        self._form = form
        self._rows: dict[str, list[Row]] = defaultdict(list)
        for cell, row in cells:
            if key := form(cell):
                self._rows[key].append(row)

    def __getitem__(self, cell: str) -> list[Row]:
        return self._rows.get(self._form(cell), [])


def _id_indexes(ids: Sequence[tuple[str, Row]]) -> list[_Index]:
    mailboxes = [(cell.partition("@")[0], row) for cell, row in ids if "@" in cell]
    return [_Index(ids, folded), _Index(ids, loose), _Index(mailboxes, folded)]


def _unaccented(name: str) -> str:
    return _words(re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", name)))


def _words(name: str) -> str:
    return " ".join(sorted(re.findall(r"[^\W_]+", folded(name))))
