"""Reads the rows of written.csv, overrides.csv or a copy, and refuses those that make no sense."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from jointlab_grader.classroom.marks import OVERRIDES, WRITTEN, Slot
from jointlab_grader.classroom.names import digest
from jointlab_grader.classroom.staff_marks import parse_points
from jointlab_grader.classroom.store import Store
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.scorecard import DECIMALS, EVERYONE, TOTAL, is_adjustment
from jointlab_grader.platforms.spelling import folded, loose
from jointlab_grader.platforms.table import Row, Table, guard, parse_number, unguard

REQUIRED = ("student", "question", "points")
CLEAR = "clear"  # typed as the points, it withdraws a mark; an empty cell never does
SHOWN_PROBLEMS = 10
_GARBLED = re.compile(r"[^\x00-\x7f]{4}")  # no Western word has so many accents in a row


@dataclass(frozen=True)
class Ref:
    """What a row showed when it was written, in a form that no spreadsheet alters."""

    student: str  # a digest
    revision: int
    basis: str
    is_override: bool = False
    hides: bool = False  # it was flagged for hiding a later mark

    def __str__(self) -> str:
        kind = ("-h" if self.hides else "-o") if self.is_override else ""
        return f"s{self.student}-r{self.revision}-w{self.basis}{kind}"

    @classmethod
    def parse(cls, cell: str) -> Ref | None:
        found = re.fullmatch(r"s([0-9a-f]+)-r([0-9]{1,9})-w([0-9a-f]*)(-[oh])?", cell.lower())
        if not found:
            return None
        return cls(found[1], int(found[2]), found[3], bool(found[4]), found[4] == "-h")


@dataclass(frozen=True)
class SheetRow:
    number: int
    slot: Slot
    points: float | None
    percent: bool
    clear: bool
    ref: Ref | None
    cells: Mapping[str, str]  # by lower-case heading

    @property
    def comment(self) -> str:
        return self.cells.get("comment", "")


def read_rows(table: Table, store: Store, sheet: str | None) -> list[SheetRow]:
    """Without a `sheet`, each row says by itself which of the two it is from."""
    headings = [cell.lower() for cell in table.header.cells]
    for heading in (*REQUIRED, "comment"):
        if headings.count(heading) > 1:
            raise UsageError(f"{table.path} has two columns called {heading}; rename one")
    body = [
        (row, {heading: unguard(row[i]) for i, heading in enumerate(headings) if heading})
        for row in table.body
        if row.cells != table.header.cells  # repeated where two sheets were pasted together
    ]
    students = [EVERYONE, *(student.key for student in store.students(ever=True))]
    finder = _StudentFinder(students, [cells for _, cells in body])
    homework = store.homework
    rows, problems = [], []
    for row, cells in body:
        try:
            _refuse_split_number(table, row, cells)
            if table.encoding == "cp1252" and _GARBLED.search(cells.get("comment", "")):
                raise UsageError("its comment is in an unknown encoding; save it as CSV UTF-8")
            student, ref = finder.find(cells)
            slot = _slot(homework, sheet, student, cells["question"], ref)
            clear = cells["points"].lower() == CLEAR
            points, percent = None, False
            if cells["points"] and not clear:
                points, percent = _points(store, slot, cells)
            rows.append(SheetRow(row.number, slot, points, percent, clear, ref, cells))
        except UsageError as problem:
            if cells["points"] or cells.get("comment"):  # otherwise no mark is at stake
                problems.append(f"row {row.number}: {problem}")
    if problems:
        more = len(problems) - SHOWN_PROBLEMS
        listed = "; ".join(problems[:SHOWN_PROBLEMS]) + (f"; and {more} more" if more > 0 else "")
        raise UsageError(f"{table.path}, {listed}. Mend the sheet and run again")
    return rows


def _refuse_split_number(table: Table, row: Row, cells: Mapping[str, str]) -> None:
    width = len(table.header.cells)
    halves = cells["points"].isdigit() and cells.get("comment", "").isdigit()
    if any(row.cells[width:]) or (table.separator == "," and halves and len(row.cells) != width):
        raise UsageError(f"its cells are out of line; quote any that holds {table.separator!r}")


def _points(store: Store, slot: Slot, cells: Mapping[str, str]) -> tuple[float, bool]:
    """The row may have been written before its question was given other points."""
    points, maximum = parse_number(cells["points"]), parse_number(cells.get("maximum", ""))
    now = next((q.points for q in store.homework.written if q.name == slot.question), None)
    if points is not None and now and maximum and maximum != now and 0 <= points <= maximum:
        return round(points * now / maximum, DECIMALS), False
    try:
        return parse_points(store, slot.question, cells["points"])
    except UsageError:
        if points is not None and any(e.points == points for e in store.marks.get(slot).history):
            return points, False
        raise


def _slot(homework: Homework, sheet: str | None, student: str, cell: str, ref: Ref | None) -> Slot:
    names = {folded(question.name): question.name for question in homework.questions}
    question = names.get(folded(cell), folded(cell))
    is_written = student != EVERYONE and any(q.name == question for q in homework.written)
    if sheet is None:
        sheet = WRITTEN if is_written and not (ref and ref.is_override) else OVERRIDES
    if sheet == WRITTEN and not is_written:
        raise UsageError(f"{cell[:60]!r} of {student!r} is no written answer; see overrides.csv")
    if not (question in names.values() or question == TOTAL or is_adjustment(question)):
        raise UsageError(f"{cell[:60]!r} is not a question, total or adjustment")
    if (student, question) == (EVERYONE, TOTAL):
        raise UsageError("the whole class cannot have one total; give it an adjustment")
    return Slot(sheet, student, question)


class _StudentFinder:
    """Finds a row's student, though Excel has made 007 into 7, or a name into question marks."""

    def __init__(self, students: Collection[str], body: list[dict[str, str]]) -> None:
        self.by_digest = {digest(student): student for student in students}
        self.alike: dict[str, list[str]] = defaultdict(list)
        for student in students:
            self.alike[loose(unguard(guard(student)))].append(student)
        self.uses = Counter((cells.get("ref"), cells["question"]) for cells in body)

    def find(self, cells: Mapping[str, str]) -> tuple[str, Ref | None]:
        cell = cells["student"]
        alike = self.alike.get(loose(cell), [])
        ref = Ref.parse(cells.get("ref", ""))
        if ref and (owner := self.by_digest.get(ref.student)):
            # A row that was copied or retyped for someone else still has the first one's ref.
            copied = self.uses[cells["ref"], cells["question"]] > 1
            as_number = re.search(r"\d", owner) and not re.search(r"[^\W\d]{4}", cell)  # or date
            can_be_mangled = as_number or not owner.isascii()
            if owner in alike or (can_be_mangled and not alike and not copied):
                return owner, ref
        if cell in alike:
            return cell, None
        if len(alike) == 1:
            return alike[0], None
        if alike:
            raise UsageError(f"{cell!r} could be any of {', '.join(map(repr, sorted(alike)))}")
        raise UsageError(f"no student is called {cell[:60]!r}; use the name in grades.csv")
