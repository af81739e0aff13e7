"""The gradebook that the store keeps, and what it says about who is in the class."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path

from jointlab_grader.classroom.store import Store
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.scorecard import counted, points_text
from jointlab_grader.model.students import Student
from jointlab_grader.platforms import PLATFORMS, read_gradebook
from jointlab_grader.platforms.columns import choose_column
from jointlab_grader.platforms.gradebook import Column, Gradebook
from jointlab_grader.platforms.matching import Matcher, read_teams
from jointlab_grader.platforms.table import Row, parse_number, parse_table

_NO_MARK = {"", "-", "needs grading", "in progress"}


def kept_gradebook(store: Store) -> Gradebook | None:
    data = store.setting("export")
    path = Path(store.setting("export's name", "the last gradebook"))
    return read_gradebook(parse_table(data, path)) if data else None


def kept_matcher(store: Store, book: Gradebook, arriving: Iterable[Student] = ()) -> Matcher:
    counting = store.counting()
    students = {s.key: s for s in store.students() if s.key in counting}
    students |= {student.key: student for student in arriving if student.platform}
    data = store.setting("teams")
    teams = read_teams(parse_table(data, Path("the table of teams"))) if data else []
    return Matcher(book, students.values(), teams)


def kept_column(store: Store, book: Gradebook) -> Column | None:
    return next((c for c in book.columns if c.heading == store.setting("column")), None)


def settle_column(store: Store, book: Gradebook, wanted: str | None) -> None:
    """Marks in the column that we did not write are replaced only if it is named."""
    homework = store.homework
    column = None if wanted else kept_column(store, book)
    column = column or choose_column(book, homework, wanted)
    book.maximum(column)  # refuses a column that takes no points
    known = set(store.query("SELECT row, mark FROM uploads WHERE heading = ?", column.heading))
    others = [
        (row, mark) for row, mark in marks_in(book, column) if (book.key(row), mark) not in known
    ]
    if others and not wanted:
        raise foreign_marks(book, column, [row for row, _ in others])
    note_upload(store, book, column, others)
    store.set("column", column.heading)


def marks_in(book: Gradebook, column: Column) -> list[tuple[Row, str]]:
    found = []
    for row in book.rows:
        cell, number = row[column.index], parse_number(row[column.index])
        if cell.lower() not in _NO_MARK and not book.is_excused(row, column):
            found.append((row, cell if number is None else points_text(number, 2)))
    return found


def foreign_marks(book: Gradebook, column: Column, rows: Collection[Row]) -> UsageError:
    return UsageError(
        f"{book.table.path}: the column {column.heading!r} holds {counted(len(rows), 'mark')} that "
        f"jointlab did not write, the first in row {min(row.number for row in rows)}; "
        f'to replace them, add --column "{column.title}"'
    )


def note_upload(
    store: Store, book: Gradebook, column: Column, marks: Iterable[tuple[Row, str]]
) -> None:
    with store.transaction(durable=False):
        for row, mark in marks:
            sql = "INSERT OR IGNORE INTO uploads VALUES (?, ?, ?)"
            store.query(sql, column.heading, book.key(row), mark)


def enrol(store: Store, matcher: Matcher) -> None:
    """Gives each row of the gradebook its student, and each member of a team that team."""
    counting, everyone = store.counting(), store.students(ever=True)
    claimed: set[Row] = set()
    teams: dict[Row, list[Student]] = defaultdict(list)
    for student in (student for student in everyone if student.key in counting):
        members = matcher.members(student)
        rows = [] if members else matcher.rows(student)
        claimed.update(rows)
        for row in members:
            teams[row].append(student)
        name = matcher.book.name(rows[0]) if rows and matcher.one_person(rows) else ""
        store.save_student(student.model_copy(update={"name": name or student.name}))
    # Two teams' marks for one person would be a guess, so neither team is shared out.
    contested = {team.key for rivals in teams.values() if len(rivals) > 1 for team in rivals}
    team_of = {
        row: rivals[0].key for row, rivals in teams.items() if rivals[0].key not in contested
    }
    shared = set(team_of.values())
    for student in store.students():
        if student.is_team != (student.key in shared):
            store.save_student(student.model_copy(update={"is_team": student.key in shared}))

    is_anonymous = any(PLATFORMS[s.platform].is_anonymous(s) for s in everyone if s.key in counting)
    unclaimed = [] if is_anonymous else [row for row in matcher.book.rows if row not in claimed]
    without_work = [s for s in everyone if s.key not in counting]
    _list_rows(store, matcher, unclaimed, without_work, team_of)


def _list_rows(
    store: Store,
    matcher: Matcher,
    rows: Iterable[Row],
    known: Collection[Student],
    team_of: dict[Row, str],
) -> None:
    book, removed = matcher.book, store.removed()
    # Of several who fit a row, one with marks is the one that staff know.
    by_marks = sorted(known, key=lambda student: bool(store.marks.of(student.key)))
    by_row = {row: student for student in by_marks for row in matcher.rows(student)}
    listed = {}
    for row in rows:
        student = by_row.get(row) or _from_row(store, book, row)
        if student.key not in removed:
            update = {"team": team_of.get(row, ""), "name": book.name(row) or student.name}
            listed[student.key] = student.model_copy(update=update)
            store.save_student(listed[student.key])
    for student in known:
        if student.key not in listed and student.key not in removed:
            store.save_student(student.model_copy(update={"team": ""}))
    store.set_listed(list(listed))


def _from_row(store: Store, book: Gradebook, row: Row) -> Student:
    name, identifier = book.name(row), book.key(row)
    key = f"{name} ({identifier})" if name and name != identifier else identifier
    if not name and book.platform == "moodle":
        key = row[book.key_column]
    student = Student(key=key, name=name, platform=book.platform, ids=(identifier or name,))
    namesake = store.student(key)
    if not key or (namesake and (namesake.ids != student.ids or store.own_attempt(key))):
        return student.model_copy(update={"key": f"{key} (row {row.number})".strip()})
    return namesake or student
