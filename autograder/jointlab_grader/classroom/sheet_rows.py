"""Reads the rows of written.csv and overrides.csv, and refuses those that make no sense."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from jointlab_grader.classroom.names import digest, folded, loose
from jointlab_grader.classroom.table import Row, Table, guard, parse_number, unguard
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.scorecard import DECIMALS, plain

REQUIRED = ("student", "question", "points")
CLEAR = "clear"  # typed as the points, it withdraws a mark; an empty cell never does
SHOWN_PROBLEMS = 10
_GARBLED = re.compile(r"[^\x00-\x7f]{4}")  # no Western word has so many accents in a row


@dataclass(frozen=True)
class Ref:
    """What a row showed when it was written, in a form that no spreadsheet alters."""

    student: str  # a digest
    revision: int  # how many entries the ledger had for it
    basis: str

    def __str__(self) -> str:
        return f"s{self.student}-r{self.revision}-w{self.basis}"

    @classmethod
    def parse(cls, cell: str) -> "Ref | None":
        found = re.fullmatch(r"s([0-9a-f]+)-r([0-9]{1,9})-w([0-9a-f]*)", cell.lower())
        return cls(found[1], int(found[2]), found[3]) if found else None


@dataclass(frozen=True)
class SheetRow:
    number: int
    student: str
    question: str
    points: float | None
    clear: bool
    ref: Ref | None
    cells: Mapping[str, str]  # by lower-case heading

    @property
    def comment(self) -> str:
        return self.cells.get("comment", "")


class _BadRow(Exception):
    pass


def read_rows(
    table: Table, students: Collection[str], maxima: Mapping[str, float]
) -> list[SheetRow]:
    headings = [cell.lower() for cell in table.header.cells]
    for heading in (*REQUIRED, "comment"):
        if headings.count(heading) > 1:
            raise UsageError(f"{table.path} has two columns called {heading}; rename one")
    body = [
        (row, {heading: unguard(row[i]) for i, heading in enumerate(headings) if heading})
        for row in table.body
        if row.cells != table.header.cells  # repeated where two sheets were pasted together
    ]
    finder = _StudentFinder(students, [cells for _, cells in body])
    rows, problems = [], []
    for row, cells in body:
        try:
            _refuse_split_number(table, row, cells)
            if table.encoding == "cp1252" and _GARBLED.search(cells.get("comment", "")):
                raise _BadRow("its comment is in an unknown encoding; save it as CSV UTF-8")
            question = _question(cells["question"], maxima)
            student, ref = finder.find(cells)
            clear = cells["points"].lower() == CLEAR
            points = None if clear else _points(cells["points"], maxima[question])
            rows.append(SheetRow(row.number, student, question, points, clear, ref, cells))
        except _BadRow as problem:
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
        raise _BadRow(f"its cells are out of line; quote any that holds {table.separator!r}")


def _question(cell: str, maxima: Mapping[str, float]) -> str:
    for name in maxima:
        if folded(name) == folded(cell):
            return name
    raise _BadRow(f"{cell[:60]!r} is not a question that this sheet can mark")


def _points(cell: str, maximum: float) -> float | None:
    if not cell:
        return None
    points = parse_number(cell)
    if points is None or not 0 <= points <= maximum:
        raise _BadRow(f"points must be a number from 0 to {plain(maximum)}, not {cell[:60]!r}")
    return abs(round(points, DECIMALS))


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
            raise _BadRow(f"{cell!r} could be any of {', '.join(map(repr, sorted(alike)))}")
        raise _BadRow(f"no student is called {cell[:60]!r}; use the name in grades.csv")
