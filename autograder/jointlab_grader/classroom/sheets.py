"""written.csv and overrides.csv, the two views of the staff's marks that they may edit."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from jointlab_grader.classroom.files import replace_file
from jointlab_grader.classroom.marks import OVERRIDES, WRITTEN, History, Slot
from jointlab_grader.classroom.names import digest
from jointlab_grader.classroom.outcome import Outcome
from jointlab_grader.classroom.sheet_edits import Edits, take_in
from jointlab_grader.classroom.sheet_rows import Ref
from jointlab_grader.classroom.staff_marks import answer_basis, is_about_work, rivals, work_basis
from jointlab_grader.classroom.store import Store
from jointlab_grader.intake.notebook import PASTED_PICTURE
from jointlab_grader.model.scorecard import EVERYONE, NO_MARK, TOTAL, is_adjustment, points_text
from jointlab_grader.platforms.table import read_bytes, to_csv

_COLUMNS = {
    WRITTEN: [
        "student",
        "question",
        "answer",
        "points",
        "comment",
        "flag",
        "maximum",
        "rubric",
        "ref",
    ],
    OVERRIDES: ["student", "question", "points", "comment", "flag", "ref"],
}
_KEEP = "change the points, or delete this flag to keep them"

Cells = dict[str, str]


class Sheets:
    """Reads both sheets when it is made."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._read = {sheet: self._contents(sheet) for sheet in _COLUMNS}
        self._edits = {
            sheet: Edits(store, self.path(sheet), data, sheet) for sheet, data in self._read.items()
        }

    def path(self, sheet: str) -> Path:
        return self._store.out / f"{sheet}.csv"

    def _contents(self, sheet: str) -> bytes:
        return read_bytes(self.path(sheet)) if self.path(sheet).exists() else b""

    def take_in(self, copies: Sequence[Path] = ()) -> list[str]:
        """Returns what staff should be told."""
        others = [Edits(self._store, path, read_bytes(path)) for path in copies]
        return take_in(self._store, [self._edits[WRITTEN], *others, self._edits[OVERRIDES]])

    def write(self, outcomes: Sequence[Outcome]) -> list[str]:
        with self._store.transaction(durable=False):
            histories, latest = self._store.marks.all(), self._store.marks.latest_id()
        by_student = {outcome.student.key: outcome for outcome in outcomes}
        rows = {
            WRITTEN: self._written_rows(by_student, histories),
            OVERRIDES: self._override_rows(by_student, histories),
        }
        unwritten = [sheet for sheet in rows if not self._write(sheet, dict(rows[sheet]))]
        if not unwritten:
            self._store.set("published marks", latest)
        return [f"{sheet}.csv was just saved; run again to take that in." for sheet in unwritten]

    def _write(self, sheet: str, rows: Mapping[Slot, Cells]) -> bool:
        """Keeps the columns that staff added."""
        columns = list(_COLUMNS[sheet])
        for row in self._edits[sheet].rows:
            added = {h: cell for h, cell in row.cells.items() if h not in _COLUMNS[sheet]}
            columns += [heading for heading in added if heading not in columns]
            rows.get(row.slot, {}).update(added)
        body = ([cells.get(column, "") for column in columns] for cells in rows.values())
        data = to_csv([columns, *body], for_excel=True)
        if self._contents(sheet) != self._read[sheet]:
            return False
        replace_file(self.path(sheet), data, self._store.folder, durable=True)
        return True

    def _written_rows(
        self, outcomes: Mapping[str, Outcome], histories: Mapping[Slot, History]
    ) -> Iterator[tuple[Slot, Cells]]:
        to_mark = {attempt.student for attempt in self._store.handed_in()}
        for question in self._store.homework.written:
            for student, outcome in outcomes.items():
                slot, answer = (
                    Slot.written(student, question.name),
                    outcome.answers.get(question.name),
                )
                history = histories.get(slot, History())
                if history.given or (answer is not None and student in to_mark):
                    override = histories.get(Slot.override(student, question.name), History())
                    ref = Ref(digest(student), history.revision, answer_basis(answer))
                    cells = _cells(slot, history, ref, _written_flag(history, override, answer))
                    cells["answer"] = re.sub(PASTED_PICTURE, "picture", answer or "")
                    cells |= {"maximum": points_text(question.points), "rubric": question.rubric}
                    yield slot, cells

    def _override_rows(
        self, outcomes: Mapping[str, Outcome], histories: Mapping[Slot, History]
    ) -> Iterator[tuple[Slot, Cells]]:
        questions = {TOTAL, *(question.name for question in self._store.homework.questions)}
        for slot, history in sorted(histories.items()):
            outcome = outcomes.get(slot.student)
            if slot.sheet != OVERRIDES or not history.given:
                continue
            if not (outcome or slot.student == EVERYONE):
                continue
            if not (slot.question in questions or is_adjustment(slot.question)):
                continue  # the homework has dropped the question
            basis, hides, flags = "", False, []
            if outcome and is_about_work(slot):
                basis = work_basis(outcome.handin.work if outcome.handin else "")
                hides = outcome.staff.get(slot.question, NO_MARK).hides
            if _is_stale(history, basis):
                flags.append("notebook changed since it was marked")
            if hides:
                flags.append("hides a later mark")
            flag = f"{'; '.join(flags)}: {_KEEP}" if flags else ""
            ref = Ref(digest(slot.student), history.revision, basis, is_override=True, hides=hides)
            yield slot, _cells(slot, history, ref, flag)


def _cells(slot: Slot, history: History, ref: Ref, flag: str) -> Cells:
    if history.conflict:
        flag = f"conflict: {rivals(slot.question, history)}; type the points that count"
    return {
        "student": slot.student,
        "question": slot.question,
        "points": history.entry.text(slot.question),
        "comment": history.entry.comment,
        "flag": flag,
        "ref": str(ref),
    }


def _is_stale(history: History, basis: str) -> bool:
    return (
        history.entry.points is not None and history.entry.basis not in ("", basis) and bool(basis)
    )


def _written_flag(history: History, override: History, answer: str | None) -> str:
    if override.entry.points is not None:
        return "the mark in overrides.csv counts instead"
    if answer is None:
        return "no readable notebook now; the mark is kept"
    if _is_stale(history, answer_basis(answer)):
        return f"answer changed since it was marked: {_KEEP}"
    if not answer and history.entry.points is None:
        return "left blank: 0 unless you give points"
    return ""
