"""Questions answered with a number or an array."""

from typing import Any

import numpy as np

from jointlab.answers import Namespace, value_in
from jointlab.compare import CLOSE, WRONG_VALUES, Compare, agrees
from jointlab.verdict import WrongAnswer
from jointlab_grader.marking.question import Key

_CHECK_THE_CODE = (
    "Print each quantity on the way, and hold it against the question: its data, its units and "
    "its formula."
)


class Value(Key):
    """A question whose answer is the number or array called `name`.

    It is held to `expected` by `compare`. Set `coded` if students compute it in a cell and do not
    type it in; its sample answers must then be written. It needs at least one `case`.

        question = Value("half_life", np.log(2) / 0.3, Close(relative=0.01))
        question.case("the value", 2)
    """

    def __init__(
        self, name: str, expected: Any, compare: Compare = CLOSE, *, coded: bool = False
    ) -> None:
        super().__init__(name)
        self.expected = expected
        self.coded = coded
        self._compare = compare
        self._mistakes: list[tuple[Any, tuple[str, str, str]]] = []
        if not coded:
            self._add_sample("typed in", np.asarray(expected).tolist())

    def case(self, title: str, points: float, compare: Compare | None = None) -> None:
        """A step called `title`, worth `points`. A looser `compare` gives partial credit.

        question.case("within a tenth", 1, Close(relative=0.1))
        """

        def test(env: Namespace) -> None:
            answer = value_in(env, self.name)
            try:
                (compare or self._compare)(answer, self.expected)
            except WrongAnswer as verdict:
                for value, hint in self._mistakes:
                    if agrees(self._compare, answer, value):
                        raise WrongAnswer(*hint) from None
                if verdict.cause != WRONG_VALUES:
                    raise
                advice = _CHECK_THE_CODE if self.coded else "Go over your working again."
                raise WrongAnswer(WRONG_VALUES, "This is not the right value.", advice) from None

        self._add_test(title, points, test)

    def mistake(self, cause: str, problem: str, advice: str, *, gives: Any) -> None:
        """A known mistake, recognised by the value that it `gives`.

        `cause` is a short name by which it is counted. The student reads `problem` and `advice`.

            question.mistake("mean-life", "This is the mean life.", "Solve for ½.", gives=1 / 0.3)
        """
        self.causes.append(cause)
        self._mistakes.append((gives, (cause, problem, advice)))
        if not self.coded:
            self._add_sample("typed in", np.asarray(gives).tolist(), cause)
