"""What was last published about each student, and the marks that have moved since."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypedDict

from jointlab_grader.classroom.outcome import Outcome
from jointlab_grader.classroom.staff_marks import answer_basis
from jointlab_grader.model.scorecard import points_text
from jointlab_grader.platforms.table import to_csv


class Standing(TypedDict):
    points: dict[str, float | None]  # by question, and the total
    answers: dict[str, str]  # a digest of each written one
    work: str  # its fingerprint


class Change(NamedTuple):
    student: str
    question: str
    before: str  # empty for no mark
    after: str


def standing(outcome: Outcome) -> Standing:
    answers = {name: answer_basis(answer) for name, answer in outcome.answers.items()}
    work = outcome.handin.work if outcome.handin else ""
    return Standing(points=outcome.points, answers=answers, work=work)


def changes(before: Mapping[str, Standing], after: Mapping[str, Standing]) -> list[Change]:
    found = []
    for student in sorted(before):
        old, new = before[student]["points"], after[student]["points"] if student in after else {}
        for question in {**new, **old}:
            change = Change(
                student, question, points_text(old.get(question)), points_text(new.get(question))
            )
            if change.before != change.after:
                found.append(change)
    return found


def changes_csv(found: Iterable[Change]) -> bytes:
    return to_csv([Change._fields, *found])
