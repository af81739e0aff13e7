"""One answer in one namespace, and what it has given so far."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

from jointlab.answers import Namespace, StudentFunction, function_in
from jointlab.verdict import CANNOT_JUDGE, FAULT, WrongAnswer
from jointlab_grader.marking.calls import Args, Call

_FINAL_CAUSES = {"too-slow", "out-of-time", CANNOT_JUDGE, FAULT}

Sampled = Iterable[tuple[Call, Any]]


def is_final(result: Any) -> bool:
    """Whether it is a verdict after which further calls would only waste time."""
    return isinstance(result, WrongAnswer) and result.cause in _FINAL_CAUSES


class Unworked(WrongAnswer):
    """A verdict that lacks its example. `worked` makes the calls for that, and gives it in full."""

    def __init__(self, so_far: WrongAnswer, worked: Callable[[], WrongAnswer]) -> None:
        super().__init__(so_far.cause, so_far.problem, so_far.advice)
        self.worked = worked


def reworded(verdict: WrongAnswer, reword: Callable[[WrongAnswer], WrongAnswer]) -> WrongAnswer:
    """`reword(verdict)`, now and once it is worked."""
    if isinstance(verdict, Unworked):
        return Unworked(reword(verdict), lambda: reword(verdict.worked()))
    return reword(verdict)


class Attempt:
    """Makes each call once. A call that fails has its verdict as its result."""

    def __init__(
        self, env: Namespace, name: str, run: Callable[[StudentFunction, Args], Any]
    ) -> None:
        self.env = env
        self.answer = env.get(name)
        self.verdicts: dict[Any, WrongAnswer | None] = {}  # by step and call
        self._name = name
        self._run = run
        self._results: dict[Call, Any] = {}
        self._sample_results: dict[Call, Any] = {}

    def result(self, call: Call) -> Any:
        """For a hidden call. Nothing of it may be quoted."""
        if call not in self._results:
            self._results[call] = self._try(self.env, call)
        return self._results[call]

    def with_example(
        self, samples: Iterable[Call], word: Callable[[Sampled], WrongAnswer]
    ) -> WrongAnswer:
        """The verdict that `word` makes of the samples and their results, which may be quoted.

        The grader puts that off, since only one of an answer's tries counts.
        """
        if getattr(self.env, "puts_off_examples", False):
            return Unworked(word(()), lambda: word(self._on_samples(samples)))
        return word(self._on_samples(samples))

    def _on_samples(self, samples: Iterable[Call]) -> Iterator[tuple[Call, Any]]:
        for call in samples:
            if call not in self._sample_results:
                self._sample_results[call] = self._try(self._untouched, call)
            if is_final(self._sample_results[call]):
                return
            yield call, self._sample_results[call]

    @cached_property
    def _untouched(self) -> Namespace:
        """The answers in a process that has seen no hidden input. Stock otter has only one."""
        return self.env.untouched() if hasattr(self.env, "untouched") else self.env

    def _try(self, env: Namespace, call: Call) -> Any:
        try:
            return self._run(function_in(env, self._name), call.args)
        except WrongAnswer as verdict:
            return verdict
