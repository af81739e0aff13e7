"""Applies otter test files to a notebook's answers."""

import base64
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from jointlab.answers import StudentFunction
from jointlab.verdict import NOT_ANSWERED, WrongAnswer
from jointlab_grader.grading.meter import Budget
from jointlab_grader.grading.namespace import RemoteNamespace
from jointlab_grader.grading.notebook_run import NotebookRun
from jointlab_grader.marking.loading import hidden_cases, public_cases
from jointlab_grader.marking.plots import WrongPlot
from jointlab_grader.model.results import Mark, Step

_PNG = b"\x89PNG\r\n\x1a\n"
_MAX_PICTURE_BYTES = 500_000


@dataclass(frozen=True)
class Judge:
    run: NotebookRun
    budget: Budget
    seed: int | None
    pictures: bool

    def marks(self, folder: Path, questions: list[str], *, last: bool) -> Iterator[Mark]:
        """Marks by the tests in `folder`. A question comes again if a second try does better.

        A function that fails at its check is tried again at the end. Any other answer is judged
        once: at its check, or at the end if it was not given by then.
        """
        second_tries = []
        for name in sorted(questions, key=self.run.checks.__getitem__):
            mark, is_function = self._try(folder, name, at_end=False, last=last)
            yield mark
            causes = {step.cause for step in mark.steps if not step.passed}
            open_to_change = causes == {NOT_ANSWERED} or (causes and is_function)
            if open_to_change and self.run.checks[name] < self.run.end:
                second_tries.append(mark)
        for first in second_tries:
            blank = first.steps[0].cause == NOT_ANSWERED
            second, _ = self._try(
                folder, first.name, at_end=True, last=last, beat=None if blank else first
            )
            if blank or _rank(second) > _rank(first):
                yield second

    def _try(
        self, folder: Path, name: str, *, at_end: bool, last: bool, beat: Mark | None = None
    ) -> tuple[Mark, bool]:
        homework = self.run.homework
        cases = (public_cases if folder == homework.public_tests else hidden_cases)(homework, name)
        known = {name: self.run.values[name]} if name in self.run.values and not at_end else {}
        with ExitStack() as stack:
            state = self.run.state(name, at_end=at_end, keep=not last)
            worker = cache(lambda: stack.enter_context(state))  # a known value needs none
            env = RemoteNamespace(worker, known, self.budget, self.seed)
            verdicts = [_verdict(case, env) for case in cases]
            if verdicts[0] and verdicts[0].cause == NOT_ANSWERED:
                blank = WrongAnswer(NOT_ANSWERED, verdicts[0].problem, self.run.why_blank(name))
                verdicts = [blank if v and v.cause == NOT_ANSWERED else v for v in verdicts]
            mark = Mark(name=name, steps=tuple(map(_step, cases, verdicts)))
            if self.pictures and (beat is None or _rank(mark) > _rank(beat)):
                mark = mark.model_copy(update={"picture": _picture(env, name, verdicts)})
            return mark, isinstance(env.get(name), StudentFunction)


def _verdict(case: Any, env: RemoteNamespace) -> WrongAnswer | None:
    """Otter's own `run` would turn a bug in a test into the student's zero, and quote the test."""
    try:
        case.body.call_func(env)
    except WrongAnswer as verdict:
        return verdict
    except AssertionError:  # a test written with plain `assert`, whose text may hold the answer
        return WrongAnswer("wrong-values", case.failure_message or "The answer is not right.")
    return None


def _step(case: Any, verdict: WrongAnswer | None) -> Step:
    fields = ("cause", "problem", "advice", "parts")
    hint = {field: getattr(verdict, field) for field in fields} if verdict else {}
    return Step(title=case.name, possible=case.points, passed=verdict is None, **hint)


def _rank(mark: Mark) -> tuple[float, int]:
    return mark.earned, sum(step.passed for step in mark.steps)  # public steps have no points


def _picture(env: RemoteNamespace, name: str, verdicts: list[WrongAnswer | None]) -> str:
    wrong = next((verdict for verdict in verdicts if isinstance(verdict, WrongPlot)), None)
    try:
        png = wrong and env.ask("picture", name, args=wrong.sample_args)
    except WrongAnswer:
        return ""
    if isinstance(png, bytes) and png.startswith(_PNG) and len(png) <= _MAX_PICTURE_BYTES:
        return base64.b64encode(png).decode()
    return ""
