"""Reads a format 1 store, which was a folder of JSON files, and leaves those files as they are."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from jointlab_grader.classroom import roll
from jointlab_grader.classroom.files import Files
from jointlab_grader.classroom.marks import Entry, Slot
from jointlab_grader.classroom.store import Store
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.results import Result
from jointlab_grader.model.scorecard import TOTAL
from jointlab_grader.model.students import Attempt, Student
from jointlab_grader.platforms import canvas, read_gradebook
from jointlab_grader.platforms.base import time_order
from jointlab_grader.platforms.table import parse_table, read_bytes

# gradebook.csv is not among them, since the manual had staff type teams' marks into it.
_REWRITTEN = ("grades.csv", "changes.csv", "report.html", "results/*.json", "feedback/*.html")


def migrate(store: Store) -> None:
    """Does nothing to a new folder. The caller makes it one transaction."""
    known = _load(store.folder / "roll.json").get("students", {})
    published = _load(store.folder / "published.json").get("students", {})
    sheets = _load(store.folder / "marks.json").get("sheets", {})
    marked = {student for students in sheets.values() for student in students}
    for key in {*known, *published, *marked}:
        store.save_student(Student(**known.get(key, {"key": key})))
    store.set_listed([key for key, standing in published.items() if not standing["handin"]])
    for key, standing in published.items():
        if standing["handin"]:
            _add_handin(store, key, standing["handin"])
    for path in store.folder.glob("graded/*.json"):
        with suppress(UsageError, KeyError, ValueError):  # unlike a mark, it can be made again
            stored = _load(path)
            store.save_result(path.stem, stored["grading"], Result(**stored["result"]))
    _add_marks(store, sheets)
    store.set("published", {key: _standing(standing) for key, standing in published.items()})
    store.set("published marks", store.marks.latest_id())
    if (store.folder / "export.csv").exists() and (store.out / "gradebook.csv").exists():
        _add_gradebook(store)
    if published:
        Files(store).claim(path for pattern in _REWRITTEN for path in store.out.glob(pattern))


def _load(path: Path) -> dict[str, Any]:
    try:
        fields: dict[str, Any] = json.loads(path.read_bytes())
        if fields.pop("format") == 1:
            return fields
        raise ValueError
    except FileNotFoundError:
        return {}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UsageError(
            f"{path} is damaged; restore it from a backup, or delete it to go by the sheets"
        ) from error


def _add_handin(store: Store, key: str, handin: dict[str, Any]) -> None:
    student = store.student(key) or Student(key=key)
    store.save_student(student.model_copy(update={"called": student.name}))
    platform = "" if handin["replaces"] else student.platform
    if platform == "canvas":
        order: float | None = canvas.upload_number(handin["file"])
    else:
        order = time_order(handin["submitted"])
    attempt = Attempt(**handin, student=key, named=key, platform=platform, order=order)
    store.let_count(store.save_attempt(attempt))


def _add_marks(store: Store, sheets: dict[str, Any]) -> None:
    histories = {
        Slot(sheet, student, question): entries
        for sheet, students in sheets.items()
        for student, questions in students.items()
        for question, entries in questions.items()
    }
    # Format 1 has no times. Totals go first, so that one which may hide a later mark is flagged.
    for slot in sorted(histories, key=lambda s: (s.question != TOTAL, s.sheet != "written")):
        for revision, fields in enumerate(histories[slot]):
            store.marks.save(slot, Entry(**fields, source=f"{slot.sheet}.csv", when=""), revision)


def _add_gradebook(store: Store) -> None:
    """Its column is chosen afresh, as format 1 may have guessed another assignment's."""
    paths = store.folder / "export.csv", store.out / "gradebook.csv"
    heading = _load(store.folder / "export.json").get("heading")
    with suppress(UsageError):  # the next --gradebook will serve
        export, upload = (read_gradebook(parse_table(read_bytes(path), path)) for path in paths)
        store.set("export", read_bytes(paths[0]))
        for column in (column for column in upload.columns if column.heading == heading):
            exported = {(export.key(row), mark) for row, mark in roll.marks_in(export, column)}
            filled = roll.marks_in(upload, column)
            ours = [(row, mark) for row, mark in filled if (upload.key(row), mark) not in exported]
            roll.note_upload(store, upload, column, ours)


def _standing(old: dict[str, Any]) -> dict[str, Any]:
    work = old["handin"]["work"] if old["handin"] else ""
    return {"points": old["points"], "answers": old["bases"], "work": work}
