"""What an otter test sees of a notebook: its names, fetched from a worker on demand."""

import re
from collections.abc import Callable
from typing import Any

from jointlab.answers import Raised, StudentFunction
from jointlab.figures.drawing import Drawing
from jointlab.verdict import WrongAnswer
from jointlab_grader.grading.meter import Breach, Budget
from jointlab_grader.grading.remote import Failed, Remote, crashed

_DECIMAL = re.compile(r"-?\d*\.\d{3,}(?:e[-+]?\d+)?")


class RemoteNamespace:
    def __init__(
        self, worker: Callable[[], Remote], known: dict[str, Any], budget: Budget, seed: int | None
    ) -> None:
        self.seed = seed
        self._worker = worker
        self._budget = budget
        self._answers = known
        self._breach: Breach | None = None

    def get(self, name: str, default: Any = None) -> Any:
        """Never raises, as otter requires: an answer that cannot be fetched is its verdict."""
        if name not in self._answers:
            try:
                match self.ask("look", name):
                    case (True, _):
                        self._answers[name] = RemoteFunction(name, self)
                    case (False, value):
                        self._answers[name] = value
                    case _:
                        raise _about(name, crashed())
            except WrongAnswer as verdict:
                self._answers[name] = verdict
        return default if self._answers[name] is None else self._answers[name]

    def ask(self, do: str, name: str, **details: Any) -> Any:
        if self._breach:  # an answer that has run away once is not given more time
            raise _about(name, self._breach)
        seconds = self._budget.allowance(self._budget.limits.call_seconds)
        try:
            return self._worker().ask(seconds, do=do, name=name, **details)
        except Breach as breach:
            self._breach = breach
            raise _about(name, breach) from None
        except Failed as error:
            problem = f"`{name}` stopped with `{_masked(error.problem)}`."
            raise WrongAnswer(error.cause, problem, error.advice) from None
        except Raised as error:
            raise Raised(_masked(error.problem), _masked(error.advice), error.kinds) from None
        except WrongAnswer as verdict:
            raise WrongAnswer(*map(_masked, verdict.args)) from None


class RemoteFunction(StudentFunction):
    def __init__(self, name: str, namespace: RemoteNamespace) -> None:
        self._name = name
        self._namespace = namespace

    def __call__(self, *args: Any) -> Any:
        return self._namespace.ask("call", self._name, args=args)

    def draw(self, *args: Any) -> Drawing:
        described = self._namespace.ask("draw", self._name, args=args)
        try:
            return Drawing.from_plain(described)
        except ValueError:
            raise WrongAnswer("unreadable-plot", "The plot could not be read.") from None


def _about(name: str, breach: Breach) -> WrongAnswer:
    return WrongAnswer(breach.cause, f"`{name}` {breach.problem}", breach.advice)


def _masked(text: str) -> str:
    """An error message may quote the hidden inputs."""
    return _DECIMAL.sub("…", text)
