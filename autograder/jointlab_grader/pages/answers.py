"""What a page says about one answer, for the student and for staff alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from jointlab_grader.grading.written import written_cells
from jointlab_grader.model.course import Homework, Question
from jointlab_grader.model.results import Mark, Result
from jointlab_grader.model.scorecard import DECIMALS, Line, Scorecard, StaffMark
from jointlab_grader.model.work import Cell, Work
from jointlab_grader.pages.markup import within_limits

MAX_ANSWER = 200_000  # characters

Applied = Sequence[tuple[float, str]]  # the points and text of a mark's rubric items


@dataclass(frozen=True)
class Scored:
    question: Question
    points: float | None

    @property
    def is_full(self) -> bool:
        return self.points is not None and round(self.points, DECIMALS) >= self.question.points

    @property
    def tone(self) -> str:
        if self.points is None:
            return "open"
        return "full" if self.is_full else "part" if self.points else "none"


@dataclass(frozen=True)
class Answer(Scored):
    staff: StaffMark
    mark: Mark | None  # the automatic one
    cells: Sequence[Cell] | None  # a written answer's; None if no notebook was read
    applied: Applied

    @property
    def has_news(self) -> bool:
        """Whether there is more to say than that it is right."""
        followed = self.mark is not None and bool(self.mark.given)
        return not self.is_full or self.question.written or self.staff.given or followed


def answers(
    homework: Homework,
    result: Result,
    card: Scorecard,
    work: Work | None,
    applied: Mapping[str, Applied],
) -> list[Answer]:
    marks = {mark.name: mark for mark in result.marks}

    def answer(line: Line) -> Answer:
        name = line.question.name
        cells = cells_of(homework, name, result, work)
        return Answer(
            line.question, line.points, line.staff, marks.get(name), cells, applied.get(name, ())
        )

    return [answer(line) for line in card.lines]


def awaited(card: Scorecard) -> int:
    """How many answers the total still lacks."""
    return 0 if card.staff_total.points is not None else card.due + len(card.open_questions)


def cells_of(homework: Homework, name: str, result: Result, work: Work | None) -> list[Cell] | None:
    """A written answer with its pictures and outputs or, if the work was not kept, its text."""
    if name not in result.written:
        return None
    if not result.written[name]:
        return []
    found = written_cells(homework, name, work.cells) if work else []
    return within_limits(found or [Cell("markdown", result.written[name])], MAX_ANSWER)
