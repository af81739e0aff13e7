"""Reads and writes tables as spreadsheets and learning platforms save them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

lazy from bs4 import UnicodeDammit

from jointlab_grader.model.errors import UsageError
from jointlab_grader.platforms.spelling import folded

SEPARATORS = ",;\t|"
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
LARGEST_TABLE = 256 * 2**20  # bytes
HEADER_WITHIN = 30  # rows
LONGEST_CELL = 30_000  # Excel breaks a row at a cell of more than 32,767 characters

# A cell starts a formula by its first sign. So does the text after a semicolon, tab or line
# break, when a spreadsheet that expects another separator splits the cell there.
_FORMULA = r"""\s*[=+\-@＝＋－＠]"""
_INNER_FORMULA = r"""[ "]*(?:=|[+\-@] *[\w.]+[(|])"""
_UNGUARDED = re.compile(rf"^(?={_FORMULA})|(?<=[;\t\n])(?={_INNER_FORMULA})")
_GUARD = re.compile(rf"^'(?={_FORMULA})|(?<=[;\t\n])'(?={_INNER_FORMULA})")
_HARMLESS = re.compile(r"-|[+-][0-9]+(\.[0-9]+)?%?")  # a dash, or a signed number
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")

csv.field_size_limit(2**31 - 1)


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet counts, from 1
    cells: tuple[str, ...]  # without surrounding spaces
    text: str  # exactly as in the file

    def __hash__(self) -> int:
        return self.number

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    path: Path
    encoding: str
    byte_order_mark: bytes
    separator: str
    rows: tuple[Row, ...]  # all of them, with any title and empty rows
    header: Row

    @property
    def body(self) -> list[Row]:
        return [row for row in self.rows[self.header.number :] if any(row.cells)]

    def called(self, pattern: str) -> list[int]:
        """The columns whose whole heading fits the pattern, in any letter case."""
        headings = enumerate(self.header.cells)
        return [column for column, cell in headings if re.fullmatch(pattern, folded(cell))]

    def encoded(self, text: str) -> bytes:
        return self.byte_order_mark + text.encode(self.encoding)

    def with_cells(self, column: int, values: Mapping[int, str]) -> bytes:
        """The file with one cell replaced in each numbered row, and all else as it was."""
        text = "".join(
            _replace_cell(row.text, self.separator, column, values[row.number])
            if row.number in values
            else row.text
            for row in self.rows
        )
        return self.encoded(text)


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > LARGEST_TABLE:
            raise UsageError(f"{path} is too large: the limit is {LARGEST_TABLE // 2**20} MB")
        return path.read_bytes()
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error


def parse_table(data: bytes, path: Path, columns: Sequence[str] = ()) -> Table:
    """The header is the first row that has all `columns`, or else the first nearly full row."""
    if data.startswith(WORKBOOK_SIGNATURES):
        raise UsageError(f"{path} is a workbook or a zip; save it as CSV UTF-8")
    if not data.strip():
        raise UsageError(f"{path} is empty")
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    is_damaged = decoded.contains_replacement_characters or "\0" in text
    if is_damaged or encoding not in ("utf-8", "utf-16le", "utf-16be", "cp1252"):
        raise UsageError(f"{path} is not text in a known encoding; save it as CSV UTF-8")
    mark = data[: len(data) - len(decoded.markup)]
    headers = {
        separator: header
        for separator in SEPARATORS
        if (header := _find_header(_rows(text, separator, strict=False), columns))
    }
    if not headers:
        wanted = f" with the columns {', '.join(columns)}" if columns else ""
        raise UsageError(f"{path} has no header row{wanted}")
    separator = max(headers, key=lambda s: (_filled(headers[s]), -headers[s].number))
    rows: list[Row] = []
    try:
        rows.extend(_rows(text, separator, strict=True))
    except csv.Error as error:
        raise UsageError(f"{path}, row {len(rows) + 1}: a quotation mark is misplaced") from error
    return Table(path, encoding, mark, separator, tuple(rows), headers[separator])


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[Row]:
    lines = io.StringIO(text, newline="").readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    start = 0
    for number, cells in enumerate(reader, 1):
        raw = "".join(lines[start : reader.line_num])
        yield Row(number, tuple(cell.strip() for cell in cells), raw)
        start = reader.line_num


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _find_header(rows: Iterator[Row], columns: Sequence[str]) -> Row | None:
    if columns:
        return next((r for r in rows if set(columns) <= {c.lower() for c in r.cells}), None)
    first = [row for _, row in zip(range(HEADER_WITHIN), rows, strict=False)]
    enough = max(1, 0.7 * max(map(_filled, first), default=0))
    return next((row for row in first if _filled(row) > enough), None)


def _replace_cell(line: str, separator: str, column: int, value: str) -> str:
    record = line.rstrip("\r\n")
    between = re.escape(separator)
    cells = re.findall(rf'( *"(?:[^"]|"")*"|[^{between}]*){between}', record + separator)
    cells += [""] * (column + 1 - len(cells))
    quoted = separator in value or cells[column].startswith('"')
    cells[column] = f'"{value}"' if quoted else value
    return separator.join(cells) + line[len(record) :]


def guard(text: str) -> str:
    """`text` as a cell that a spreadsheet can hold and will not run."""
    text = _CONTROL.sub("", text).strip()
    if _HARMLESS.fullmatch(text):
        return text
    if len(text) > LONGEST_CELL:
        text = f"{text[:LONGEST_CELL]} [cut short here; the feedback page has it all]"
    return _UNGUARDED.sub("'", text)


def unguard(cell: str) -> str:
    return _GUARD.sub("", _CONTROL.sub("", cell))


def to_csv(rows: Iterable[Iterable[str]], *, for_excel: bool = False) -> bytes:
    """Excel takes a file for UTF-8 only by a byte-order mark, which scripts do not expect."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows([guard(cell) for cell in row] for row in rows)
    text = buffer.getvalue()
    return text.encode("utf-8-sig" if for_excel and not text.isascii() else "utf-8", "replace")


def parse_number(cell: str) -> float | None:
    """A number with a decimal point or comma. No mark is large enough to need grouping."""
    text = folded(cell).replace(",", ".")
    return float(text) if re.fullmatch(r"[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d\d?)?", text) else None
