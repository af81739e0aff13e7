"""Everything that waits for a decision by staff."""

from collections.abc import Iterator
from dataclasses import dataclass

from flask import Blueprint, render_template

from jointlab_grader.classroom import report
from jointlab_grader.classroom.marks import WRITTEN, History, Slot
from jointlab_grader.classroom.outcome import Outcome
from jointlab_grader.model.course import Question
from jointlab_grader.model.results import Mark
from jointlab_grader.model.scorecard import EVERYONE, NO_MARK, TOTAL
from jointlab_grader.review.desk import Desk, the_desk
from jointlab_grader.review.marking import written_progress
from jointlab_grader.review.slots import SlotView

routes = Blueprint("queue", __name__)

SHOWN = 50


@dataclass(frozen=True)
class Task:
    kind: str
    slot: Slot  # the mark that settles it
    outcome: Outcome | None  # None for the whole class
    question: Question | None = None
    mark: Mark | None = None
    sentence: str = ""


def tasks(desk: Desk) -> list[Task]:
    found: list[Task] = []
    for each in desk.owners():
        if each.concerns:
            found += _without_a_mark(each)
    for each in desk.outcomes().values():
        if each.has_conflict or any(mark.stale or mark.hides for mark in each.staff.values()):
            found += _marks_in_doubt(desk, each)
    questions = {question.name: question for question in desk.store.homework.questions}
    for slot, history in desk.store.marks.of(EVERYONE).items():
        if history.conflict:
            found.append(Task("conflict", slot, None, questions.get(slot.question)))
    return found


def _without_a_mark(outcome: Outcome) -> Iterator[Task]:
    key, waiting = outcome.student.key, report.open_marks(outcome)
    for question, mark in waiting:
        if not outcome.staff.get(question.name, NO_MARK).conflict:
            kind = "grader fault" if mark.faulted else "cannot judge"
            yield Task(kind, Slot.override(key, question.name), outcome, question, mark)
    if outcome.card.total is None and not waiting:
        yield Task("not graded", Slot.override(key, TOTAL), outcome, sentence=outcome.concerns[0])


def _marks_in_doubt(desk: Desk, outcome: Outcome) -> Iterator[Task]:
    questions = {question.name: question for question in desk.store.homework.questions}
    histories = desk.store.marks.of(outcome.student.key)
    for slot, history in histories.items():
        override = histories.get(Slot.override(slot.student, slot.question), History()).entry
        counts = history.entry.points is not None and (
            slot.sheet != WRITTEN or override.points is None
        )
        staff = outcome.staff.get(slot.question, NO_MARK)
        if history.conflict:
            kind, sentence = "conflict", ""
        elif counts and staff.stale:
            kind, sentence = "changed work", "The work has changed since it was given this mark."
        elif counts and staff.hides:
            kind, sentence = "hides a mark", "This override hides a mark that was given after it."
        else:
            continue
        marks = desk.store.result(outcome.handin).marks if slot.sheet != WRITTEN else ()
        mark = next((mark for mark in marks if mark.name == slot.question), None)
        yield Task(kind, slot, outcome, questions.get(slot.question), mark, sentence)


@routes.get("/queue")
def queue() -> str:
    desk = the_desk()
    waiting = tasks(desk)
    listed = {task.slot.student for task in waiting}
    others = (each for each in desk.people() if each.student.key not in listed)

    return render_template(
        "queue.html",
        tasks=waiting,
        shown=SHOWN,
        view_of=lambda task: SlotView(desk, task.slot),
        cells_for=desk.written_cells,
        marking=written_progress(desk),
        notes=[(each, sentences) for each in others if (sentences := report.concerns(each))],
    )
