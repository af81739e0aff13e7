"""From a notebook's tries to its marks."""

import base64
import pickle
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from jointlab.verdict import WrongAnswer
from jointlab_grader.grading.follow_through import aided_tries, earlier_answers, the_one_that_counts
from jointlab_grader.grading.judge import Test, faulted, hidden_test, public_test
from jointlab_grader.grading.namespace import RemoteNamespace
from jointlab_grader.grading.sitting import Sitting, Try
from jointlab_grader.grading.solution import Solution
from jointlab_grader.grading.tries import OwnTries
from jointlab_grader.grading.troubles import fault
from jointlab_grader.marking.plots import WrongPlot
from jointlab_grader.model.results import Mark, PublicCheck

_PNG = b"\x89PNG\r\n\x1a\n"
_MAX_PICTURE_BYTES = 500_000
_MAX_CODE = 20_000


def checked_in_public(sitting: Sitting, names: list[str]) -> Iterator[PublicCheck]:
    tries = OwnTries(sitting, hidden=False)
    for first in list(tries.first([public_test(sitting.homework, name) for name in names])):
        test = first.judgement.test
        problems = (
            str(verdict) for verdict in tries.best(test, first).judgement.verdicts if verdict
        )
        yield PublicCheck(name=test.name, problems=tuple(dict.fromkeys(problems)))


class Examiner:
    """Applies the hidden tests to one notebook."""

    def __init__(self, sitting: Sitting, solution: Solution, pictures: bool) -> None:
        self._sitting = sitting
        self._solution = solution
        self._pictures = pictures
        self._tries = OwnTries(sitting, hidden=True)
        self._first: dict[str, Try] = {}
        self._marks: dict[str, Mark] = {}

    def first_marks(self, names: list[str]) -> Iterator[Mark]:
        """One try each, at the notebook's end. `mark` can only do better."""
        for first in self._tries.first([hidden_test(self._sitting.homework, n) for n in names]):
            self._first[first.judgement.test.name] = first
            yield first.judgement.mark()

    def mark_again(self, before: Mark) -> Mark | None:
        """Without a run of the whole notebook, if that could add nothing."""
        test = hidden_test(self._sitting.homework, before.name)
        if first := self._tries.settled_alone(test, before):
            self._first[before.name] = first
            return self.mark(before.name)
        return None

    def mark(self, name: str) -> Mark:
        if name not in self._marks:
            test = hidden_test(self._sitting.homework, name)
            try:
                mark = self._final_mark(test)
            except Exception as error:
                mark = faulted(test, error).mark()
            code = self._sitting.plan.code_of(name)[:_MAX_CODE]
            self._marks[name] = mark.model_copy(update={"code": code})
        return self._marks[name]

    def _final_mark(self, test: Test) -> Mark:
        own = self._first.get(test.name) or self._tries.best(test, None)
        used = {} if own.judgement.is_right else dict(earlier_answers(self._sitting, test))
        flawed = {name: used[name] for name in used if self._is_flawed(used[name])}
        aided = list(aided_tries(self._sitting, self._solution, test, flawed)) if flawed else []
        # Where a flawed answer explains the loss, further tries with it would only be slow.
        if test.name in self._first and not any(new.judgement.is_right for new in aided):
            own = self._tries.best(test, own)
        best = self._unless_the_test_is_broken(the_one_that_counts(own, aided))
        best = replace(best, judgement=best.judgement.worked())
        details: dict[str, Any] = {"alters_arguments": own.alters_arguments}
        if not own.judgement.is_right:
            details["uses"] = tuple(dict.fromkeys(earlier.name for earlier in used.values()))
        if best.given:
            details |= {"given": best.given, "unaided": own.judgement.mark().earned}
        if self._pictures:
            details |= self._pictures_of(best)
        return best.judgement.mark().model_copy(update=details)

    def _is_flawed(self, earlier: Test) -> bool:
        mark = self.mark(earlier.name)
        return not mark.is_right or mark.alters_arguments

    def _unless_the_test_is_broken(self, attempt: Try) -> Try:
        judgement, deadline = attempt.judgement, self._sitting.deadline
        if judgement.tripped_the_test and not self._solution.passes(judgement.test, deadline):
            broken = fault("The test fails on the solution too.")
            return replace(attempt, judgement=judgement.blaming(broken))
        return attempt

    def _pictures_of(self, attempt: Try) -> dict[str, str]:
        name, verdicts = attempt.judgement.test.name, attempt.judgement.verdicts
        wrong = next((verdict for verdict in verdicts if isinstance(verdict, WrongPlot)), None)
        if wrong is None:
            return {}
        request, drawn = pickle.dumps((name, wrong.sample_args)), self._solution.pictures
        if request not in drawn:
            with self._solution.namespace(self._sitting.deadline) as right:
                drawn[request] = _picture(right, name, wrong)
        own = _picture(attempt.untouched(), name, wrong)
        return {"picture": own, "right_picture": drawn[request]}


def _picture(env: RemoteNamespace, name: str, wrong: WrongPlot) -> str:
    try:
        png = env.ask("picture", name, args=wrong.sample_args)
    except WrongAnswer:
        return ""
    if isinstance(png, bytes) and png.startswith(_PNG) and len(png) <= _MAX_PICTURE_BYTES:
        return base64.b64encode(png).decode()
    return ""
