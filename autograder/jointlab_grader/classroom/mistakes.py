"""Counts a class's mistakes by their causes."""

import re
import statistics
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from jointlab.verdict import NOT_ANSWERED
from jointlab_grader.classroom.outcome import Outcome
from jointlab_grader.model.course import Homework, Question
from jointlab_grader.model.results import Mark

_ERROR = re.compile(r"`(\w+(?:Error|Exception|Exit)\b[^`]*)")


class Hint(NamedTuple):
    problem: str
    advice: str


@dataclass(frozen=True)
class CommonMistake:
    question: Question
    cause: str
    hint: Hint  # the usual one
    students: list[Outcome]


def causes(mark: Mark) -> dict[str, Hint]:
    """Each mistake in an answer, once. An answer that has no mark yet has none."""
    found: dict[str, Hint] = {}
    for step in () if mark.is_open else mark.steps:
        if not step.passed:
            for cause, problem, advice in step.parts or [(step.cause, step.problem, step.advice)]:
                found.setdefault(_error_in(problem) or cause, Hint(problem, advice))
    return found


def _error_in(problem: str) -> str:
    """Errors share one cause, so their text tells them apart, less the numbers and names in it."""
    errors = _ERROR.findall(problem)
    return re.sub(r"'[^']*'|(?<!\w)\d+", "…", errors[-1]) if errors else ""


def common_mistakes(homework: Homework, outcomes: Iterable[Outcome]) -> list[CommonMistake]:
    """Commonest first. A student counts once for each cause in each question."""
    questions = {question.name: question for question in homework.questions}
    made: dict[tuple[str, str], list[tuple[Outcome, Hint]]] = defaultdict(list)
    for outcome in outcomes:
        for name, mark in outcome.imperfect.items():
            if name in questions and outcome.points[name] != questions[name].points:
                for cause, hint in causes(mark).items():
                    made[name, cause].append((outcome, hint))
    found = [
        CommonMistake(questions[name], cause, statistics.mode(h for _, h in by), [o for o, _ in by])
        for (name, cause), by in made.items()
        if cause != NOT_ANSWERED
    ]
    return sorted(found, key=lambda m: (-len(m.students), m.question.number, m.cause))
