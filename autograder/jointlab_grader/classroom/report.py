"""The instructor's page: how the class did, and what to teach again."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from jointlab.verdict import NOT_ANSWERED
from jointlab_grader.classroom.outcome import Outcome
from jointlab_grader.model.course import Homework, Question
from jointlab_grader.model.results import Status
from jointlab_grader.pages.render import render

BANDS = 10
TOP_MISTAKES = 5


@dataclass(frozen=True)
class Mistake:
    question: Question
    cause: str
    problem: str
    advice: str
    students: list[Outcome]


@dataclass(frozen=True)
class PassRate:
    question: Question
    marks: list[float]
    blank: int

    @property
    def passed(self) -> int:
        return sum(mark >= self.question.points - 1e-9 for mark in self.marks)

    @property
    def percent(self) -> int:
        return round(100 * self.passed / len(self.marks))

    @property
    def mean(self) -> float:
        return statistics.fmean(self.marks)


def report_page(homework: Homework, outcomes: Sequence[Outcome]) -> bytes:
    graded = [outcome for outcome in outcomes if outcome.status is Status.GRADED]
    totals = [outcome.card.total for outcome in outcomes if outcome.card.total is not None]
    possible = outcomes[0].card.possible
    bands = Counter(min(int(BANDS * total / possible + 1e-9), BANDS - 1) for total in totals)
    mistakes = _mistakes(homework, graded)
    return render(
        "report.html",
        homework=homework,
        outcomes=outcomes,
        graded=graded,
        possible=possible,
        median=statistics.median(totals) if totals else None,
        mean=statistics.fmean(totals) if totals else None,
        due=sum(outcome.card.due for outcome in outcomes),
        bands=[(possible * b / BANDS, possible * (b + 1) / BANDS, bands[b]) for b in range(BANDS)],
        tallest=max(bands.values(), default=1),
        rates=[_pass_rate(question, graded) for question in homework.questions],
        commonest=mistakes[:TOP_MISTAKES],
        rarer=mistakes[TOP_MISTAKES:],
    )


def _pass_rate(question: Question, graded: Sequence[Outcome]) -> PassRate:
    name = question.name
    blank = [o for o in graded if (name, NOT_ANSWERED) in o.mistakes or o.answers.get(name) == ""]
    marks = [mark for outcome in graded if (mark := outcome.points[name]) is not None]
    if question.written and len(marks) <= len(blank):
        marks = []  # before marking starts, the blanks alone would read as a failed class
    return PassRate(question, marks, len(blank))


def _mistakes(homework: Homework, graded: Sequence[Outcome]) -> list[Mistake]:
    """Commonest first. A student counts once for each cause in each question."""
    students = defaultdict(list)
    for outcome in graded:
        for key in outcome.mistakes:
            students[key].append(outcome)
    questions = {question.name: question for question in homework.questions}
    found = []
    for (name, cause), made_by in sorted(students.items(), key=lambda s: (-len(s[1]), s[0])):
        if cause != NOT_ANSWERED and name in questions:
            steps = (outcome.mistakes[name, cause] for outcome in made_by)
            problem, advice = statistics.mode((step.problem, step.advice) for step in steps)
            found.append(Mistake(questions[name], cause, problem, advice, made_by))
    return found
