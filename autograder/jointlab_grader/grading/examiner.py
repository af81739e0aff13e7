"""Decides which tries an answer gets, and which of them counts."""

import base64
import pickle
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from jointlab.verdict import CANNOT_JUDGE, FAULT, WrongAnswer
from jointlab_grader.grading.judge import Judgement, Test, faulted
from jointlab_grader.grading.meter import OUT_OF_TIME, TOO_SLOW
from jointlab_grader.grading.namespace import RemoteFunction, RemoteNamespace
from jointlab_grader.grading.plan import Cells, answer_names, supplied_names
from jointlab_grader.grading.sitting import Sitting, Untouched
from jointlab_grader.grading.solution import Solution, StandIns
from jointlab_grader.grading.troubles import fault
from jointlab_grader.marking.loading import hidden_cases, key, public_cases
from jointlab_grader.marking.plots import WrongPlot
from jointlab_grader.model.course import Homework
from jointlab_grader.model.results import Mark

_PNG = b"\x89PNG\r\n\x1a\n"
_MAX_PICTURE_BYTES = 500_000
_MAX_CODE = 20_000


def hidden_test(homework: Homework, name: str) -> Test:
    return Test(
        name, answer_names(homework, name), hidden_cases(homework, name), key(homework, name)
    )


def public_test(homework: Homework, name: str) -> Test:
    return replace(hidden_test(homework, name), cases=public_cases(homework, name))


@dataclass(frozen=True)
class _Try:
    judgement: Judgement
    is_function: bool = False
    alters_arguments: bool = False
    untouched: Untouched = lambda: None
    given: tuple[str, ...] = ()  # the answers that were stood in for

    @classmethod
    def of(cls, judgement: Judgement, env: RemoteNamespace, **more: Any) -> "_Try":
        is_function = any(
            isinstance(env.get(name), RemoteFunction) for name in judgement.test.answers
        )
        return cls(judgement, is_function, any(env.altered), **more)

    @property
    def is_open(self) -> bool:
        return bool(self.judgement.causes & {FAULT, CANNOT_JUDGE})


class Examiner:
    """Marks one notebook.

    Without a `solution` the tests are the public ones, which hide nothing and carry no points.
    """

    def __init__(
        self,
        sitting: Sitting,
        solution: Solution | None,
        pictures: bool = False,
    ) -> None:
        self._sitting = sitting
        self._plan = sitting.plan
        self._questions = [question.name for question in sitting.homework.automatic]
        self._supplied = supplied_names(sitting.homework)
        self._test_of = partial(hidden_test if solution else public_test, sitting.homework)
        self._solution = solution
        self._pictures = pictures
        self._first: dict[str, _Try] = {}
        self._marks: dict[str, Mark] = {}

    def first_marks(self, names: list[str]) -> Iterator[Mark]:
        """One try each, at the notebook's end. `mark` can only do better."""
        tests = [self._test_of(name) for name in names]
        for judgement, env in self._sitting.judge_together(tests, bool(self._solution)):
            self._first[judgement.test.name] = _Try.of(judgement, env)
            yield judgement.mark()

    def mark(self, name: str) -> Mark:
        if name not in self._marks:
            test = self._test_of(name)
            try:
                mark = self._final_mark(test)
            except Exception as error:
                mark = faulted(test, error).mark()
            code = self._plan.code_of(name)[:_MAX_CODE]
            self._marks[name] = mark.model_copy(update={"code": code})
        return self._marks[name]

    def _final_mark(self, test: Test) -> Mark:
        with ExitStack() as stack:
            untouched = cache(lambda way: stack.enter_context(self._sitting.untouched(ways()[way])))
            ways = cache(lambda: self._plan.ways_to(test.name, whole=test.question is None))
            own = best = self._own_try(test, ways, untouched)
            if self._solution and not own.judgement.is_right:
                best = self._followed_through(own, ways(), self._solution, untouched) or own
                best = self._unless_the_test_is_broken(best, self._solution)
            details: dict[str, Any] = {"alters_arguments": own.alters_arguments}
            if best.given:
                details |= {"given": best.given, "unaided": own.judgement.mark().earned}
            if self._pictures and self._solution:
                details |= self._pictures_of(best, self._solution)
            return best.judgement.mark().model_copy(update=details)

    def _own_try(
        self, test: Test, ways: Callable[[], list[Cells]], untouched: Callable[[int], Untouched]
    ) -> _Try:
        """The best of the answer at the notebook's end and at its check, with no help."""
        best = self._first.get(test.name)
        if best and self._is_settled(best):
            return best
        for way, cells in enumerate(ways()):
            is_the_same_again = best and way == 0 and not self._may_do_better_alone(best)
            if is_the_same_again:
                continue
            judged = self._sitting.judge_alone(test, cells, bool(self._solution), untouched(way))
            new = _Try.of(*judged, untouched=untouched(way))
            # On a tie the later answer is described, and by the try that has its feedback.
            if (
                best is None
                or new.judgement.rank > best.judgement.rank
                or (way == 0 and new.judgement.rank == best.judgement.rank)
            ):
                best = new
            if self._is_settled(best):
                break
        assert best
        return best

    def _is_settled(self, attempt: _Try) -> bool:
        judgement = attempt.judgement
        if judgement.is_right:
            return True
        if attempt.is_function or attempt.is_open:
            return False
        if not judgement.found_an_answer:
            return not self._plan.definitions(judgement.test.name)
        return self._gets_one_try(judgement.test)

    def _may_do_better_alone(self, first: _Try) -> bool:
        if first.judgement.causes & {TOO_SLOW, OUT_OF_TIME}:
            return False
        return first.is_function or first.is_open or not first.judgement.found_an_answer

    def _gets_one_try(self, test: Test) -> bool:
        """A choice or a typed number could be guessed twice, so its last value counts."""
        last = list(self._plan.definitions(test.name).values())[-1:]
        return not getattr(test.question, "coded", True) or any(found.is_typed for found in last)

    def _followed_through(
        self,
        own: _Try,
        ways: list[Cells],
        solution: Solution,
        untouched: Callable[[int], Untouched],
    ) -> _Try | None:
        """The try with right versions of the earlier answers that it uses, if that is to count."""
        test, deadline = own.judgement.test, self._sitting.deadline
        flawed = self._flawed_before(test)
        if not flawed:
            return None
        answers = {
            name: solution.answer(earlier, name, deadline) for name, earlier in flawed.items()
        }
        best: _Try | None = None
        with ExitStack() as stack:
            right = cache(lambda: stack.enter_context(solution.namespace(deadline)))
            for way, cells in enumerate(ways):
                stand_ins = StandIns(answers, right)
                # Feedback comes from the student's own answers, so it can show no right value.
                judged = self._sitting.judge_alone(test, cells, True, untouched(way), stand_ins)
                given = tuple(name for name in flawed if name in stand_ins.used)
                new = _Try.of(*judged, untouched=untouched(way), given=given)
                if given and _counts_instead(new, best or own, stand_ins.refused):
                    best = new
                if self._is_settled(new):
                    break
        return best

    def _flawed_before(self, test: Test) -> dict[str, Test]:
        """The earlier answers behind this one that lost marks, or spoil their caller's arrays."""
        if _is_lettered(test) or not self._plan.definitions(test.name):
            return {}
        behind = self._plan.names_behind(test.name)
        # A notebook from before a question was omitted lacks the answer that is now supplied.
        flawed = {name: Test(name, (name,), []) for name in self._supplied if name in behind}
        for earlier in map(self._test_of, self._questions[: self._questions.index(test.name)]):
            used = [name for name in earlier.answers if name in behind or self._sitting.has_modules]
            if used and not _is_lettered(earlier):
                mark = self.mark(earlier.name)
                if not mark.is_right or mark.alters_arguments:
                    flawed |= dict.fromkeys(used, earlier)
        return {name: earlier for name, earlier in flawed.items() if name not in test.answers}

    def _unless_the_test_is_broken(self, attempt: _Try, solution: Solution) -> _Try:
        judgement = attempt.judgement
        if judgement.tripped_the_test and not solution.passes(
            judgement.test, self._sitting.deadline
        ):
            return _Try(judgement.blaming(fault("The test fails on the solution too.")))
        return attempt

    def _pictures_of(self, attempt: _Try, solution: Solution) -> dict[str, str]:
        name, verdicts = attempt.judgement.test.name, attempt.judgement.verdicts
        wrong = next((verdict for verdict in verdicts if isinstance(verdict, WrongPlot)), None)
        env = attempt.untouched() if wrong else None
        if not (wrong and env):
            return {}
        request = pickle.dumps((name, wrong.sample_args))
        if request not in solution.pictures:
            with solution.namespace(self._sitting.deadline) as right:
                solution.pictures[request] = _picture(right, name, wrong)
        return {"picture": _picture(env, name, wrong), "right_picture": solution.pictures[request]}


def _is_lettered(test: Test) -> bool:
    """Letters are chosen and not computed, so for them a second try is only a second guess."""
    return bool(getattr(test.question, "options", "").isalpha())


def _counts_instead(new: _Try, old: _Try, refused: bool) -> bool:
    if new.judgement.is_right or FAULT in new.judgement.causes:
        return True
    if FAULT in old.judgement.causes:
        return False
    if old.is_open != new.is_open:
        return not refused
    # For the same points, this try names the answer's own mistake, and not the inherited one.
    differs = new.judgement.causes != old.judgement.causes
    is_tie = new.judgement.rank == old.judgement.rank
    return new.judgement.rank > old.judgement.rank or (is_tie and differs and not refused)


def _picture(env: RemoteNamespace, name: str, wrong: WrongPlot) -> str:
    try:
        png = env.ask("picture", name, args=wrong.sample_args)
    except WrongAnswer:
        return ""
    if isinstance(png, bytes) and png.startswith(_PNG) and len(png) <= _MAX_PICTURE_BYTES:
        return base64.b64encode(png).decode()
    return ""
