"""Changes to a rubric, which its marks follow."""

from dataclasses import replace
from typing import Annotated

from flask import Blueprint, request
from pydantic import BaseModel, Field

from jointlab_grader.classroom.rubric import Item, Rubric
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.scorecard import counted, points_text
from jointlab_grader.review.changes import (
    Answer,
    MovedMeanwhile,
    Text,
    item_points,
    written_question,
)
from jointlab_grader.review.desk import marker, the_desk
from jointlab_grader.review.slots import digest

routes = Blueprint("rubric_changes", __name__)


class ItemChange(BaseModel):
    id: int | None = None  # None for a new one
    seen: str = ""
    points: Text
    text: Annotated[Text, Field(min_length=1)]
    removed: bool = False


class ItemChanges(BaseModel):
    items: list[ItemChange]


@routes.post("/rubric/<name>")
def save_items(name: str) -> Answer:
    """All of them or none."""
    desk, changes = the_desk(), ItemChanges.model_validate(request.json).items
    rubric = Rubric(desk.store, written_question(desk, name))
    with desk.store.transaction():
        pairs = [_before_and_after(rubric, change) for change in changes]
        pairs = [(old, new) for old, new in pairs if old != new]
        moved = rubric.change([new for _, new in pairs], marker())
    inverse = [
        {"id": old.id, "points": points_text(old.points), "text": old.text, "removed": old.removed}
        | {"seen": digest(new)}
        for old, new in pairs
    ]
    followed = f" {counted(moved, 'mark')} changed with it." if moved else ""
    return {
        "message": f"The rubric is saved.{followed}",
        "undo": {"url": request.path, "body": {"items": inverse}} if inverse else None,
    }


def _before_and_after(rubric: Rubric, change: ItemChange) -> tuple[Item, Item]:
    points = item_points(rubric.question, change.points)
    if change.id is None:
        new = rubric.add(points, change.text)
        return replace(new, removed=True), new
    for old in rubric.having([change.id]):
        new = replace(old, points=points, text=change.text, removed=change.removed)
        if digest(new) == change.seen:  # this marker left it alone
            return old, old
        if new.removed and new.id in rubric.in_use():
            raise UsageError("some marks have this item; give it 0 points, or take it off them")
        if digest(old) == change.seen or old == new:
            return old, new
    raise MovedMeanwhile("Somebody has changed this item meanwhile.", "")
