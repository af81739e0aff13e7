"""Changes to marks. An answer is sent only once the change is durable."""

from dataclasses import replace
from typing import Annotated, Any

from flask import Blueprint, request, session
from pydantic import BaseModel, StringConstraints

from jointlab_grader.classroom.marks import Entry, Slot
from jointlab_grader.classroom.staff_marks import parse_points
from jointlab_grader.model.course import Question
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.scorecard import DECIMALS, EVERYONE, TOTAL, is_adjustment, points_text
from jointlab_grader.platforms.table import parse_number
from jointlab_grader.review.desk import Desk, marker, the_desk
from jointlab_grader.review.slots import SOURCE, SlotView, author, content

routes = Blueprint("changes", __name__)

Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=10_000)]
Answer = dict[str, Any]


class Change(BaseModel):
    """The whole new state of one mark. Without points, items or comment, it is withdrawn."""

    student: str
    question: str
    written: bool
    seen: str
    basis: Text  # of the work that the marker had before them
    points: Text = ""
    items: list[int] = []
    comment: Text = ""


class Changes(BaseModel):
    changes: list[Change]


class Preferences(BaseModel):
    name: Text = ""
    shown: bool = False


class MovedMeanwhile(Exception):
    """Somebody changed it since the page was shown. `seen` lets a marker insist."""

    def __init__(self, message: str, seen: str) -> None:
        super().__init__(message)
        self.seen = seen


@routes.post("/marks")
def save_marks() -> Answer:
    """All of them or none."""
    desk, changes = the_desk(), Changes.model_validate(request.json).changes
    if not changes:
        raise UsageError("tick at least one student")
    with desk.store.transaction():
        saved = [_save(desk, change) for change in changes]
        marks = [{"seen": after.seen, "points": points_text(after.points, 2)} for _, after in saved]
        inverse = [
            after.address() | before.typed | {"basis": before.record.entry.basis}
            for before, after in saved
            if after.record.revision != before.record.revision and not before.record.conflict
        ]
    return {
        "message": "Saved." if len(saved) == 1 else f"Saved {len(saved)} marks.",
        "marks": marks,
        "undo": {"url": "/marks", "body": {"changes": inverse}} if inverse else None,
    }


def _save(desk: Desk, change: Change) -> tuple[SlotView, SlotView]:
    """The mark before and after."""
    before = SlotView(desk, _slot(desk, change))
    record, entry = before.record, _entry(before, change)
    is_same = content(entry) == content(record.entry) and not record.conflict
    if change.seen != before.seen:
        if is_same:  # sent again because the answer was lost, or two markers agree
            return before, before
        raise MovedMeanwhile(_what_moved(before, entry), before.seen)
    if record.revision or content(entry) != content(Entry()):
        desk.store.marks.save(before.slot, entry, seen=record.revision)
    return before, SlotView(desk, before.slot)


def _slot(desk: Desk, change: Change) -> Slot:
    if change.written:
        return Slot.written(desk.key(change.student), written_question(desk, change.question).name)
    if change.question != TOTAL and not is_adjustment(change.question):
        desk.question(change.question)
    student = EVERYONE if change.student == EVERYONE else desk.key(change.student)
    return Slot.override(student, change.question)


def _entry(view: SlotView, change: Change) -> Entry:
    entry = Entry(comment=change.comment, basis=change.basis, who=marker(), source=SOURCE)
    if change.items and change.written:
        rubric = view.rubric
        items = [item for item in rubric.listed() if item.id in change.items]
        if len(items) != len(set(change.items)):
            raise UsageError("one of these items has been removed from the rubric; reload the page")
        if change.points and (adjustment := item_points(rubric.question, change.points)):
            items.append(rubric.add(adjustment, ""))
        return replace(entry, points=rubric.points(items), items=tuple(i.id for i in items))
    if change.points:
        points, percent = parse_points(view.desk.store, change.question, change.points)
        return replace(entry, points=points, percent=percent)
    return entry


def _what_moved(view: SlotView, mine: Entry) -> str:
    if view.record.conflict:
        return "Two markers' sheets have given this different marks meanwhile."
    theirs = view.record.entry
    comment = f", with the comment “{theirs.comment}”" if theirs.comment else ""
    return (
        f"Meanwhile {author(theirs)} gave it {points_text(theirs.points) or 'no mark'}{comment}. "
        f"Yours is {points_text(mine.points) or 'no mark'}."
    )


def item_points(question: Question, text: str) -> float:
    points, limit = parse_number(text.replace("−", "-")), points_text(question.points)
    if points is None or abs(points) > question.points:
        raise UsageError(f"give a number from -{limit} to {limit}, not {text[:60]!r}")
    return round(points, DECIMALS)


def written_question(desk: Desk, name: str) -> Question:
    if not (question := desk.question(name)).written:
        raise UsageError(f"{name} is graded automatically, and has no rubric")
    return question


@routes.post("/marker")
def set_marker() -> Answer:
    session["marker"] = " ".join(Preferences.model_validate(request.json).name.split())[:60]
    return {}


@routes.post("/names")
def show_names() -> Answer:
    session["names"] = Preferences.model_validate(request.json).shown
    return {"message": "Names are shown." if session["names"] else "Names are hidden."}
