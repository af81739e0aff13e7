"""Takes what staff typed in a sheet into the record of marks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from jointlab_grader.classroom.changes import Standing
from jointlab_grader.classroom.marks import WRITTEN, Entry, History, Slot, now
from jointlab_grader.classroom.sheet_rows import CLEAR, REQUIRED, SheetRow, read_rows
from jointlab_grader.classroom.staff_marks import is_about_work, work_basis
from jointlab_grader.classroom.store import Store
from jointlab_grader.intake.entries import printable
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.scorecard import counted
from jointlab_grader.platforms.table import guard, parse_table, unguard


class Edits:
    """The rows of one file. An edit is a cell that differs from what its row was written with."""

    def __init__(self, store: Store, path: Path, data: bytes, sheet: str | None = None) -> None:
        """`sheet` says which of our two this is. Any other file is a marker's copy."""
        self._store = store
        self._path = path
        self._sheet = sheet
        self._source = path.name if sheet else printable(str(path))
        self._published: int = store.setting("published marks", 0)
        self._standings: Mapping[str, Standing] = store.setting("published", {})
        self.rows: list[SheetRow] = []
        self.notices: list[str] = []
        if data.strip() or not sheet:
            table = parse_table(data, path, REQUIRED)
            self._encoding = table.encoding
            self.rows = read_rows(table, store, sheet)

    def take_in(self) -> None:
        """The caller makes it one transaction."""
        histories = self._store.marks.all()
        typed: dict[Slot, SheetRow] = {}
        for row in self.rows:
            history = histories.get(row.slot, History())
            revision = self._revision(row, history)
            if any(self._changes(row, history, revision)):
                first = typed.setdefault(row.slot, row)
                if first is row:
                    self._apply(row, history, revision)
                elif (first.points, first.percent) == (row.points, row.percent) or row.ref:
                    # Two markers' sheets were pasted together.
                    self._merge(row, self._store.marks.get(row.slot), revision)
                else:
                    raise UsageError(
                        f"{self._path}, rows {first.number} and {row.number} disagree about "
                        f"{row.slot.question} of {row.slot.student!r}; keep one, or give a second "
                        "adjustment a word of its own, as in 'adjustment late'"
                    )
            elif row.ref and revision == history.revision:
                self._confirm(row, history)
            elif self._sheet and revision < self._last_published(history):
                self._tell_if_outdated(row, history)
        if self._sheet and self.rows:
            self._tell_of_emptied_rows(histories)

    def _last_published(self, history: History) -> int:
        return sum(entry.id <= self._published for entry in history.history)

    def _revision(self, row: SheetRow, history: History) -> int:
        """The one that whoever typed the row had in front of them."""
        if row.ref:
            # If the sheet is newer than the store, all that it holds is news.
            return row.ref.revision if row.ref.revision <= history.revision else 0
        return self._last_published(history) if self._sheet else 0

    def _changes(self, row: SheetRow, history: History, revision: int) -> tuple[bool, bool]:
        """Whether the points were edited, and whether the comment was."""
        shown = history.at(revision)
        if row.clear:
            return shown.given or history.given, False
        points = row.points is not None and not _same_points(row, shown.entry)
        is_current = row.ref is not None and revision == history.revision
        emptied = is_current and row.points is not None and "comment" in row.cells
        differs = not _same_text(shown.entry.comment, row.comment, self._encoding)
        return points, differs and bool(row.comment or emptied)

    def _apply(self, row: SheetRow, history: History, revision: int) -> None:
        since = history.history[revision:]
        # After an interrupted run, the sheet has been taken in but not yet written again.
        is_same_sheet = self._sheet and revision == self._last_published(history)
        is_own = is_same_sheet and all(e.source == self._source and not e.is_rival for e in since)
        if since and not is_own:
            self._merge(row, history, revision)
            return
        new_points, new_comment = self._changes(row, history, revision)
        if since and _holds(history.entry, row, new_points, new_comment):
            return
        entry = self._edited(row, history.entry, new_points, new_comment)
        if history.conflict and not new_points:
            self._store.marks.contest(row.slot, entry)  # a comment settles nothing
        else:
            self._store.marks.save(row.slot, entry, history.revision)

    def _merge(self, row: SheetRow, history: History, revision: int) -> None:
        """Somebody else has written meanwhile."""
        new_points, new_comment = self._changes(row, history, revision)
        shown, present = history.at(revision).entry, history.entry
        if any(_holds(entry, row, new_points, new_comment) for entry in history.history[revision:]):
            self._tell_if_outdated(row, history)  # it was taken in before
            return
        has_moved = (present.points, present.percent) != (shown.points, shown.percent)
        disagrees = new_points and has_moved and not _same_points(row, present)
        if disagrees or history.conflict:
            self._store.marks.contest(row.slot, self._edited(row, shown, new_points, new_comment))
            return
        entry = self._edited(row, present, new_points and not has_moved, new_comment)
        if new_comment and present.comment != shown.comment:
            entry = replace(entry, comment=f"{present.comment}\n\n{row.comment}".strip())
        self._store.marks.save(row.slot, entry, history.revision)

    def _edited(self, row: SheetRow, old: Entry, new_points: bool, new_comment: bool) -> Entry:
        entry = Entry() if row.clear else old
        if new_points and not row.clear:
            entry = replace(entry, points=row.points, percent=row.percent, items=(), basis="")
        return replace(
            entry,
            comment=row.comment if new_comment else entry.comment,
            basis=entry.basis or self._basis(row),
            who=row.cells.get("marker", ""),
            source=self._source,
            when=now(),
        )

    def _basis(self, row: SheetRow) -> str:
        """A row that staff added is about the work that was last published."""
        standing = self._standings.get(row.slot.student)
        if not is_about_work(row.slot):
            return ""
        if row.ref or standing is None:
            return row.ref.basis if row.ref else ""
        if row.slot.sheet == WRITTEN:
            return standing["answers"].get(row.slot.question, "")
        return work_basis(standing["work"])

    def _confirm(self, row: SheetRow, history: History) -> None:
        """Staff accept a flagged mark by deleting its flag."""
        if row.points is None or row.cells.get("flag") != "" or row.ref is None:
            return
        entry = history.entry
        is_stale = bool(row.ref.basis) and entry.basis not in ("", row.ref.basis)
        if is_stale or row.ref.hides:
            again = replace(entry, basis=row.ref.basis, source=self._source, when=now())
            self._store.marks.save(row.slot, again, self._store.marks.get(row.slot).revision)

    def _tell_if_outdated(self, row: SheetRow, history: History) -> None:
        if row.points is not None and not history.conflict and not _same_points(row, history.entry):
            self.notices.append(
                f"{self._path.name}, row {row.number}, holds an earlier mark for "
                f"{row.slot.student}; the later one "
                f"({history.entry.text(row.slot.question) or 'none'}) stands. "
                f"To go back to it, type it in {row.slot.sheet}.csv as it is now."
            )

    def _tell_of_emptied_rows(self, histories: Mapping[Slot, History]) -> None:
        held = {row.slot for row in self.rows if row.clear or row.points is not None or row.comment}
        removed = self._store.removed()
        known = {s for s in histories if s.sheet == self._sheet and s.student not in removed}
        published = (
            histories[slot].at(self._last_published(histories[slot])) for slot in known - held
        )
        if dropped := sum(history.entry.given for history in published):
            self.notices.append(
                f"Put back {counted(dropped, 'mark')} that {self._path.name} no longer held. "
                f"To withdraw a mark, type {CLEAR} as its points."
            )


def take_in(store: Store, files: Sequence[Edits]) -> list[str]:
    """All of the files or none. Returns what staff should be told."""
    with store.transaction():
        for edits in files:
            edits.take_in()
    return [notice for edits in files for notice in edits.notices]


def _holds(entry: Entry, row: SheetRow, new_points: bool, new_comment: bool) -> bool:
    """Whether the entry has the row's edits. Its comment may join two markers'."""
    if new_points and not _same_points(row, entry):
        return False
    return not new_comment or f"\n\n{row.comment}\n\n" in f"\n\n{entry.comment}\n\n"


def _same_points(row: SheetRow, entry: Entry) -> bool:
    return (row.points, row.percent) == (entry.points, entry.percent)


def _same_text(stored: str, cell: str, encoding: str) -> bool:
    """Whether they differ only as a sheet alters text, such as by letters lost to a code page."""
    stored = unguard(guard(stored))
    if len(stored) != len(cell):
        return False
    return all(
        old == new or (new == "?" and not old.isascii()) or not old.encode(encoding, "ignore")
        for old, new in zip(stored, cell, strict=True)
    )
