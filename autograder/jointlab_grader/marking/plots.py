"""Questions answered with a function that draws."""

from typing import Any

from jointlab.answers import Namespace, StudentFunction
from jointlab.verdict import WrongAnswer
from jointlab_grader.marking.calls import Args, Call, Inputs, draw_calls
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

    def _diagnose(
        self, env: Namespace, failed: Call, inputs: Inputs, verdict: WrongAnswer
    ) -> WrongAnswer:
        sample = draw_calls(inputs, (0,))[self._calls(env, inputs).index(failed)]
        return WrongPlot(super()._diagnose(env, failed, inputs, verdict), sample.args)
