"""Where a student stands: their result joined with the marks that staff gave."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, lru_cache

from jointlab_grader.classroom.names import file_stems
from jointlab_grader.classroom.staff_marks import StudentMarks, rivals
from jointlab_grader.classroom.store import Store
from jointlab_grader.model.results import Mark, Result, Status
from jointlab_grader.model.scorecard import TOTAL, Scorecard, StaffMark, scorecard
from jointlab_grader.model.students import Attempt, Student

_BARE = {"code": "", "picture": "", "right_picture": ""}


@dataclass
class Outcome:
    """It holds little of the result, so that a whole class fits in memory."""

    student: Student
    handin: Attempt | None  # None if nothing was handed in
    stem: str  # of the student's files; only `outcomes` gives it
    status: Status
    card: Scorecard
    answers: dict[str, str]  # the written ones
    imperfect: dict[str, Mark]  # see imperfect_marks
    failed_cells: tuple[int, ...]
    late: bool | None
    concerns: list[str] = field(default_factory=list)  # what staff should look into
    staff: dict[str, StaffMark] = field(default_factory=dict)  # those that count
    has_conflict: bool = False

    @cached_property
    def points(self) -> dict[str, float | None]:
        by_question = {line.question.name: line.points for line in self.card.lines}
        return {**by_question, TOTAL: self.card.total}


def outcome(store: Store, key: str) -> Outcome:
    return _with_result(store, store.student(key) or Student(key=key), "")[0]


def outcomes(store: Store) -> list[Outcome]:
    """One for each person, so a team stands there only while its members are not known."""
    return [outcome for outcome, _ in with_results(store) if not outcome.student.is_team]


def with_results(store: Store) -> Iterator[tuple[Outcome, Result]]:
    """Teams too."""
    students = store.students()
    stems = file_stems(student.key for student in students)
    return (_with_result(store, student, stems[student.key]) for student in students)


def imperfect_marks(result: Result) -> dict[str, Mark]:
    """Those with a failed step or follow-through. Only an open one keeps its code and pictures."""
    return {
        mark.name: mark if mark.is_open else _one_copy(mark.model_copy(update=_BARE))
        for mark in result.marks
        if mark.given or not mark.is_right
    }


@lru_cache(maxsize=2000)
def _one_copy(mark: Mark) -> Mark:
    """Many students lose the same steps in the same way."""
    return mark


def _with_result(store: Store, student: Student, stem: str) -> tuple[Outcome, Result]:
    attempt = store.attempt(student.key)
    result = store.result(attempt)
    marks = StudentMarks(store, student, attempt, result)
    staff = marks.counting()
    found = Outcome(
        student=student,
        handin=attempt,
        stem=stem if attempt else "",
        status=result.status,
        card=scorecard(result, store.homework, store.config, staff),
        answers=result.written,
        imperfect=imperfect_marks(result),
        failed_cells=tuple(failure.number for failure in result.cell_failures),
        late=_is_late(attempt, store.homework.due) if attempt else None,
        staff=staff,
        has_conflict=bool(marks.conflicts),
    )
    if attempt:
        found.concerns += _about_work(store, attempt, result, found)
    found.concerns += _about_marks(marks, staff)
    return found, result


def _is_late(attempt: Attempt, due: datetime | None) -> bool | None:
    """The platform's word counts first, as it knows of extensions."""
    if attempt.late is not None or due is None or not attempt.submitted:
        return attempt.late
    submitted = datetime.fromisoformat(attempt.submitted)
    if submitted.tzinfo is None:  # the platform's own clock is the course's
        return submitted > due.replace(tzinfo=None)
    return submitted > (due if due.tzinfo else due.astimezone())


def _about_work(store: Store, attempt: Attempt, result: Result, found: Outcome) -> Iterator[str]:
    card = found.card
    if card.total is None:
        yield f"Not graded ({result.status}). {result.message}"
        if attempt.problem and any(a.work for a in store.attempts(attempt.student)):
            yield "Another attempt could be read; grade that file with --replace to let it count."
    elif card.staff_total.points is None and card.open_questions:
        names = ", ".join(card.open_questions)
        yield f"The grader cannot judge {names}. Until staff mark it, only its passed steps count."
    if result.status is Status.GRADED:
        if store.setting("grading") not in (None, store.grading(attempt)):
            yield f"Graded with earlier tests or settings. Grade {attempt.source} again."
        if not result.earned and not found.staff and not card.open_questions:
            yield "No answer earned a point. It may be a copy saved before the work was done."
    if attempt.note:
        yield attempt.note


def _about_marks(marks: StudentMarks, staff: dict[str, StaffMark]) -> Iterator[str]:
    for name, history in marks.conflicts:
        yield f"Conflict about {name}: {rivals(name, history)}. Neither counts until you choose."
    if stale := [name for name, mark in staff.items() if mark.stale]:
        yield f"The work has changed since staff marked {', '.join(stale)}."
    for name in marks.overrides:
        if hidden := marks.hidden_by(name):
            yield f"The override of {name} hides a later mark for {', '.join(hidden)}."
