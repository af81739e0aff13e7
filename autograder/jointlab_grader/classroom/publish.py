"""Writes the files that staff and students read, from the store alone."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass

from jointlab_grader.classroom import roll, summary
from jointlab_grader.classroom.changes import changes, changes_csv, standing
from jointlab_grader.classroom.database import file_lock
from jointlab_grader.classroom.feedback_zip import FeedbackZip
from jointlab_grader.classroom.files import Files
from jointlab_grader.classroom.filling import fill
from jointlab_grader.classroom.marks import WRITTEN
from jointlab_grader.classroom.outcome import Outcome, with_results
from jointlab_grader.classroom.report import report_page
from jointlab_grader.classroom.rubric import applied_items
from jointlab_grader.classroom.sheets import Sheets
from jointlab_grader.classroom.similar.pairs import similar_csv, similar_pairs
from jointlab_grader.classroom.store import Store
from jointlab_grader.gradescope.results_json import to_gradescope
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.results import Result
from jointlab_grader.model.scorecard import points_text
from jointlab_grader.pages.feedback import feedback_page
from jointlab_grader.platforms.matching import Matcher
from jointlab_grader.platforms.table import to_csv

UPLOAD, FEEDBACK_ZIP = "gradebook.csv", "feedback.zip"
_WAIT_SECONDS = 600  # for another publisher


@dataclass(frozen=True)
class Publication:
    outcomes: list[Outcome]  # one for each person
    lines: list[str]  # to tell staff


def only_publisher(store: Store) -> AbstractContextManager[None]:
    busy = f"another process is writing the files in {store.out}; try again"
    return file_lock(store.folder / "publishing", _WAIT_SECONDS, busy)


def publish(store: Store) -> Publication:
    """First takes in what was typed in the sheets, so that no edit is overwritten."""
    with only_publisher(store):
        sheets, files = Sheets(store), Files(store)
        notices = sheets.take_in()
        latest_mark = store.marks.latest_id()
        book = roll.kept_gradebook(store)
        matcher = roll.kept_matcher(store, book) if book else None

        # First, so that its memory is free again before the class's is taken.
        files.write("similar.csv", similar_csv(store))
        everyone = []
        with (
            files.open(FEEDBACK_ZIP) as file,
            closing(FeedbackZip(store, matcher, file)) as feedback,
        ):
            for outcome, result in with_results(store):
                everyone.append(outcome)
                if outcome.stem:
                    feedback.add(outcome, _write_students_files(store, files, outcome, result))
        people = [outcome for outcome in everyone if not outcome.student.is_team]
        about_upload = list(_write_upload(store, files, matcher, people)) if matcher else []
        files.write("grades.csv", grades_csv(store.homework, people))
        files.write("report.html", report_page(store.homework, people))
        files.remove_others("results/", "feedback/", UPLOAD)
        notices += sheets.write(everyone)

        standings = {outcome.student.key: standing(outcome) for outcome in everyone}
        if moved := changes(store.setting("published", {}), standings):
            files.write("changes.csv", changes_csv(moved))
        store.set("latest published mark", latest_mark)
        store.set("published", standings)  # last, so that a broken run hides no change
    lines = [
        *summary.about_class(people, matcher),
        *summary.about_changes(moved, store.out / "changes.csv"),
        *summary.about_sheets(notices),
        *summary.about_edited_files(files.moved),
        *about_upload,
        *summary.about_feedback(feedback, store.out / FEEDBACK_ZIP),
        *summary.about_similar(len(similar_pairs(store)), store.out / "similar.csv"),
        *summary.about_marking(store, everyone, sheets.path(WRITTEN)),
        f"Open the report: {store.out / 'report.html'}",
    ]
    return Publication(people, lines)


def _write_students_files(store: Store, files: Files, outcome: Outcome, result: Result) -> bytes:
    """Returns the feedback page."""
    results = to_gradescope(result, store.homework, store.config, outcome.staff)
    if outcome.card.total is None:
        results.pop("score", None)  # only Gradescope itself needs the zero
    files.write(f"results/{outcome.stem}.json", json.dumps(results, indent=1).encode())
    page = feedback_for(store, outcome, result)
    files.write(f"feedback/{outcome.stem}.html", page)
    return page


def feedback_for(store: Store, outcome: Outcome, result: Result) -> bytes:
    name, card = outcome.student.name or outcome.student.key, outcome.card
    work, applied = store.work(outcome.handin), applied_items(store, card)
    return feedback_page(name, result, card, store.homework, store.config, work, applied)


def _write_upload(
    store: Store, files: Files, matcher: Matcher, people: Sequence[Outcome]
) -> Iterator[str]:
    """Yields what staff should be told."""
    book = matcher.book
    if store.setting("column") is None:  # after format 1, whose choice may have been a guess
        try:
            roll.settle_column(store, book, None)
        except UsageError as doubt:
            files.set_aside(UPLOAD)
            yield f"No {UPLOAD} was written. In {doubt}"
            return
    column = roll.kept_column(store, book)
    assert column, "it is settled whenever an export is kept"
    filling = fill(matcher, column, people)
    marks = [(row, points_text(points, 2)) for row, points in filling.points.items()]
    roll.note_upload(store, book, column, marks)
    files.write(UPLOAD, book.upload(column, filling.points))
    yield from summary.about_upload(matcher, column, filling, store.out / UPLOAD)


def grades_csv(homework: Homework, outcomes: Iterable[Outcome]) -> bytes:
    questions = [question.name for question in homework.questions]
    header = ["student", "file", "status", *questions, "total", "possible"]
    header += ["written_due", "late", "submitted", "name", "note", "adjustment", "team"]
    rows = (
        [
            outcome.student.key,
            outcome.handin.file if outcome.handin else "",
            outcome.status.value,
            *map(points_text, outcome.points.values()),
            points_text(outcome.card.possible),
            str(outcome.card.due),
            {True: "yes", False: "no", None: ""}[outcome.late],
            outcome.handin.submitted if outcome.handin else "",
            outcome.student.name,
            " ".join(outcome.concerns),
            points_text(outcome.card.adjustment or None),
            outcome.student.team,
        ]
        for outcome in outcomes
    )
    return to_csv([header, *rows])
