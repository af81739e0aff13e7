"""A table of students with columns for marks: a platform's export, or the instructor's own."""

import csv
import io
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.scorecard import points_text
from jointlab_grader.platforms.spelling import folded
from jointlab_grader.platforms.table import Row, Table, parse_number, to_csv

ID_HEADING = (
    r"(.*[^a-z])?(s?id|uid|netid|userid|number|no)([^a-z].*)?|.*(user|login|mail|matri|identif).*"
)
_NAME_HEADING = r"student|(first|last|full|sur)?[ _]?name"
_STATED_POINTS = re.compile(  # "HW4 (20 points)", "HW4 out of 20", "HW4 /20"
    r"(?:out of|max\w*\W*|[\s(]/) *(\d+(?:[.,]\d+)?)"
    r"|(\d+(?:[.,]\d+)?) *(?:points|pts|marks) *[)\]]"
)
_MAXIMA_ROW = re.compile(r"(points possible|max(imum|\.)? (points|marks?)|out of):?", re.IGNORECASE)
_EXCUSED = {"ex", "excused", "exempt", "n/a"}  # a number in their place would undo them


@dataclass(frozen=True)
class Column:
    """One that takes marks."""

    index: int
    heading: str
    title: str  # without the platform's additions
    worth: str = ""  # as the file writes it; empty if it does not say
    obstacle: str = ""  # why it takes no number, and what to do


@dataclass(frozen=True, kw_only=True)
class Gradebook:
    table: Table
    platform: str = ""  # empty for a table of your own
    rows: list[Row]  # the students'
    columns: list[Column]
    key_column: int  # by which the platform knows a student
    name_columns: list[int]
    id_columns: list[int]  # all that hold an id or an address
    team_columns: list[int] = field(default_factory=list)
    # An upload holds these columns before and after the marks, and these rows above the students.
    kept_before: list[int] = field(default_factory=list)
    kept_after: list[int] = field(default_factory=list)
    kept_rows: list[Row] = field(default_factory=list)
    bare_id: Callable[[str], str] = str  # an id without what the platform puts before it
    late_rows: set[Row] | None = None  # None if the file does not say
    is_for_one_assignment: bool = False
    has_private_key: bool = False  # its key is a number that means nothing elsewhere
    has_ceiling: bool = False  # it skips a mark above the column's points
    keeps_dialect: bool = False  # it reads uploads as it wrote the export, not as plain CSV

    def key(self, row: Row) -> str:
        return self.bare_id(row[self.key_column])

    def name(self, row: Row) -> str:
        return " ".join(row[column] for column in self.name_columns).strip()

    def is_excused(self, row: Row, column: Column) -> bool:
        return row[column.index].lower() in _EXCUSED

    def maximum(self, column: Column) -> float | None:
        about = f"{self.table.path}: the column {column.heading!r}"
        if column.obstacle:
            raise UsageError(f"{about} {column.obstacle}")
        if not column.worth and not self.platform:
            return None
        about += f" is worth {column.worth!r} points"
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", column.worth):
            raise UsageError(f"{about}, which reads two ways; write plain digits")
        maximum = parse_number(re.sub(r"[.,\s](?=\d{3}[.,])", "", column.worth))
        if maximum is None or maximum <= 0:
            raise UsageError(f"{about}; give it points and export it again")
        return maximum

    def upload(self, column: Column, points: Mapping[Row, float]) -> bytes:
        """A platform gets no more cells than it must: it would take in an old or empty one."""
        mark = self._decimal_mark(column) if self.keeps_dialect else "."
        cells = {row: points_text(value).replace(".", mark) for row, value in points.items()}
        if not self.platform:
            return self.table.with_cells(column.index, {r.number: c for r, c in cells.items()})
        kept = [*self.kept_before, column.index, *self.kept_after]
        rows = [[row[index] for index in kept] for row in (self.table.header, *self.kept_rows)]
        for row in filter(cells.__contains__, self.rows):
            rows.append([cells[row] if index == column.index else row[index] for index in kept])
        if self.keeps_dialect:
            return self._in_dialect(rows)
        return to_csv(rows, for_excel=bool(self.table.byte_order_mark))

    def _in_dialect(self, rows: Sequence[Sequence[str]]) -> bytes:
        buffer = io.StringIO()
        csv.writer(buffer, delimiter=self.table.separator, quoting=csv.QUOTE_ALL).writerows(rows)
        return self.table.encoded(buffer.getvalue())

    def _decimal_mark(self, column: Column) -> str:
        body = self.table.body
        cells = [row[column.index] for row in body] + [cell for row in body for cell in row.cells]
        for cell in [*cells, column.worth]:
            if number := re.fullmatch(r"\d+([.,])\d+", cell):
                return number[1]
        return "," if self.table.separator == ";" else "."


def students_rows(table: Table) -> list[Row]:
    """Without a line of totals or of units, which people add to a table."""
    return [row for row in table.body if not _is_remark(list(filter(None, row.cells)))]


def _is_remark(cells: list[str]) -> bool:
    if cells[0].lower() in ("total", "totals", "total:", "average"):
        return True
    return all(re.fullmatch(r"[(\[].*[)\]]|[\W_]+", cell) for cell in cells)


def address_columns(table: Table, rows: Sequence[Row]) -> list[int]:
    columns = range(len(table.header.cells))
    return [c for c in columns if any(re.fullmatch(r"\S+@\S+", row[c]) for row in rows)]


def own_table(table: Table) -> Gradebook:
    names, ids = table.called(_NAME_HEADING), table.called(ID_HEADING)
    maxima = [row for row in table.body if _MAXIMA_ROW.fullmatch(next(filter(None, row.cells)))]
    rows = [row for row in students_rows(table) if row not in maxima]
    addresses = address_columns(table, rows)
    ids.sort(key=lambda column: column in addresses)
    key = next((c for c in ids if 2 * sum(bool(row[c]) for row in rows) > len(rows)), 0)
    columns = []
    for index, heading in enumerate(table.header.cells):
        if heading and index not in (key, *names):
            worth, title = maxima[0][index] if maxima else "", folded(heading)
            if stated := _STATED_POINTS.search(title):
                worth, title = stated[1] or stated[2], title[: stated.start()].strip(" ([")
            columns.append(Column(index, heading, title, worth))
    return Gradebook(
        table=table,
        rows=rows,
        columns=columns,
        key_column=key,
        name_columns=names,
        id_columns=sorted({key, *ids, *addresses}),
        team_columns=table.called("(team|group)([ _]name)?"),
        keeps_dialect=True,
    )
