"""Judges a course's own sample answers in this process, which is quick but confines nothing."""

import warnings
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from io import StringIO
from types import CodeType
from typing import Any

from jointlab.verdict import WrongAnswer
from jointlab_grader.authoring.samples import answer_index, notebook_with
from jointlab_grader.marking.loading import key
from jointlab_grader.model.course import Homework


class Answers(dict[str, Any]):
    """A notebook's namespace, with the seed of the hidden inputs."""

    seed: int | None = None


@dataclass(frozen=True)
class LostStep:
    title: str
    points: float
    verdict: WrongAnswer


def answers_with(homework: Homework, code: str | CodeType, seed: int | None) -> Answers:
    """The solved notebook's names, after `code` has run among them."""
    names = dict(_solved_names(homework))
    with warnings.catch_warnings(action="ignore"):
        exec(code, names)
    answers = Answers(names)
    answers.seed = seed
    return answers


def lost_steps(homework: Homework, question: str, answers: Answers) -> Iterator[LostStep]:
    """Lazily, so a caller that wants only the first does not pay for the rest."""
    for name, step in key(homework, question).as_otter_test().items():
        if name.startswith("test_"):
            try:
                with warnings.catch_warnings(action="ignore"):
                    step.test_func(answers)
            except WrongAnswer as verdict:
                yield LostStep(step.name, step.points, verdict)


@cache
def _solved_names(homework: Homework) -> dict[str, Any]:
    cells = notebook_with(homework)["cells"]
    last = max(answer_index(cells, question.name) for question in homework.automatic)
    names: dict[str, Any] = {}
    with redirect_stdout(StringIO()):
        for cell in cells[: last + 1]:
            source = "".join(cell["source"])
            shows_only = "demonstration" in cell["metadata"].get("tags", ())
            if cell["cell_type"] == "code" and not shows_only and "grader.check(" not in source:
                exec(source, names)
    return names
