"""One question's answers, grouped by their mistake or by their rubric items."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

from flask import Blueprint, render_template, request, session

from jointlab.verdict import CANNOT_JUDGE, FAULT, NOT_ANSWERED
from jointlab_grader.classroom import report
from jointlab_grader.classroom.marks import Slot
from jointlab_grader.classroom.mistakes import Hint, causes
from jointlab_grader.classroom.outcome import Outcome
from jointlab_grader.classroom.rubric import Rubric
from jointlab_grader.model.course import Question
from jointlab_grader.model.results import Mark, Status
from jointlab_grader.model.scorecard import EVERYONE, NO_MARK
from jointlab_grader.pages.answers import Applied, Scored
from jointlab_grader.pages.choices import options
from jointlab_grader.review.desk import Desk, the_desk
from jointlab_grader.review.slots import SlotView, digest

routes = Blueprint("questions", __name__)

IN_FULL = 25  # answers of a group; the rest are plain text, which is quicker
_RIGHT, _BLANK = "Right", "Left blank"


@dataclass(frozen=True)
class Member:
    outcome: Outcome
    view: SlotView


@dataclass(frozen=True)
class Specimen:
    """An answer, and everyone who gave just that."""

    text: str
    members: list[Member]


@dataclass(frozen=True)
class Group(Scored):
    id: str
    title: str
    specimens: list[Specimen]
    hints: Sequence[Hint] = ()
    applied: Applied = ()
    has_pictures: bool = False

    @property
    def is_plain(self) -> bool:
        """Whether there is seldom anything to see in it."""
        return self.title == _BLANK or (self.is_full and not self.question.written)

    @property
    def size(self) -> int:
        return sum(len(specimen.members) for specimen in self.specimens)

    @property
    def has_overrides(self) -> bool:
        return any(m.view.is_given for specimen in self.specimens for m in specimen.members)


@routes.get("/question/<name>")
def question_page(name: str) -> str:
    desk = the_desk()
    question = desk.question(name)
    grouped = _by_items if question.written else _by_mistake
    graded = [each for each in desk.people() if each.status is Status.GRADED]
    return render_template(
        "question.html",
        question=question,
        groups=grouped(desk, question, desk.owners()),
        rate=report.pass_rate(question, graded),
        everyone=SlotView(desk, Slot.override(EVERYONE, name)),
        named=session.get("names", False),
        in_full=IN_FULL,
        cells_for=desk.written_cells,
        shows_right="right" in request.args,
    )


def _by_mistake(desk: Desk, question: Question, owners: Sequence[Outcome]) -> list[Group]:
    """Those that wait come first, then the commonest mistakes, then blanks and right answers."""
    found: dict[tuple[str, float | None], list[tuple[Outcome, Mark]]] = defaultdict(list)
    for each in owners:
        if question.name in each.imperfect and (mark := _whole_mark(desk, each, question)):
            found[_title(mark), None if mark.is_open else mark.earned].append((each, mark))
        elif "right" in request.args and (mark := _whole_mark(desk, each, question)):
            found[_RIGHT, question.points].append((each, mark))
        elif each.status is Status.GRADED:  # its code is read only on request
            found[_RIGHT, question.points].append((each, Mark(name=question.name, steps=())))
    groups = []
    for key, answers in found.items():
        (title, points), (_, mark) = key, answers[0]
        members = [
            (theirs.code, Member(each, SlotView(desk, Slot.override(each.student.key, mark.name))))
            for each, theirs in answers
        ]
        hints = list(causes(mark).values()) or _why_open(theirs for _, theirs in answers)
        specimens, has_pictures = _specimens(question, members), bool(mark.picture)
        groups.append(
            Group(question, points, digest(key), title, specimens, hints, (), has_pictures)
        )
    return sorted(
        groups,
        key=lambda group: (group.points is not None, group.is_plain, group.is_full, -group.size),
    )


def _why_open(marks: Iterable[Mark]) -> list[Hint]:
    steps = (step for mark in marks for step in mark.steps if step.cause in (CANNOT_JUDGE, FAULT))
    usual = Counter(step.problem for step in steps).most_common(3)
    return [Hint(problem, "") for problem, _ in usual]


def _whole_mark(desk: Desk, outcome: Outcome, question: Question) -> Mark | None:
    marks = desk.store.result(outcome.handin).marks
    return next((mark for mark in marks if mark.name == question.name), None)


def _title(mark: Mark) -> str:
    if mark.is_open:
        return "The grader failed" if mark.faulted else "The grader cannot judge these"
    if mistakes := causes(mark):
        return (
            _BLANK if NOT_ANSWERED in mistakes else ", and ".join(map(_in_words, sorted(mistakes)))
        )
    return "Right, with follow-through" if mark.given else _RIGHT


def _in_words(cause: str) -> str:
    return cause if " " in cause else cause.replace("-", " ")  # an error's text has spaces


def _by_items(desk: Desk, question: Question, owners: Sequence[Outcome]) -> list[Group]:
    found = defaultdict(list)
    for each in owners:
        if (text := each.answers.get(question.name)) is not None:
            points, staff = each.points[question.name], each.staff.get(question.name, NO_MARK)
            view = SlotView(desk, Slot.written(each.student.key, question.name))
            title = "Not marked yet" if points is None else "Marked"
            if not text and not staff.given:
                title = _BLANK
            found[title, points, staff.items].append((text, Member(each, view)))
    groups = []
    for key, members in found.items():
        title, points, ids = key
        items = [(item.points, item.text) for item in Rubric(desk.store, question).having(ids)]
        specimens = _specimens(question, members)
        groups.append(Group(question, points, digest(key), title, specimens, applied=items))
    return sorted(groups, key=lambda group: (group.points is None, -(group.points or 0)))


def _specimens(question: Question, answers: Sequence[tuple[str, Member]]) -> list[Specimen]:
    same: dict[Hashable, Specimen] = {}
    for text, member in answers:
        key = options(question, text) or text.strip()
        same.setdefault(key, Specimen(text, [])).members.append(member)
    return sorted(same.values(), key=lambda specimen: -len(specimen.members))
