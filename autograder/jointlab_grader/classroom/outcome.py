"""The little that is kept of each student's result while the whole class is written out."""

from dataclasses import dataclass, field
from functools import cached_property

from jointlab_grader.classroom.names import digest
from jointlab_grader.classroom.students import Handin, Standing, Student
from jointlab_grader.model.results import Mark, Result, Status
from jointlab_grader.model.scorecard import TOTAL, Scorecard

_NO_PICTURES = {"picture": "", "right_picture": ""}


@dataclass
class Outcome:
    student: Student
    handin: Handin | None  # None if nothing was handed in
    stem: str  # of the student's files; empty if there are none
    status: Status
    card: Scorecard
    answers: dict[str, str]  # the written ones
    imperfect: dict[str, Mark]  # see imperfect_marks
    failed_cells: tuple[int, ...]
    late: bool | None
    concerns: list[str] = field(default_factory=list)  # what staff should look into

    @cached_property
    def points(self) -> dict[str, float | None]:
        by_question = {line.question.name: line.points for line in self.card.lines}
        return {**by_question, TOTAL: self.card.total}

    def standing(self) -> Standing:
        bases = {name: answer_basis(answer) for name, answer in self.answers.items()}
        return Standing(handin=self.handin, points=self.points, bases=bases, stem=self.stem)


def imperfect_marks(result: Result) -> dict[str, Mark]:
    """Those with a failed step or follow-through. Only an open one keeps its pictures."""
    return {
        mark.name: mark if mark.is_open else mark.model_copy(update=_NO_PICTURES)
        for mark in result.marks
        if mark.given or not all(step.passed for step in mark.steps)
    }


def answer_basis(answer: str | None) -> str:
    """Tells one written answer from another. Empty if the notebook could not be read."""
    return "" if answer is None else digest(" ".join(answer.split()))


def work_basis(handin: Handin | None) -> str:
    """Tells one attempt from another, and from none."""
    return digest(handin.work if handin else "")
