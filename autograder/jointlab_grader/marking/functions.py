"""Questions answered with a function, which is judged on hidden inputs."""

import threading
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from jointlab.answers import Namespace, Raised, StudentFunction, function_in
from jointlab.compare import CLOSE, Compare, agrees
from jointlab.verdict import WrongAnswer
from jointlab_grader.marking.question import Question
from jointlab_grader.model.config import FILE_NAME, load_config
from jointlab_grader.model.course import PACKAGED

Args = tuple[Any, ...]
# Makes one call's arguments, or a list of them if several calls must all be right.
Inputs = Callable[[np.random.Generator], Args | list[Args]]
# Takes the result and then the arguments, and raises WrongAnswer.
Rule = Callable[..., None]


@dataclass(frozen=True, eq=False)
class Call:
    args: Args


@dataclass(frozen=True)
class Mistake:
    hint: tuple[str, str, str]
    computes: Callable[..., Any] | None
    when: Callable[..., Any] | None


class Function(Question):
    """A function whose results are compared with `reference`, or judged by a rule."""

    coded = True

    def __init__(
        self, name: str, reference: Callable[..., Any] | None = None, compare: Compare = CLOSE
    ) -> None:
        super().__init__(name)
        self._reference = reference
        self._compare = compare
        self._inputs: list[Inputs] = []
        self._mistakes: list[Mistake] = []
        self._current = threading.local()  # the answer being judged, and its results so far

    def case(
        self,
        title: str,
        points: float,
        inputs: Inputs,
        rule: Rule | None = None,
        *,
        compare: Compare | None = None,
    ) -> None:
        """A step. Steps that are given the same `inputs` share their calls."""
        self._register(inputs)

        def test(env: Namespace) -> None:
            for call in self._calls(env, inputs):
                result = self._result(env, call)
                if isinstance(result, WrongAnswer):
                    raise result
                try:
                    if rule:
                        rule(result, *call.args)
                    else:
                        (compare or self._compare)(result, _output(self._reference, call))
                except WrongAnswer as verdict:
                    raise self._diagnose(env, call, inputs, verdict) from None

        self._add_test(title, points, test)

    def relates(self, title: str, points: float, inputs: Inputs, rule: Rule) -> None:
        """A step that judges calls together: `rule` gets each one's `(result, *args)`."""
        self._register(inputs)

        def test(env: Namespace) -> None:
            calls = self._calls(env, inputs)
            for call in calls:
                if isinstance(result := self._result(env, call), WrongAnswer):
                    raise result
            rule(*((self._result(env, call), *call.args) for call in calls))

        self._add_test(title, points, test)

    def refuses(
        self,
        title: str,
        points: float,
        *,
        bad: Inputs,
        good: Inputs,
        error: type[Exception],
        otherwise: tuple[str, str, str],
    ) -> None:
        """A step: the function raises `error` for `bad` inputs, and accepts `good` ones."""
        self._register(good)
        self.causes.append(otherwise[0])

        def test(env: Namespace) -> None:
            for call in self._calls(env, good):
                if isinstance(result := self._result(env, call), WrongAnswer):
                    raise result
            for call in self._calls(env, bad):
                result = self._result(env, call)
                if not isinstance(result, WrongAnswer):
                    raise WrongAnswer(*otherwise)
                if not (isinstance(result, Raised) and error.__name__ in result.kinds):
                    raise result

        self._add_test(title, points, test)

    def mistake(
        self,
        cause: str,
        problem: str,
        advice: str,
        *,
        computes: Callable[..., Any] | None = None,
        when: Callable[..., Any] | None = None,
    ) -> None:
        """A known mistake: the result equals `computes(*args)`, or `when(result, *args)` holds."""
        self.causes.append(cause)
        self._mistakes.append(Mistake((cause, problem, advice), computes, when))

    def _register(self, inputs: Inputs) -> None:
        if inputs not in self._inputs:
            self._inputs.append(inputs)

    def _calls(self, env: Namespace, inputs: Inputs) -> list[Call]:
        # The grader's namespace brings the seed; a notebook's, under stock otter, does not.
        seed = env.seed if hasattr(env, "seed") else _packaged_seed()
        index = self._inputs.index(inputs) + 1 if inputs in self._inputs else 0
        return draw_calls(inputs, (seed or 0, zlib.crc32(self.name.encode()), index))

    def _result(self, env: Namespace, call: Call) -> Any:
        """What the student's function gives, or the verdict if it fails. Each call is made once."""
        function = function_in(env, self.name)
        answer, current = env.get(self.name), self._current
        if getattr(current, "answer", None) is not answer:
            current.answer, current.results = answer, {}
        if call not in current.results:
            try:
                current.results[call] = self._run(function, call.args)
            except WrongAnswer as verdict:
                current.results[call] = verdict
        return current.results[call]

    def _run(self, function: StudentFunction, args: Args) -> Any:
        return function(*args)

    def _diagnose(
        self, env: Namespace, failed: Call, inputs: Inputs, verdict: WrongAnswer
    ) -> WrongAnswer:
        """Of the known mistakes that explain this call, the one that explains most others."""
        suspects = [mistake for mistake in self._mistakes if self._explains(mistake, env, failed)]
        if not suspects:
            return verdict
        calls = [call for each in self._inputs for call in self._calls(env, each)]
        best = max(suspects, key=lambda m: sum(self._explains(m, env, call) for call in calls))
        return WrongAnswer(*best.hint)

    def _explains(self, mistake: Mistake, env: Namespace, call: Call) -> bool:
        result = self._result(env, call)
        if isinstance(result, WrongAnswer):
            return False
        try:
            if mistake.when:
                return bool(mistake.when(result, *call.args))
            return agrees(self._compare, result, _output(mistake.computes, call))
        except (WrongAnswer, ValueError, IndexError):  # this mistake cannot arise on these inputs
            return False


_drawing_calls = threading.Lock()


def draw_calls(inputs: Inputs, entropy: tuple[int, ...]) -> list[Call]:
    with _drawing_calls:  # every thread must get the same Call objects
        return _cached_calls(inputs, entropy)


@cache
def _cached_calls(inputs: Inputs, entropy: tuple[int, ...]) -> list[Call]:
    drawn = inputs(np.random.default_rng(entropy))
    return [Call(args) for args in (drawn if isinstance(drawn, list) else [drawn])]


@cache
def _output(function: Callable[..., Any], call: Call) -> Any:
    with np.errstate(all="ignore"):  # mistakes divide by zero
        return function(*call.args)


@cache
def _packaged_seed() -> int | None:
    return load_config(PACKAGED.root / FILE_NAME).seed
