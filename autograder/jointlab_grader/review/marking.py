"""Marking one written question, an answer at a time."""

from collections import Counter
from dataclasses import dataclass

from flask import Blueprint, redirect, render_template, request, session
from werkzeug import Response
from werkzeug.exceptions import NotFound

from jointlab_grader.classroom.marks import Slot
from jointlab_grader.classroom.outcome import Outcome
from jointlab_grader.classroom.rubric import model_answer
from jointlab_grader.model.course import Question
from jointlab_grader.model.scorecard import NO_MARK
from jointlab_grader.review.desk import Desk, handle, the_desk
from jointlab_grader.review.slots import SlotView

routes = Blueprint("marking", __name__)

EARLIER_COMMENTS = 4


@dataclass(frozen=True)
class Progress:
    order: list[str]  # the handles of everyone who has this question, blank or not
    unmarked: set[str]
    all: int  # less the blanks that staff have left alone

    @property
    def done(self) -> int:
        return self.all - len(self.unmarked)

    @property
    def percent(self) -> int:
        return 100 * self.done // self.all if self.all else 100


def progress(desk: Desk, question: Question) -> Progress:
    order, unmarked, answered, name = [], set(), 0, question.name
    for each in desk.owners():
        if name in each.answers:
            order.append(handle(each.student.key))
            staff = each.staff.get(name, NO_MARK)
            answered += bool(each.answers[name]) or name in each.staff
            is_due = each.answers[name] and staff.points is None
            if (is_due and each.card.staff_total.points is None) or staff.stale or staff.conflict:
                unmarked.add(order[-1])
    return Progress(order, unmarked, answered)


def written_progress(desk: Desk) -> list[tuple[Question, Progress]]:
    return [(question, progress(desk, question)) for question in desk.store.homework.written]


@routes.get("/mark/<name>")
def next_unmarked(name: str) -> Response | str:
    """Goes on round the class from `after`, past the answers that others have open."""
    desk, question = _desk_and_question(name)
    state, after = progress(desk, question), request.args.get("after", "")
    in_turn = sorted(state.unmarked, key=lambda student: (student <= after, student))
    with desk.handing_out:
        taken = desk.open_elsewhere(name)
        student = next((student for student in in_turn if student not in taken), "")
        desk.visit(name, student)
    if student:
        return redirect(f"/mark/{name}/{student}")
    return render_template(
        "mark.html",
        question=question,
        progress=state,
        view=None,
        first=state.order and f"/mark/{name}/{state.order[0]}",
        left=in_turn and f"/mark/{name}/{in_turn[0]}",
    )


@routes.get("/mark/<name>/<student>")
def answer(name: str, student: str) -> str:
    desk, question = _desk_and_question(name)
    state, key = progress(desk, question), desk.key(student)
    if student not in state.order:
        raise NotFound("This student has no answer to mark. Give points on their own page.")
    desk.visit(name, student)
    view, place = SlotView(desk, Slot.written(key, name)), state.order.index(student)
    target = view.target  # first, so that work which changes meanwhile gets the mark flagged
    current = desk.outcomes()[student]
    given = [each.staff[name] for each in desk.owners() if name in each.staff]
    comments = Counter(m.comment for m in given if m.comment not in ("", view.record.entry.comment))
    return render_template(
        "mark.html",
        question=question,
        progress=state,
        view=view,
        target=target,
        outcome=current,
        cells=desk.written_cells(key, name),
        is_stale=view.is_given and view.record.entry.basis not in ("", view.basis),
        is_overridden=_is_overridden(desk, current, name),
        items=view.rubric.listed(),
        uses=Counter(item for mark in given for item in mark.items),
        comments=[comment for comment, _ in comments.most_common(EARLIER_COMMENTS)],
        model_answer=model_answer(question),
        other_marker=desk.open_elsewhere(name).get(student),
        named=session.get("names", False),
        place=place + 1,
        previous=f"/mark/{name}/{state.order[place - 1]}",
        following=f"/mark/{name}/{state.order[(place + 1) % len(state.order)]}",
    )


def _desk_and_question(name: str) -> tuple[Desk, Question]:
    desk = the_desk()
    if not (question := desk.question(name)).written:
        raise NotFound("This question is graded automatically.")
    return desk, question


def _is_overridden(desk: Desk, current: Outcome, name: str) -> bool:
    override = desk.store.marks.get(Slot.override(current.student.key, name)).entry
    return override.points is not None or current.card.staff_total.points is not None
