"""Questions answered with a function that draws."""

from functools import partial
from typing import Any

from jointlab.answers import Namespace, StudentFunction
from jointlab.verdict import FAULT, WrongAnswer
from jointlab_grader.marking.attempt import reworded
from jointlab_grader.marking.called import Check
from jointlab_grader.marking.calls import Args, Call, Inputs
from jointlab_grader.marking.functions import Function


class WrongPlot(WrongAnswer):
    """Carries arguments like the hidden ones, but safe to show, with which to draw a picture."""

    def __init__(self, verdict: WrongAnswer, sample_args: Args) -> None:
        super().__init__(verdict.cause, verdict.problem, verdict.advice)
        self.sample_args = sample_args


class Plot(Function):
    """A question whose answer is the function called `name`, which draws.

    `case(title, points, inputs, rule)` adds a step. Its `rule` gets the `Drawing` and then the
    arguments, and is written with `jointlab.figures.expect` (see docs/plots.md). Steps with the
    same `inputs` share one drawing.

        question = Plot("plot_heights")
        question.case(
            "a histogram of the heights",
            2,
            lambda rng: (rng.gamma(4, size=50),),
            lambda drawing, heights: expect.distribution(drawing, heights, "`heights`"),
        )
    """

    def _run(self, function: StudentFunction, args: Args) -> Any:
        return function.draw(*args)

    def _explain(
        self,
        env: Namespace,
        title: str,
        inputs: Inputs,
        check: Check,
        failed: Call,
        verdict: WrongAnswer,
    ) -> WrongAnswer:
        """Pictures take the place of a worked example, for the student or for staff."""
        verdict = super()._explain(env, title, inputs, check, failed, verdict)
        samples = self._samples(env, inputs)
        if verdict.cause == FAULT or not samples:
            return verdict
        alike = (call for call in samples if _lengths(call) == _lengths(failed))
        return reworded(verdict, partial(WrongPlot, sample_args=next(alike, samples[0]).args))


def _lengths(call: Call) -> list[int]:
    """A function may fail only for a long list, or only for a short one."""
    return [len(each) for each in call.args if isinstance(each, list | tuple)]
