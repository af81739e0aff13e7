"""Judges a course's own sample answers in this process, which is quick but confines nothing."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import cache
from io import StringIO
from pathlib import Path
from types import CodeType
from typing import Any
from unittest.mock import patch

from jointlab.verdict import WrongAnswer
from jointlab_grader.authoring.samples import answer_index, notebook_with
from jointlab_grader.marking.loading import hidden_cases
from jointlab_grader.model.course import Homework

_EXTRA_BYTES = 2**30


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
    for case in hidden_cases(homework, question):
        try:
            with warnings.catch_warnings(action="ignore"), redirect_stdout(StringIO()):
                case.body.call_func(answers)
        except WrongAnswer as verdict:
            yield LostStep(case.name, case.points, verdict)


@contextmanager
def memory_limit() -> Iterator[None]:
    """A slip that broadcasts to a vast array gets a MemoryError, where the system can say so."""
    if sys.platform != "linux":
        yield
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_AS)
    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    if soft == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_AS, (used + _EXTRA_BYTES, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, (soft, hard))


@cache
def _solved_names(homework: Homework) -> dict[str, Any]:
    cells = notebook_with(homework)["cells"]
    last = max(answer_index(cells, question.name) for question in homework.automatic)
    names: dict[str, Any] = {}
    # The notebook reads its data, and imports its helpers, from the folder that students get.
    folder = homework.blank_notebook.parent
    with (
        chdir(folder),
        patch.object(sys, "path", [str(folder), *sys.path]),
        redirect_stdout(StringIO()),
    ):
        for cell in cells[: last + 1]:
            source = "".join(cell["source"])
            shows_only = "demonstration" in cell["metadata"].get("tags", ())
            if cell["cell_type"] == "code" and not shows_only and "grader.check(" not in source:
                exec(source, names)
    return names
