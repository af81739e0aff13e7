"""The marks that moved since the last finished run."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from jointlab_grader.classroom.students import Standing
from jointlab_grader.classroom.table import to_csv
from jointlab_grader.model.scorecard import plain


class Change(NamedTuple):
    student: str
    question: str
    before: str  # empty for no mark
    after: str


def changes(before: Mapping[str, Standing], after: Mapping[str, Standing]) -> list[Change]:
    found = []
    for student, standing in sorted(before.items()):
        old, new = standing.points, after[student].points if student in after else {}
        for question in {**new, **old}:
            change = Change(student, question, plain(old.get(question)), plain(new.get(question)))
            if change.before != change.after:
                found.append(change)
    return found


def changes_csv(found: Iterable[Change]) -> bytes:
    return to_csv([Change._fields, *found])
