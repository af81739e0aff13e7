"""What every question that calls the student's function does: the calls, and why one failed."""

import threading
import zlib
from collections.abc import Callable
from functools import partial
from typing import Any

from jointlab.answers import Namespace, StudentFunction, function_in
from jointlab.compare import CLOSE, Compare, agrees
from jointlab.verdict import WrongAnswer
from jointlab_grader.marking import examples
from jointlab_grader.marking.attempt import Attempt, Sampled, is_final
from jointlab_grader.marking.calls import Args, Call, Inputs, draw_calls, output, safe_samples
from jointlab_grader.marking.diagnosis import DOES_NOT_APPLY, KnownMistake, likeliest
from jointlab_grader.marking.question import Key

# The verdict on what a call gave, or None if that is right.
Check = Callable[[Any, Call], WrongAnswer | None]


class CalledQuestion(Key):
    coded = True

    def __init__(
        self,
        name: str,
        reference: Callable[..., Any] | None = None,
        compare: Compare = CLOSE,
        *,
        describe: Callable[..., str] | None = None,
    ) -> None:
        super().__init__(name)
        self._reference = reference
        self._compare = compare
        self._describe = describe
        self._inputs: list[Inputs] = []
        self._examples: list[Call] = []
        self._mistakes: list[KnownMistake] = []
        self._symptoms: list[KnownMistake] = []
        self._current = threading.local()  # holds the attempt that this thread is judging

    def _run(self, function: StudentFunction, args: Args) -> Any:
        return function(*args)

    def _register(self, inputs: Inputs) -> None:
        if not callable(inputs):
            raise TypeError(
                "a step's inputs are a function, such as `lambda rng: (rng.random(5),)`"
            )
        if inputs not in self._inputs:
            self._inputs.append(inputs)

    def _calls(self, env: Namespace, inputs: Inputs) -> list[Call]:
        seed = getattr(env, "seed", None)
        index = self._inputs.index(inputs) + 1 if inputs in self._inputs else 0
        return draw_calls(inputs, (seed or 0, zlib.crc32(self.name.encode()), index))

    def _hidden_calls(self, env: Namespace) -> list[Call]:
        return [call for inputs in self._inputs for call in self._calls(env, inputs)]

    def _samples(self, env: Namespace, inputs: Inputs) -> list[Call]:
        """Calls that may be shown, in place of those that `inputs` makes."""
        return safe_samples(self._examples, inputs, self._hidden_calls(env))

    def _attempt(self, env: Namespace) -> Attempt:
        function_in(env, self.name)  # raises if there is no function to try
        attempt = getattr(self._current, "attempt", None)
        if attempt is None or attempt.env is not env or attempt.answer is not env.get(self.name):
            attempt = self._current.attempt = Attempt(env, self.name, self._run)
        return attempt

    def _result(self, env: Namespace, title: str, inputs: Inputs, call: Call) -> Any:
        """What a hidden call gives. If it fails, the verdict is raised."""
        result = self._attempt(env).result(call)
        if isinstance(result, WrongAnswer):
            raise self._quote_failure(env, title, self._samples(env, inputs), result)
        return result

    def _quote_failure(
        self, env: Namespace, title: str, samples: list[Call], failure: WrongAnswer
    ) -> WrongAnswer:
        """The same kind of failure on a sample, since the text of this one may hold its input."""
        if is_final(failure):
            return failure
        word = partial(examples.quoted_failure, self.name, title, failure)
        return self._attempt(env).with_example(samples, word)

    def _explain(
        self,
        env: Namespace,
        title: str,
        inputs: Inputs,
        check: Check,
        failed: Call,
        verdict: WrongAnswer,
    ) -> WrongAnswer:
        """A known mistake if one fits. Else a worked example, under a symptom if one fits."""
        if is_final(verdict):
            return verdict
        diagnosis = self._diagnose(env, failed, inputs, verdict)
        if diagnosis is not verdict or not (self._reference or self._describe):
            return diagnosis
        word = partial(self._with_worked_example, title, check, verdict, self._symptom(env, failed))
        return self._attempt(env).with_example(self._samples(env, inputs), word)

    def _with_worked_example(
        self,
        title: str,
        check: Check,
        verdict: WrongAnswer,
        symptom: KnownMistake | None,
        sampled: Sampled,
    ) -> WrongAnswer:
        for call, result in sampled:
            if isinstance(result, WrongAnswer) or (symptom and not symptom.explains(result, call)):
                continue
            if found := self._verdict_on_sample(check, result, call):
                return self._worked(WrongAnswer(*symptom.hint) if symptom else found, result, call)
        if symptom:
            return WrongAnswer(*symptom.hint)
        return examples.wrong_on_hidden_input(title, verdict)

    def _diagnose(
        self, env: Namespace, failed: Call, inputs: Inputs, verdict: WrongAnswer
    ) -> WrongAnswer:
        """The hint of the known mistake that explains this call, or else `verdict` itself."""
        mistake = likeliest(self._mistakes, self._results(env, failed), failed)
        return WrongAnswer(*mistake.hint) if mistake else verdict

    def _symptom(self, env: Namespace, failed: Call) -> KnownMistake | None:
        """The first that fits. Of a truth value or a count, it must fit every wrong result."""
        results = self._results(env, failed)
        wrong = [failed]
        if self._reference and isinstance(results[failed], int):
            wrong += [
                call
                for call, result in results.items()
                if not agrees(self._compare, result, output(self._reference, call))
            ]
        fitting = (s for s in self._symptoms if all(s.explains(results[c], c) for c in wrong))
        return next(fitting, None)

    def _results(self, env: Namespace, failed: Call) -> dict[Call, Any]:
        """Of the call that failed, and of every other hidden one that returns."""
        attempt = self._attempt(env)
        results = {call: attempt.result(call) for call in (failed, *self._hidden_calls(env))}
        return {call: r for call, r in results.items() if not isinstance(r, WrongAnswer)}

    def _verdict_on_sample(self, check: Check, result: Any, sample: Call) -> WrongAnswer | None:
        """An example serves every step, and is passed over where it does not suit the rule."""
        try:
            if self._reference and check(output(self._reference, sample), sample):
                return None
            return check(result, sample)
        except DOES_NOT_APPLY:
            return None

    def _worked(self, verdict: WrongAnswer, result: Any, sample: Call) -> WrongAnswer:
        try:
            if self._describe:
                outcome = self._describe(result, *sample.args)
            else:
                outcome = examples.contrast(result, output(self._reference, sample))
        except WrongAnswer:  # the result has not the form that `describe` reads
            outcome = "shows this."
        example = f"For example, {examples.as_code(self.name, sample)} {outcome}"
        return WrongAnswer(verdict.cause, verdict.problem, f"{verdict.advice} {example}".strip())
