"""One mark as a form shows it, and sends it back."""

import hashlib
import json
from typing import Any

from jointlab_grader.classroom.marks import WRITTEN, Entry, Slot
from jointlab_grader.classroom.rubric import REWEIGHTED, Rubric
from jointlab_grader.classroom.staff_marks import basis
from jointlab_grader.model.scorecard import EVERYONE, signed
from jointlab_grader.review.desk import Desk, handle

SOURCE = "the desk"


def digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


def content(entry: Entry) -> tuple[object, ...]:
    """What a marker chose. Points that come from items are left out, as the rubric moves them."""
    points = None if entry.items or entry.points is None else float(entry.points)
    return points, entry.percent, sorted(entry.items), entry.comment


def author(entry: Entry) -> str:
    if entry.source == SOURCE:
        return entry.who
    if entry.source == REWEIGHTED:
        return f"{entry.who} changed the rubric"
    return " in ".join(filter(None, (entry.who, entry.source))) or "staff"


class SlotView:
    def __init__(self, desk: Desk, slot: Slot) -> None:
        self.desk = desk
        self.slot = slot
        self.record = desk.store.marks.get(slot)

    @property
    def basis(self) -> str:
        return basis(self.desk.store, self.slot)

    @property
    def is_written(self) -> bool:
        return self.slot.sheet == WRITTEN

    @property
    def rubric(self) -> Rubric:
        return Rubric(self.desk.store, self.desk.question(self.slot.question))

    @property
    def points(self) -> float | None:
        return self.record.entry.points

    @property
    def is_given(self) -> bool:
        return self.record.entry.given

    @property
    def seen(self) -> str:
        """A change must bring this back, which shows that its marker had the mark before them."""
        return digest([content(entry) for entry in (self.record.entry, *self.record.conflict)])

    @property
    def typed(self) -> dict[str, Any]:
        return self.fields(self.record.entry)

    @property
    def target(self) -> str:
        return json.dumps(self.address())

    def target_for(self, entry: Entry) -> str:
        return json.dumps(self.address() | self.fields(entry))

    def address(self) -> dict[str, Any]:
        student = self.slot.student
        return {
            "student": EVERYONE if student == EVERYONE else handle(student),
            "question": self.slot.question,
            "written": self.is_written,
            "seen": self.seen,
            "basis": self.basis,
        }

    def fields(self, entry: Entry) -> dict[str, Any]:
        """Beside items, `points` is the adjustment."""
        points = entry.text(self.slot.question)
        if items := self.rubric.having(entry.items) if entry.items else []:
            points = "".join(signed(item.points) for item in items if not item.text)
        listed = [item.id for item in items if item.text]
        return {"points": points, "items": listed, "comment": entry.comment}
