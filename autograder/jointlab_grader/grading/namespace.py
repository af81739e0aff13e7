"""What an otter test sees of a notebook: its names, fetched from a worker on demand."""

import builtins
from collections.abc import Callable
from typing import Any

from jointlab.advice import advice_for
from jointlab.answers import Raised, StudentFunction
from jointlab.figures.drawing import Drawing
from jointlab.plain import Opaque
from jointlab.verdict import WrongAnswer
from jointlab_grader.grading.meter import Breach, Budget
from jointlab_grader.grading.remote import TOO_LARGE, Failed, Remote, TooLarge, crashed
from jointlab_grader.grading.troubles import Troubles, for_staff

# A function can put its hidden inputs into any text, even the name of a class. These are safe.
_SAFE_NAMES = {
    *dir(builtins),
    *("AxisError", "LinAlgError", "NotFittedError", "TooMuchOutput"),
    *("Axes", "Figure", "ellipsis", "function"),
}


class RemoteNamespace:
    """With `hidden` inputs, no text that comes back from a call is passed on."""

    def __init__(
        self,
        worker: Callable[[], Remote],
        budget: Budget,
        troubles: Troubles,
        *,
        hidden: bool,
        seed: int | None = None,
        untouched: Callable[[], RemoteNamespace] | None = None,
    ) -> None:
        self.seed = seed
        # The same answers in a process that has seen no hidden input.
        self.untouched = untouched or (lambda: self)
        self.puts_off_examples = hidden
        self.trouble: WrongAnswer | None = None  # the first failure that was not the student's
        self.calls: list[tuple[str, str, tuple[Any, ...]]] = []  # "call" or "draw", name, arguments
        self.altered: list[bool] = []  # whether each call that returned had changed its arguments
        self._worker = worker
        self.budget = budget
        self._troubles = troubles
        self._hidden = hidden
        self._answers: dict[str, Any] = {}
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
        if do in ("call", "draw"):
            self.calls.append((do, name, details["args"]))
        try:
            worker = self._worker()
            seconds = self.budget.allowance(self.budget.limits.call_seconds)
            reply = worker.ask(seconds, do=do, name=name, **details)
        except WrongAnswer as verdict:
            if isinstance(verdict, Breach):
                self._breach = verdict
            if trouble := self._troubles.behind_verdict(verdict):
                self.trouble = self.trouble or trouble
                raise trouble from None
            raise self._fit_to_show(name, verdict) from None
        return _without_class_names(reply) if self._hidden and do == "call" else reply

    def _fit_to_show(self, name: str, verdict: WrongAnswer) -> WrongAnswer:
        if isinstance(verdict, Breach | TooLarge):
            return _about(name, verdict)
        if isinstance(verdict, Raised) and self._hidden:
            kind = next((kind for kind in verdict.kinds if kind in _SAFE_NAMES), "Exception")
            return Raised(f"`{name}` stopped with `{kind}`.", advice_for(kind), verdict.kinds)
        if self._hidden:
            return WrongAnswer(verdict.cause, f"`{name}` gave no result that could be checked.")
        if isinstance(verdict, Failed):
            problem = f"`{name}` stopped with `{verdict.problem}`."
            return WrongAnswer(verdict.cause, problem, verdict.advice)
        return verdict


class RemoteFunction(StudentFunction):
    def __init__(self, name: str, namespace: RemoteNamespace) -> None:
        self._name = name
        self._namespace = namespace

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        match self._namespace.ask("call", self._name, args=args, keywords=keywords):
            case (result, bool(altered)):
                self._namespace.altered.append(altered)
                return result
        raise _about(self._name, crashed())

    def changes_arguments(self, *args: Any) -> bool:
        self(*args)
        return self._namespace.altered[-1]

    def draw(self, *args: Any) -> Drawing:
        try:
            return Drawing.from_plain(self._namespace.ask("draw", self._name, args=args))
        except ValueError:
            pass
        except WrongAnswer as verdict:
            if verdict.cause != TOO_LARGE:
                raise
        raise for_staff("The grader could not read this plot.")


def _about(name: str, breach: WrongAnswer) -> WrongAnswer:
    return WrongAnswer(breach.cause, f"`{name}` {breach.problem}", breach.advice)


def _without_class_names(value: Any) -> Any:
    match value:
        case Opaque(kind) if kind not in _SAFE_NAMES:
            return Opaque("object")
        case list() | tuple():
            return type(value)(map(_without_class_names, value))
        case dict():
            return {key: _without_class_names(item) for key, item in value.items()}
    return value
