"""Writes the files that staff and students read."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from jointlab_grader.classroom.batch import Batch
from jointlab_grader.classroom.names import file_stems
from jointlab_grader.classroom.outcome import Outcome, imperfect_marks
from jointlab_grader.classroom.staff_marks import StaffMarks
from jointlab_grader.classroom.students import Handin, Standing, Student
from jointlab_grader.classroom.table import to_csv
from jointlab_grader.gradescope.results_json import to_gradescope
from jointlab_grader.model.course import Homework
from jointlab_grader.model.results import Result, Status
from jointlab_grader.model.scorecard import StaffMark, plain, scorecard
from jointlab_grader.pages.feedback import feedback_page

RESULT, FEEDBACK = "results/{}.json", "feedback/{}.html"


@dataclass(frozen=True)
class StudentFiles:
    """Writes results/ and feedback/, reading one result at a time."""

    batch: Batch
    staff: StaffMarks

    def write(
        self,
        students: Sequence[Student],
        handins: Mapping[str, Handin],
        before: Mapping[str, Standing],
    ) -> list[Outcome]:
        stems = file_stems(handins)
        for stem in {standing.stem for standing in before.values()} - {"", *stems.values()}:
            for pattern in (RESULT, FEEDBACK):
                with suppress(FileNotFoundError, UnicodeError):  # named under another locale
                    (self.batch.store.out / pattern.format(stem)).unlink()
        return [self._write(s, handins.get(s.key), stems.get(s.key, "")) for s in students]

    def _write(self, student: Student, handin: Handin | None, stem: str) -> Outcome:
        homework, config, store = self.batch.homework, self.batch.config, self.batch.store
        result, is_current = self._result(handin)
        marks = self.staff.of(student.key, handin, result.written)
        card = scorecard(result, homework, config, marks)
        if stem:
            results = to_gradescope(result, homework, config, marks)
            if card.total is None:
                results.pop("score", None)  # only Gradescope itself needs the zero
            store.write(store.out / RESULT.format(stem), json.dumps(results, indent=1).encode())
            page = feedback_page(student.name or student.key, result, card, homework, config)
            store.write(store.out / FEEDBACK.format(stem), page)
        outcome = Outcome(
            student=student,
            handin=handin,
            stem=stem,
            status=result.status,
            card=card,
            answers=result.written,
            imperfect=imperfect_marks(result),
            failed_cells=tuple(failure.number for failure in result.cell_failures),
            late=handin.late if handin else None,
        )
        outcome.concerns += _concerns(outcome, result, marks, is_current)
        return outcome

    def _result(self, handin: Handin | None) -> tuple[Result, bool]:
        """The result, and whether today's tests and settings gave it."""
        if handin is None:
            return Result(status=Status.MISSING), True
        if handin.problem:
            return handin.problem.model_copy(update={"file": handin.file}), True
        if stored := self.batch.store.load_result(handin.work):
            result = stored.result.model_copy(update={"file": handin.file})
            return result, stored.grading == self.batch.grading
        message = f"The stored result is gone. Grade {handin.source} again."
        return Result(status=Status.FAULT, message=message, file=handin.file), True


def _concerns(
    outcome: Outcome, result: Result, marks: Mapping[str, StaffMark], is_current: bool
) -> Iterator[str]:
    if outcome.handin and outcome.card.total is None:
        yield f"Not graded ({result.status}). {result.message}"
    elif outcome.card.staff_total.points is None and outcome.card.open_questions:
        names = ", ".join(outcome.card.open_questions)
        yield f"The grader cannot judge {names}. Mark it in overrides.csv; the total lacks it."
    if outcome.handin and not is_current:
        yield f"Graded with earlier tests or settings. Grade {outcome.handin.source} again."
    if stale := [name for name, mark in marks.items() if mark.stale]:
        yield f"The work has changed since staff marked {', '.join(stale)}."
    if result.status is Status.GRADED and not result.earned and not marks:
        yield "No answer earned a point. It may be a copy saved before the work was done."


def grades_csv(homework: Homework, outcomes: Iterable[Outcome]) -> bytes:
    questions = [question.name for question in homework.questions]
    header = ["student", "file", "status", *questions, "total", "possible"]
    header += ["written_due", "late", "submitted", "name", "note"]
    rows = (
        [
            outcome.student.key,
            outcome.handin.file if outcome.handin else "",
            outcome.status.value,
            *map(plain, outcome.points.values()),
            plain(outcome.card.possible),
            str(outcome.card.due),
            {True: "yes", False: "no", None: ""}[outcome.late],
            outcome.handin.submitted if outcome.handin else "",
            outcome.student.name,
            " ".join(outcome.concerns),
        ]
        for outcome in outcomes
    )
    return to_csv([header, *rows])
