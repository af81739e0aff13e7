"""Applies one otter test file to an answer."""

import logging
import traceback
from dataclasses import dataclass, replace
from typing import Any

from jointlab.answers import Namespace
from jointlab.verdict import CANNOT_JUDGE, FAULT, NOT_ANSWERED, WrongAnswer
from jointlab_grader.grading.literals import LiteralAnswer
from jointlab_grader.grading.namespace import RemoteNamespace
from jointlab_grader.grading.plan import answer_names
from jointlab_grader.grading.troubles import fault
from jointlab_grader.marking.attempt import Unworked
from jointlab_grader.marking.loading import hidden_cases, key, public_cases
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import GraderFault
from jointlab_grader.model.results import Mark, Step

_log = logging.getLogger(__name__)

_NO_VALUE = {NOT_ANSWERED, "cell-failed", "syntax-error"}
# The name holds nothing that could be the answer: it has no value, or was used for something else.
_NO_ANSWER = {*_NO_VALUE, "wrong-format", "wrong-shape", "wrong-type"}
_NO_RESULT = {
    "raises-an-error",
    "crashed",
    "too-large",
    "too-many-processes",
    "too-much-disk",
    "too-much-memory",
}
_HELPING_TO_ASSERT = {"contextlib", "numpy", "pandas", "unittest"}


@dataclass(frozen=True)
class Test:
    """A question's otter test cases. `question` is its `marking` object, if it has one."""

    name: str
    answers: tuple[str, ...]  # the names that it asks for: its own, except under a plain test
    cases: list[Any]
    question: Any = None

    @property
    def is_plain(self) -> bool:
        return self.question is None


def hidden_test(homework: Homework, name: str) -> Test:
    cases = hidden_cases(homework, name)
    return Test(name, answer_names(homework, name), cases, key(homework, name))


def public_test(homework: Homework, name: str) -> Test:
    return replace(hidden_test(homework, name), cases=public_cases(homework, name))


@dataclass(frozen=True)
class Judgement:
    test: Test
    verdicts: tuple[WrongAnswer | None, ...]  # one for each case

    @property
    def causes(self) -> set[str]:
        return {verdict.cause for verdict in self.verdicts if verdict}

    @property
    def is_right(self) -> bool:
        return not any(self.verdicts)

    @property
    def is_open(self) -> bool:
        return bool(self.causes & {FAULT, CANNOT_JUDGE})

    @property
    def found_an_answer(self) -> bool:
        return not all(verdict and verdict.cause in _NO_ANSWER for verdict in self.verdicts)

    @property
    def broke_down(self) -> bool:
        """Whether some step had no result to look at."""
        return bool(self.causes & (_NO_VALUE | _NO_RESULT))

    @property
    def tripped_the_test(self) -> bool:
        """Whether a plain test raised something other than a failed `assert`."""
        errors = (verdict.__cause__ for verdict in self.verdicts if verdict)
        return any(error and not isinstance(error, AssertionError) for error in errors)

    @property
    def rank(self) -> tuple[float, int, bool, bool]:
        """Public steps have no points, so the steps are counted too."""
        passed = self.verdicts.count(None)
        return round(self.mark().earned, 6), passed, self.found_an_answer, not self.broke_down

    def blaming(self, cause: WrongAnswer | None) -> Judgement:
        """With `cause`, if there is one, as the reason for every step that failed."""
        return replace(self, verdicts=tuple(v and (cause or v) for v in self.verdicts))

    def worked(self) -> Judgement:
        """With the examples for feedback, which take further calls of the answer."""
        verdicts = (v.worked() if isinstance(v, Unworked) else v for v in self.verdicts)
        return replace(self, verdicts=tuple(verdicts))

    def mark(self) -> Mark:
        return Mark(
            name=self.test.name,
            steps=tuple(map(_step, self.test.cases, self.verdicts, strict=True)),
        )


def judge(test: Test, env: RemoteNamespace | LiteralAnswer) -> Judgement:
    verdicts = tuple(_verdict(test, case, env) for case in test.cases)
    return Judgement(test, verdicts).blaming(env.trouble)


def faulted(test: Test, error: Exception) -> Judgement:
    return Judgement(test, (_fault(test, error),) * len(test.cases))


def _verdict(test: Test, case: Any, env: Namespace) -> WrongAnswer | None:
    """Otter's own `run` would turn a bug in a test into the student's zero, and quote the test."""
    try:
        case.body.call_func(env)
    except WrongAnswer as verdict:
        return verdict
    except Exception as error:  # whose text may hold the answer
        if isinstance(error, AssertionError) and _arose_in_the_test(error):
            return WrongAnswer("wrong-values", case.failure_message or "The answer is not right.")
        return _fault(test, error)
    return None


def _arose_in_the_test(error: Exception) -> bool:
    """A failed `assert` in a test file is a verdict. In the engine, it is a bug."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    packages = [str(frame.f_globals.get("__name__")).partition(".")[0] for frame in frames]
    last = next(name for name in reversed(packages) if name not in _HELPING_TO_ASSERT)
    return not last.startswith("jointlab")


def _fault(test: Test, error: Exception) -> WrongAnswer:
    if isinstance(error, GraderFault | OSError):
        return fault(f"The grader failed: {error}.")
    # The details may hold a hidden value, so they go to staff only.
    _log.error("The grader failed on %s", test.name, exc_info=error)
    return fault(f"The grader failed with {type(error).__name__}.")


def _step(case: Any, verdict: WrongAnswer | None) -> Step:
    fields = ("cause", "problem", "advice", "parts")
    hint = {field: getattr(verdict, field) for field in fields} if verdict else {}
    return Step(title=case.name, possible=case.points, passed=verdict is None, **hint)
