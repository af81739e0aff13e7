"""Joins automatic marks and staff marks into the one total that every file shows."""

from collections.abc import Mapping
from dataclasses import dataclass

from jointlab_grader.model.config import Config
from jointlab_grader.model.course import Homework, Question
from jointlab_grader.model.results import Result, Status

TOTAL = "total"  # stands in place of a question's name when staff set the whole total
ADJUSTMENT = "adjustment"  # likewise; a student's second one adds a word, as in "adjustment late"
EVERYONE = "*"  # stands in place of a student
DECIMALS = 4
# The text of a fault may quote a hidden test, so students read this instead.
FAULT_FOR_STUDENTS = (
    "The grader failed on this submission. That is not your mistake and costs you nothing. "
    "Please tell the course staff."
)


@dataclass(frozen=True, slots=True)
class StaffMark:
    points: float | None  # None for a comment alone
    comment: str = ""
    stale: bool = False  # the work has changed since it was marked
    items: tuple[int, ...] = ()  # of the rubric
    percent: bool = False  # an adjustment's points are a percentage of the total
    conflict: bool = False  # markers disagree, so none of their marks counts
    hides: bool = False  # this override hides a later mark

    @property
    def given(self) -> bool:
        return self.points is not None or bool(self.comment)


NO_MARK = StaffMark(None)


@dataclass(frozen=True, slots=True)
class Line:
    question: Question
    points: float | None  # None while nothing and nobody has marked it
    staff: StaffMark


@dataclass(frozen=True, slots=True)
class Scorecard:
    lines: tuple[Line, ...]
    automatic: float | None
    total: float | None  # None, never zero, for work that has not been graded
    possible: float
    due: int  # written answers that await a mark
    staff_total: StaffMark
    adjustments: tuple[StaffMark, ...] = ()
    adjustment: float = 0  # the points that they added to the total

    @property
    def open_questions(self) -> list[str]:
        """The automatic questions that have no mark."""
        unmarked = (line.question for line in self.lines if line.points is None)
        return [question.name for question in unmarked if not question.written]


def scorecard(
    result: Result, homework: Homework, config: Config, staff: Mapping[str, StaffMark]
) -> Scorecard:
    """Work that was not graded gets a total only when staff have marked all that no test did.

    An answer that we cannot judge is like a written one: the total holds the points so far.
    """
    earned = {mark.name: mark.earned for mark in result.marks if not mark.is_open}
    if result.status is Status.GRADED:
        earned |= {q.name: 0 for q in homework.written if not result.written.get(q.name)}
    earned |= {name: mark.points for name, mark in staff.items() if mark.points is not None}
    lines = tuple(
        Line(question, earned.get(question.name), staff.get(question.name, NO_MARK))
        for question in homework.questions
    )
    so_far = {mark.name: mark.earned for mark in result.marks if mark.unjudged} | earned
    automatic: float | None
    automatic, _ = config.automatic_score(
        round(sum(so_far.get(question.name, 0) for question in homework.automatic), DECIMALS),
        sum(question.points for question in homework.automatic),
    )
    total = earned.get(TOTAL)
    if result.status is not Status.GRADED and any(q.name not in earned for q in homework.automatic):
        automatic = None
    if total is None and automatic is not None:
        total = automatic + sum(earned.get(question.name, 0) for question in homework.written)
    adjustments = tuple(mark for name, mark in staff.items() if is_adjustment(name) and mark.given)
    adjustment = 0.0
    if total is not None:
        adjustment = max(sum(_worth(mark, total) for mark in adjustments), -total)
        total += adjustment
    unmarked = sum(question.name not in earned for question in homework.written)
    return Scorecard(
        lines=lines,
        automatic=automatic,
        total=None if total is None else round(total, DECIMALS),
        possible=possible_points(homework, config),
        due=0 if total is None or TOTAL in earned else unmarked,
        staff_total=staff.get(TOTAL, NO_MARK),
        adjustments=adjustments,
        adjustment=round(adjustment, DECIMALS),
    )


def is_adjustment(question: str) -> bool:
    return question.partition(" ")[0] == ADJUSTMENT


def _worth(adjustment: StaffMark, total: float) -> float:
    amount = adjustment.points or 0
    return total * amount / 100 if adjustment.percent else amount


def possible_points(homework: Homework, config: Config) -> float:
    _, automatic = config.automatic_score(0, sum(q.points for q in homework.automatic))
    return automatic + sum(question.points for question in homework.written)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def points_text(points: float | None, decimals: int = DECIMALS) -> str:
    """A mark as a plain number with no trailing zeros; no mark as no text."""
    if points is None:
        return ""
    whole, _, fraction = f"{points:.{decimals}f}".partition(".")
    return f"{whole}.{fraction.rstrip('0')}".rstrip(".")


def signed(points: float | None, percent: bool = False) -> str:
    """An adjustment, as in +5 or -10%."""
    if points is None:
        return ""
    return f"{'-' if points < 0 else '+'}{points_text(abs(points))}{'%' if percent else ''}"


def why_not_graded(result: Result) -> str:
    """The reason, in words that a student may read."""
    return FAULT_FOR_STUDENTS if result.status is Status.FAULT else result.message
