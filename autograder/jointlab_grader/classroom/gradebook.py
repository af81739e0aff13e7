"""An export of a learning platform's gradebook: its students, and the column to fill."""

import re
from dataclasses import dataclass
from pathlib import Path

from jointlab_grader.classroom.columns import choose_column
from jointlab_grader.classroom.names import folded
from jointlab_grader.classroom.table import Row, Table, parse_number, read_table
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.scorecard import plain

CANVAS_COLUMN = re.compile(r"(?P<title>.*)\(\d+\)", re.DOTALL)
# "Homework 4 [Total Pts: 20 Score] |1234". The words are localised.
BLACKBOARD_COLUMN = re.compile(
    r"(?P<title>.*)\[[^\[\]:]*:(?P<before>[^\[\]\d]*)(?P<points>\d[\d.,]*)(?P<kind>[^\[\]]*)\]"
    r"\s*(\|\s*\d+)?",
    re.DOTALL,
)
MOODLE_PARTICIPANT = re.compile(r"\D+(\d+)")  # "Participant 12", "Teilnehmer/in12"
STATED_POINTS = re.compile(  # "HW4 (20 points)", "HW4 out of 20", "HW4 /20"
    r"(?:out of|max\w*\W*|[\s(]/) *(\d+(?:[.,]\d+)?)"
    r"|(\d+(?:[.,]\d+)?) *(?:points|pts|marks) *[)\]]"
)
MAXIMA_ROW = re.compile(r"(points possible|max(imum|\.)? (points|marks?)|out of):?", re.IGNORECASE)
ID_HEADING = re.compile(
    r"(^|[^a-z])(s?id|uid|netid|userid|number|no)($|[^a-z])|user|login|mail|matri|identif",
    re.IGNORECASE,
)
NAME_HEADING = re.compile(r"student|(first|last|full|sur)?[ _]?name", re.IGNORECASE)
EXCUSED = {"ex", "excused", "exempt", "n/a"}  # a number in their place would undo them


@dataclass(frozen=True)
class Gradebook:
    table: Table
    platform: str  # empty for any other table
    rows: list[Row]  # the students'
    key_column: int  # by which the platform knows a student
    name_columns: list[int]
    column: int
    maximum: float | None  # None if the file does not say

    @property
    def heading(self) -> str:
        return self.table.header[self.column]

    def key(self, row: Row) -> str:
        return participant(row[self.key_column], self.platform)

    def name(self, row: Row) -> str:
        return " ".join(row[column] for column in self.name_columns).strip()

    def id_columns(self) -> list[int]:
        return [
            column
            for column, heading in enumerate(self.table.header.cells)
            if column == self.key_column
            or (ID_HEADING.search(heading) and not _is_assignment(heading))
            or any("@" in row[column] for row in self.rows)
        ]

    def is_excused(self, row: Row) -> bool:
        return row[self.column].lower() in EXCUSED

    def is_late(self, row: Row) -> bool | None:
        """Moodle says so in the worksheet, and not in the download. Only English is understood."""
        status = _columns_called(self.table, "status")
        if self.platform == "moodle" and status and _columns_called(self.table, "identifier"):
            return bool(re.search(r"\blate\b", row[status[0]]))
        return None

    def scaled(self, total: float, possible: float) -> float:
        return round(total * (self.maximum or possible) / possible, 2)

    def filled(self, points: dict[int, float]) -> bytes:
        """The export, with `points` in the rows of those numbers."""
        mark = self._decimal_mark()
        cells = {number: plain(value).replace(".", mark) for number, value in points.items()}
        return self.table.with_cells(self.column, cells)

    def _decimal_mark(self) -> str:
        body = self.table.body
        cells = [row[self.column] for row in body] + [cell for row in body for cell in row.cells]
        if blackboard := BLACKBOARD_COLUMN.fullmatch(self.heading):
            cells.append(blackboard["points"])
        marks = (found[1] for cell in cells if (found := re.fullmatch(r"\d+([.,])\d+", cell)))
        return next(marks, "," if self.table.separator == ";" else ".")


def participant(cell: str, platform: str) -> str:
    found = MOODLE_PARTICIPANT.fullmatch(cell) if platform == "moodle" else None
    return found[1] if found else cell


def read_gradebook(path: Path, homework: Homework, column: str | None) -> Gradebook:
    table = read_table(path)
    if not table.body:
        raise UsageError(f"{path} lists no students")
    for row in table.body:
        if any(row.cells[len(table.header.cells) :]):
            raise UsageError(f"{path}, row {row.number}: it has more cells than the header")
    return (
        _canvas(table, homework, column)
        or _blackboard(table, homework, column)
        or _moodle(table, homework, column)
        or _other(table, homework, column)
    )


def _is_assignment(heading: str) -> bool:
    return bool(CANVAS_COLUMN.fullmatch(heading) or BLACKBOARD_COLUMN.fullmatch(heading))


def _columns_called(table: Table, pattern: re.Pattern[str] | str) -> list[int]:
    cells = table.header.cells
    return [i for i, cell in enumerate(cells) if re.fullmatch(pattern, cell.lower())]


def _titles(table: Table, pattern: re.Pattern[str]) -> dict[int, str]:
    found = enumerate(map(pattern.fullmatch, table.header.cells))
    return {column: match["title"].strip() for column, match in found if match}


def _maximum(table: Table, column: int, cell: str) -> float:
    about = f"{table.path}: the column {table.header[column]!r}"
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell):
        raise UsageError(f"{about} is worth {cell!r}, which reads two ways; write plain digits")
    maximum = parse_number(re.sub(r"[.,\s](?=\d{3}[.,])", "", cell))
    if maximum is None or maximum <= 0:
        raise UsageError(f"{about} is worth {cell!r} points; give it points and export it again")
    return maximum


def _canvas(table: Table, homework: Homework, wanted: str | None) -> Gradebook | None:
    ids = _columns_called(table, "id")
    names = _columns_called(table, "student|lastname|firstname")
    titles = _titles(table, CANVAS_COLUMN)
    points = [row for row in table.body if "points possible" in map(str.lower, row.cells)]
    if not (ids and names and (points or (titles and _columns_called(table, "section")))):
        return None
    if not points:
        raise UsageError(f"{table.path} lacks Canvas's 'Points Possible' row; export it again")
    rows = [row for row in table.body if row[ids[0]]]
    # "(read only)", in any language, stands under a calculated column.
    titles = {column: title for column, title in titles.items() if "(" not in points[0][column]}
    column = choose_column(table, rows, titles, homework, wanted)
    maximum = _maximum(table, column, points[0][column])
    return Gradebook(table, "canvas", rows, ids[0], names, column, maximum)


def _blackboard(table: Table, homework: Homework, wanted: str | None) -> Gradebook | None:
    found = enumerate(map(BLACKBOARD_COLUMN.fullmatch, table.header.cells))
    headings = {column: match for column, match in found if match}
    if not headings:
        return None
    # In any language, the export opens with last name, first name and username.
    names = _columns_called(table, "(last|first) name")
    usernames = _columns_called(table, "user ?name") or ([] if names else [2])
    if not usernames or usernames[0] in headings:
        raise UsageError(f"{table.path} has no Username column; download it again")
    rows = [row for row in table.body if row[usernames[0]]]
    # A calculated column says "up to" before its points, and takes no upload.
    titles = {c: m["title"].strip() for c, m in headings.items() if not m["before"].strip()}
    column = choose_column(table, rows, titles, homework, wanted)
    if column not in titles:
        raise UsageError(f"{table.path}: Blackboard takes no marks in {table.header[column]!r}")
    maximum = _maximum(table, column, headings[column]["points"])
    kind = headings[column]["kind"].strip()
    if kind in ("Letter", "Complete/Incomplete") or (kind == "Percentage" and maximum != 100):
        raise UsageError(
            f"{table.path}: {titles[column]!r} is displayed as {kind}; "
            "set its primary display to Score and download it again"
        )
    names = names or list(range(usernames[0]))
    return Gradebook(table, "blackboard", rows, usernames[0], names, column, maximum)


def _moodle(table: Table, homework: Homework, wanted: str | None) -> Gradebook | None:
    """The grading worksheet. Its headings are localised, so it is known by its shape."""
    key = (_columns_called(table, "identifier") or [0])[0]
    rows = [row for row in table.body if MOODLE_PARTICIPANT.fullmatch(row[key])]
    if not rows or len({row[key].rstrip("0123456789") for row in rows}) > 1:
        return None
    grades, maxima = _columns_called(table, "grade"), _columns_called(table, "maximum grade")
    if grades and not maxima and _columns_called(table, "scale"):
        raise UsageError(f"{table.path} is graded on a scale; set the assignment to points")
    if not (grades and maxima):
        # The maximum follows the grade, is the same for everyone, and has words after it.
        maxima = [
            column
            for column in range(key + 3, len(table.header.cells) - 2)
            if len({row[column] for row in rows}) == 1
            and parse_number(rows[0][column])
            and parse_number(rows[0][column + 1]) is None
            and all(parse_number(row[column - 1] or "0") is not None for row in rows)
        ][-1:]
        grades = [column - 1 for column in maxima]
    if not maxima:
        return None
    column = grades[0]
    if wanted:
        column = choose_column(table, rows, {column: table.header[column]}, homework, wanted)
    maximum = _maximum(table, column, rows[0][maxima[0]])
    # The name follows the identifier, unless marking is anonymous and a status stands there.
    named = 2 * len({row[key + 1] for row in rows}) > len(rows) and column > key + 2
    names = _columns_called(table, "full name") or ([key + 1] if named else [])
    return Gradebook(table, "moodle", rows, key, names, column, maximum)


def _other(table: Table, homework: Homework, wanted: str | None) -> Gradebook:
    headings = dict(enumerate(table.header.cells))
    names = _columns_called(table, NAME_HEADING)
    ids = [column for column, heading in headings.items() if ID_HEADING.search(heading)]
    maxima = [row for row in table.body if MAXIMA_ROW.fullmatch(next(filter(None, row.cells)))]
    rows = [row for row in table.body if row not in maxima]
    key = next((c for c in ids if 2 * sum(bool(row[c]) for row in rows) > len(rows)), 0)
    titles = {c: heading for c, heading in headings.items() if c not in (key, *names, *ids)}
    column = choose_column(table, rows, titles, homework, wanted)
    if column in (key, *names):
        raise UsageError(f"{table.path}: {headings[column]!r} names students and takes no marks")
    stated = STATED_POINTS.search(folded(headings[column]))
    worth = (stated[1] or stated[2]) if stated else maxima[0][column] if maxima else ""
    maximum = _maximum(table, column, worth) if worth else None
    return Gradebook(table, "", rows, key, names, column, maximum)
