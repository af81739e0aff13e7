"""Questions answered with a function, which is judged on hidden inputs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from jointlab.answers import Namespace, Raised, function_in
from jointlab.compare import Close, Compare, agrees
from jointlab.verdict import WrongAnswer
from jointlab_grader.marking.attempt import reworded
from jointlab_grader.marking.called import CalledQuestion, Check
from jointlab_grader.marking.calls import Call, Inputs, in_floats, output, safe_samples
from jointlab_grader.marking.diagnosis import Hint, KnownMistake
from jointlab_grader.marking.patterns import rounded

# Takes the result and then the arguments, and raises WrongAnswer.
Rule = Callable[..., None]

WITHIN_A_TWENTIETH = Close(relative=0.05)
INTEGER_ARRAY = (
    "integer-array",
    "The result is right for arrays of floats, but not for the same numbers held as integers.",
    "An array that is made like one of integers, by `copy` or `np.zeros_like`, drops every "
    "fraction that is put into it. Make it with `dtype=float`.",
)
ROUNDED = "rounded", "The result is rounded.", "Return it in full, and round only what you print."
ARGUMENT_CHANGED = (
    "argument-changed",
    "The function changes the array that it is given, so its caller's data is spoiled.",
    "`X -= m` and `X[i] = ...` write into that array. `X - m` and `X.copy()` make new ones.",
)


@dataclass(frozen=True)
class _Case:
    title: str
    inputs: Inputs
    check: Check


def _should_raise(error: type[Exception], kinds: Sequence[str], found: WrongAnswer) -> Raised:
    return Raised(found.problem, f"It should raise `{error.__name__}`. {found.advice}", kinds)


class Function(CalledQuestion):
    """A question whose answer is the function called `name`.

    Its results are held to those of `reference` by `compare`, unless a step has a rule. Where
    there is no one right result, `describe(result, *args)` ends the sentence of a worked example,
    as in "gave draws with mean 0.2, not 5."

    Every step has a `title` and is worth `points`. Every hint has a `cause`, the short name by
    which it is counted, and the `problem` and `advice` that the student reads. `args` are the
    arguments of one call.

        question = Function("spread", lambda x: np.std(x, ddof=1))
        question.case("eight values", 2, lambda rng: (rng.normal(5, 3, size=8),))
    """

    _cases: tuple[_Case, ...] = ()
    _nearly: Compare | None = None

    def case(
        self,
        title: str,
        points: float,
        inputs: Inputs,
        rule: Rule | None = None,
        *,
        compare: Compare | None = None,
    ) -> None:
        """A step. Its `title` is also the clue for a student who fails it on hidden inputs only.

        `inputs(rng)` makes one call's arguments, or a list of calls that must all be right. Steps
        with the same `inputs` share their calls. `compare` replaces the question's own, and
        `rule(result, *args)`, which raises `WrongAnswer`, replaces the comparison altogether.

            question.case("the mean", 2, eight_rows, compare=each(Close(), None))
        """
        case = self._case(title, inputs, rule, compare)
        self._cases += (case,)

        def test(env: Namespace) -> None:
            for call in self._calls(env, inputs):
                self._require(env, case, call)

        self._add_test(title, points, test)

    def precision(self, title: str, points: float, nearly: Compare = WITHIN_A_TWENTIETH) -> None:
        """The only step that a result loses if it is wrong, but `nearly` right.

        Let no `case` be cheaper, and a near miss never earns less than an answer that is far out.

            question.precision("exact, with the divisor n − 1", 1, Close(relative=0.15))
        """
        self._nearly = nearly
        self._symptoms.append(KnownMistake(ROUNDED, self._compare, when=self._is_rounded))

        def test(env: Namespace) -> None:
            judged = self._judged(env)
            if not any(self._verdict(env, case, call) for case, call in judged):
                return
            if any(self._passes(env, case) for case in self._cases):
                near = [(case, call) for case, call in judged if self._is_near(env, call)]
                judged = near or judged  # the other steps have charged for what is far out
            for case, call in judged:
                self._require(env, case, call, exactly=True)

        self._add_test(title, points, test)

    def whole_numbers(self, points: float, inputs: Inputs) -> None:
        """A step whose `inputs` hold arrays of integers, on which fractions must not be lost.

        NumPy's refusal to put floats into such an array, as in `X -= mean`, misleads nobody, so a
        function that stops with an error is judged on the same numbers as floats.

            question.whole_numbers(1, lambda rng: (rng.integers(0, 17, size=(8, 3)),))
        """
        case = self._case("arrays of integers", inputs)
        self.causes.append(INTEGER_ARRAY[0])

        def test(env: Namespace) -> None:
            for call in self._calls(env, inputs):
                verdict = self._verdict(env, case, call)
                if not verdict:
                    continue
                self._require(env, case, in_floats(call))
                floats_are_exact = not self._verdict(env, case, in_floats(call))
                if floats_are_exact and not isinstance(verdict, Raised):
                    raise WrongAnswer(*INTEGER_ARRAY)

        self._add_test(case.title, points, test)

    def keeps_arguments(self, points: float, inputs: Inputs) -> None:
        """A step: the function leaves the arrays that `inputs` makes as they were.

        It must pass some `case` as well, or doing nothing would earn this.

            question.keeps_arguments(1, eight_rows)
        """
        title = "leaves its arguments unchanged"
        self._register(inputs)
        self.causes.append(ARGUMENT_CHANGED[0])

        def test(env: Namespace) -> None:
            for call in self._calls(env, inputs):
                returns = not isinstance(self._attempt(env).result(call), WrongAnswer)
                if returns and function_in(env, self.name).changes_arguments(*call.args):
                    raise WrongAnswer(*ARGUMENT_CHANGED)
            if not any(self._passes(env, case) for case in self._cases):
                for case, call in self._judged(env):
                    self._require(env, case, call)

        self._add_test(title, points, test)

    def relates(self, title: str, points: float, inputs: Inputs, rule: Rule) -> None:
        """A step that judges the calls of `inputs` together: `rule` gets each `(result, *args)`.

        Use it for what no one call can show:

            question.relates("repeatable", 1, one_seed_twice, same_draws)
        """
        self._register(inputs)

        def test(env: Namespace) -> None:
            calls = self._calls(env, inputs)
            rule(*[(self._result(env, title, inputs, call), *call.args) for call in calls])

        self._add_test(title, points, test)

    def refuses(
        self,
        title: str,
        points: float,
        *,
        bad: Inputs,
        good: Inputs,
        error: type[Exception],
        otherwise: Hint,
    ) -> None:
        """A step: the function raises `error` for `bad` inputs, and accepts `good` ones.

        `otherwise` is the cause, problem and advice for one that accepts a bad input.

            question.refuses("no data", 1, bad=empty, good=few, error=ValueError, otherwise=hint)
        """
        self._register(good)
        self.causes.append(otherwise[0])

        def test(env: Namespace) -> None:
            for call in self._calls(env, good):
                self._result(env, title, good, call)
            calls = self._calls(env, bad)
            for call in calls:
                result = self._attempt(env).result(call)
                if not isinstance(result, WrongAnswer):
                    raise WrongAnswer(*otherwise)
                if not isinstance(result, Raised):
                    raise result
                if error.__name__ not in result.kinds:
                    found = self._quote_failure(env, title, safe_samples([], bad, calls), result)
                    raise reworded(found, partial(_should_raise, error, result.kinds))

        self._add_test(title, points, test)

    def example(self, *args: Any, text: str = "") -> None:
        """Arguments that may be shown, with what the function gives for them and what is right.

        The first example that fails is shown, so list the simplest first. `text` stands for
        arguments that are too long to print. With no example, a step's `inputs` are drawn afresh.

            question.example(np.array([1.0, 2, 6]))
            question.example(np.arange(64.0), text="np.arange(64.0)")
        """
        self._examples.append(Call(args, text))

    def mistake(
        self,
        cause: str,
        problem: str,
        advice: str,
        *,
        computes: Callable[..., Any] | None = None,
        when: Callable[..., Any] | None = None,
    ) -> None:
        """A known mistake: the result equals `computes(*args)`, or `when(result, *args)` holds.

        `cause` is a short name by which it is counted. The student reads `problem` and `advice`.

            question.mistake("divisor-n", "The divisor is n.", "Pass `ddof=1`.", computes=np.std)
        """
        self.causes.append(cause)
        self._mistakes.append(KnownMistake((cause, problem, advice), self._compare, computes, when))

    def symptom(self, cause: str, problem: str, advice: str, *, when: Callable[..., Any]) -> None:
        """What several mistakes have in common: `when(result, *args)` holds.

        If no mistake fits, the first symptom that does is named, with a worked example.

            question.symptom("negative", "The spread is negative.", "", when=lambda s, x: s < 0)
        """
        self.causes.append(cause)
        self._symptoms.append(KnownMistake((cause, problem, advice), self._compare, when=when))

    def _case(
        self, title: str, inputs: Inputs, rule: Rule | None = None, compare: Compare | None = None
    ) -> _Case:
        def check(result: Any, call: Call) -> WrongAnswer | None:
            try:
                if rule:
                    rule(result, *call.args)
                else:
                    (compare or self._compare)(result, output(self._reference, call))
            except WrongAnswer as verdict:
                return verdict
            return None

        self._register(inputs)
        return _Case(title, inputs, check)

    def _judged(self, env: Namespace) -> list[tuple[_Case, Call]]:
        return [(case, call) for case in self._cases for call in self._calls(env, case.inputs)]

    def _verdict(self, env: Namespace, case: _Case, call: Call) -> WrongAnswer | None:
        attempt = self._attempt(env)
        if (case, call) not in attempt.verdicts:
            result = attempt.result(call)
            failed = isinstance(result, WrongAnswer)
            attempt.verdicts[case, call] = result if failed else case.check(result, call)
        return attempt.verdicts[case, call]

    def _require(self, env: Namespace, case: _Case, call: Call, *, exactly: bool = False) -> None:
        self._result(env, case.title, case.inputs, call)
        verdict = self._verdict(env, case, call)
        if verdict and (exactly or not self._is_near(env, call)):
            raise self._explain(env, case.title, case.inputs, case.check, call, verdict)

    def _passes(self, env: Namespace, case: _Case) -> bool:
        return all(
            not self._verdict(env, case, call) or self._is_near(env, call)
            for call in self._calls(env, case.inputs)
        )

    def _is_near(self, env: Namespace, call: Call) -> bool:
        result = self._attempt(env).result(call)
        if self._nearly is None or isinstance(result, WrongAnswer):
            return False
        return agrees(self._nearly, result, output(self._reference, call))

    def _is_rounded(self, result: Any, *args: Any) -> bool:
        if self._reference is None:
            return False
        expected = self._reference(*args)
        return rounded(result, expected) and not agrees(self._compare, result, expected)
