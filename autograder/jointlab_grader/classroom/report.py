"""The instructor's page: how the class did, and what to teach again."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from jointlab.verdict import NOT_ANSWERED
from jointlab_grader.classroom.mistakes import causes, common_mistakes
from jointlab_grader.classroom.outcome import Outcome
from jointlab_grader.model.course import Homework, Question
from jointlab_grader.model.results import Mark, Status
from jointlab_grader.model.scorecard import points_text
from jointlab_grader.pages.render import render

BANDS = 10
TOP_MISTAKES = 5
LOW_SHARE = 1 / 3  # of the points; below it, something may have gone wrong


@dataclass(frozen=True)
class Scores:
    totals: list[float]
    possible: float

    @property
    def median(self) -> float | None:
        return statistics.median(self.totals) if self.totals else None

    @property
    def mean(self) -> float | None:
        return statistics.fmean(self.totals) if self.totals else None

    @property
    def bands(self) -> list[tuple[float, float, int]]:
        """Each one's limits and count. The last includes full marks, and any bonus."""
        width = self.possible / BANDS
        counts = Counter(min(int(total / width + 1e-9), BANDS - 1) for total in self.totals)
        return [(band * width, (band + 1) * width, counts[band]) for band in range(BANDS)]

    @property
    def tallest(self) -> int:
        return max(1, *(count for _, _, count in self.bands))


@dataclass(frozen=True)
class PassRate:
    question: Question
    marks: list[float]
    blank: int
    waiting: int  # answers without a mark

    @property
    def percent(self) -> int:
        passed = sum(mark >= self.question.points - 1e-9 for mark in self.marks)
        return round(100 * passed / len(self.marks))

    @property
    def mean(self) -> float:
        return statistics.fmean(self.marks)


def report_page(homework: Homework, outcomes: Sequence[Outcome]) -> bytes:
    graded = [outcome for outcome in outcomes if outcome.status is Status.GRADED]
    mistakes = common_mistakes(homework, graded)
    return render(
        "report.html",
        homework=homework,
        outcomes=outcomes,
        graded=graded,
        scores=scores(outcomes),
        due=sum(outcome.card.due for outcome in outcomes),
        rates=[pass_rate(question, graded) for question in homework.questions],
        commonest=mistakes[:TOP_MISTAKES],
        rarer=mistakes[TOP_MISTAKES:],
        followed=sum(any(mark.given for mark in o.imperfect.values()) for o in graded),
        attention=[(o, reasons, open_marks(o)) for o in outcomes if (reasons := concerns(o))],
    )


def scores(outcomes: Sequence[Outcome]) -> Scores:
    totals = [outcome.card.total for outcome in outcomes if outcome.card.total is not None]
    return Scores(totals, outcomes[0].card.possible if outcomes else 1)


def pass_rate(question: Question, graded: Sequence[Outcome]) -> PassRate:
    blank = [outcome for outcome in graded if _left_blank(outcome, question.name)]
    marks = [mark for outcome in graded if (mark := outcome.points[question.name]) is not None]
    waiting = len(graded) - len(marks)
    if waiting and len(marks) <= len(blank):
        marks = []  # before marking starts, the blanks alone would read as a failed class
    return PassRate(question, marks, len(blank), waiting)


def concerns(outcome: Outcome) -> list[str]:
    """Why staff should look at this student, if they should."""
    card = outcome.card
    if outcome.concerns or card.total is None or card.staff_total.given:
        return outcome.concerns
    if card.total < LOW_SHARE * card.possible:
        return [f"Only {points_text(card.total, 1)} of {points_text(card.possible)} points."]
    return []


def open_marks(outcome: Outcome) -> list[tuple[Question, Mark]]:
    """The answers on which the grader gave no verdict, and staff have given none yet."""
    if outcome.card.staff_total.points is not None:
        return []
    unmarked = (line.question for line in outcome.card.lines if line.points is None)
    found = ((question, outcome.imperfect.get(question.name)) for question in unmarked)
    return [(question, mark) for question, mark in found if mark and mark.is_open]


def _left_blank(outcome: Outcome, name: str) -> bool:
    mark = outcome.imperfect.get(name)
    return outcome.answers.get(name) == "" or (mark is not None and NOT_ANSWERED in causes(mark))
