"""Takes what staff typed in a sheet into the ledger, and writes the sheet back."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass

from jointlab_grader.classroom.ledger import Entry, Ledger
from jointlab_grader.classroom.names import digest
from jointlab_grader.classroom.sheet_rows import CLEAR, REQUIRED, Ref, SheetRow, read_rows
from jointlab_grader.classroom.store import Store
from jointlab_grader.classroom.table import read_table, to_csv
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.scorecard import StaffMark, counted, plain


@dataclass(frozen=True)
class Shown:
    """A row to write, less what the ledger supplies."""

    student: str
    question: str
    basis: str  # a digest of what there is to mark now; empty if there is nothing
    cells: Mapping[str, str]


class Sheet:
    def __init__(
        self,
        name: str,
        columns: tuple[str, ...],
        maxima: Mapping[str, float],
        store: Store,
        ledger: Ledger,
    ) -> None:
        self.name = name
        self.columns = (*columns, "ref")
        self.maxima = maxima
        self.store = store
        self.ledger = ledger
        self.path = store.out / f"{name}.csv"
        self.notices: list[str] = []
        self._read: bytes | None = None
        self._own_columns: dict[tuple[str, str], dict[str, str]] = {}  # that staff added

    def _contents(self) -> bytes | None:
        return self.path.read_bytes() if self.path.exists() else None

    def absorb(self, students: Collection[str], last_basis: Callable[[str, str], str]) -> None:
        """Add the sheet's edits to the ledger. `last_basis` serves for a row that has no ref."""
        contents = self._contents()
        if contents == self._read:
            return
        self._read = contents
        if not contents or contents.isspace():
            return
        table = read_table(self.path, REQUIRED)
        edits: dict[tuple[str, str], tuple[SheetRow, Entry]] = {}
        dropped = set(self.marked())
        for row in read_rows(table, students, self.maxima):
            key = row.student, row.question
            if row.clear or row.points is not None or row.comment:
                dropped.discard(key)
            self._own_columns.setdefault(key, {}).update(
                (heading, cell)
                for heading, cell in row.cells.items()
                if heading not in self.columns
            )
            basis = row.ref.basis if row.ref else last_basis(*key)
            if entry := self._edit(row, basis, table.encoding):
                first, other = edits.setdefault(key, (row, entry))
                if (other.points, other.comment) != (entry.points, entry.comment):
                    raise UsageError(
                        f"{self.path}, rows {first.number} and {row.number} disagree about "
                        f"{row.question} of {row.student!r}; keep one"
                    )
        for key, (_, entry) in edits.items():
            self.ledger.add(self.name, *key, entry)
        if dropped:
            self.notices.append(
                f"Put back {counted(len(dropped), 'mark')} that {self.path.name} no longer held. "
                f"To withdraw a mark, type {CLEAR} as its points."
            )

    def marked(self) -> list[tuple[str, str]]:
        """Each student and question that has points or a comment."""
        return [key for key in self.ledger.marked(self.name) if key[1] in self.maxima]

    def _edit(self, row: SheetRow, basis: str, encoding: str) -> Entry | None:
        """The new entry that a row asks for, if it differs from what the row was written with."""
        history = [Entry(), *self.ledger.history(self.name, row.student, row.question)]
        latest = history[-1]
        revision = min(row.ref.revision, len(history) - 1) if row.ref else 0
        if row.ref and row.ref.revision > revision:
            revision = 0  # the sheet is newer than the store, so all that it holds is news
        current = row.ref is not None and revision == len(history) - 1

        def holds(entry: Entry) -> bool:
            if row.clear:
                return entry.points is None and not entry.comment
            emptied = current and row.points is not None and "comment" in row.cells
            return row.points in (None, entry.points) and (
                _same_text(entry.comment, row.comment, encoding) or not (row.comment or emptied)
            )

        if holds(latest):
            # Staff confirm a flagged mark by deleting its flag.
            confirmed = current and row.points is not None and row.cells.get("flag") == ""
            if confirmed and self.mark(row.student, row.question, basis).stale:
                return latest.model_copy(update={"basis": basis})
            return None
        if row.ref and any(holds(entry) for entry in history[max(revision, 1) :]):
            self.notices.append(
                f"{self.path.name}, row {row.number}, holds an earlier mark for {row.student}; "
                f"the later one ({plain(latest.points) or 'none'}) stands. "
                "To go back to it, type it in the sheet as it is now."
            )
            return None
        if row.clear:
            return Entry()
        # Of an old copy, take only the cells that were changed in it.
        shown = history[revision]
        kept = _same_text(shown.comment, row.comment, encoding) or not (row.comment or current)
        comment = latest.comment if kept or "comment" not in row.cells else row.comment
        if row.points is None or (row.points == shown.points and not current):
            return Entry(points=latest.points, comment=comment, basis=latest.basis or basis)
        return Entry(points=row.points, comment=comment, basis=basis)

    def mark(self, student: str, question: str, basis: str) -> StaffMark:
        entry = self.ledger.latest(self.name, student, question)
        stale = entry.points is not None and bool(basis) and entry.basis not in ("", basis)
        return StaffMark(entry.points, entry.comment, stale)

    def write(self, rows: Iterable[Shown]) -> None:
        own = dict.fromkeys(h for cells in self._own_columns.values() for h in cells)
        columns = [*self.columns, *own]
        filled = (self._cells(row) for row in rows)
        body = ([cells.get(column, "") for column in columns] for cells in filled)
        data = to_csv([columns, *body], for_excel=True)
        if self._contents() == self._read:
            self.store.write(self.path, data, durable=True)
        else:
            self.notices.append(f"{self.path.name} was just saved; run again to take that in.")

    def _cells(self, row: Shown) -> dict[str, str]:
        key = row.student, row.question
        entry = self.ledger.latest(self.name, *key)
        ref = Ref(digest(row.student), len(self.ledger.history(self.name, *key)), row.basis)
        return {
            "student": row.student,
            "question": row.question,
            "points": plain(entry.points),
            "comment": entry.comment,
            "ref": str(ref),
            **row.cells,
            **self._own_columns.get(key, {}),
        }


def _same_text(stored: str, cell: str, encoding: str) -> bool:
    """Whether they differ only by letters that were lost when the file got a code page."""
    if encoding.startswith("utf") or len(stored) != len(cell):
        return stored == cell
    return all(
        old == new or not (old.isascii() or old.encode(encoding, "ignore"))
        for old, new in zip(stored, cell, strict=True)
    )
