"""Finds an answer in a notebook's namespace, and calls it if it is a function."""

import copy
import dis
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

import numpy as np

from jointlab.advice import advice_for, describe
from jointlab.figures.drawing import Drawing
from jointlab.plain import Opaque, kind_of, plain
from jointlab.verdict import WrongAnswer, not_answered

BLANK = Opaque("ellipsis")


class Namespace(Protocol):
    def get(self, name: str, /) -> Any: ...


class Raised(WrongAnswer):
    """The student's function raised. `kinds` names the error's class and its bases."""

    def __init__(self, problem: str, advice: str, kinds: Sequence[str]) -> None:
        super().__init__("raises-an-error", problem, advice)
        self.kinds = tuple(kinds)


class StudentFunction(ABC):
    """A student's function. A failure of either method is a `WrongAnswer`."""

    @abstractmethod
    def __call__(self, *args: Any) -> Any:
        """What it returns, as plain data."""

    @abstractmethod
    def draw(self, *args: Any) -> Drawing:
        """What it plots."""

    @abstractmethod
    def changes_arguments(self, *args: Any) -> bool:
        """Whether a call alters an array that it is given, by more than rounding."""


class LiveFunction(StudentFunction):
    """A function in this process."""

    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self.name = name
        self.function = function

    def __call__(self, *args: Any) -> Any:
        return self.watched_call(args, {})[0]

    def changes_arguments(self, *args: Any) -> bool:
        return self.watched_call(args, {})[1]

    def watched_call(self, args: tuple[Any, ...], keywords: dict[str, Any]) -> tuple[Any, bool]:
        """The result, and whether the call altered an argument."""
        copies = copy.deepcopy(args)
        with self._errors_as_verdicts():
            return plain(self.function(*copies, **keywords)), any(map(_differs, args, copies))

    def draw(self, *args: Any) -> Drawing:
        from jointlab.figures.capture import ReaderFault, read_plot  # Matplotlib is slow to import

        with self._errors_as_verdicts(ReaderFault):
            return read_plot(self.function, copy.deepcopy(args))

    @contextmanager
    def _errors_as_verdicts(self, *ours: type[Exception]) -> Iterator[None]:
        try:
            yield
        except WrongAnswer:
            raise
        except ours:
            raise
        except (Exception, SystemExit) as error:
            description = describe(error)
            raise Raised(
                f"`{self.name}` stopped{self._place(error)} with `{description}`.",
                advice_for(description),
                [kind.__name__ for kind in type(error).__mro__],
            ) from None

    def _place(self, error: BaseException) -> str:
        """The last line of the function's own cell that the error passed through."""
        file = getattr(getattr(self.function, "__code__", None), "co_filename", None)
        lines = [f.line for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
        return f" at `{lines[-1]}`" if lines and lines[-1] else ""


def _differs(before: Any, after: Any) -> bool:
    if not isinstance(before, np.ndarray) or np.array_equal(before, after):
        return False
    return before.shape != after.shape or not np.allclose(before, after, equal_nan=True)


def is_blank(answer: Any) -> bool:
    """Whether the answer is missing, or still as the notebook gave it."""
    if isinstance(answer, dict):
        return all(is_blank(item) for item in answer.values())
    if hasattr(answer, "__code__"):
        return all(step in _IDLE_STEPS for step in _steps(answer))
    return answer is None or answer is ... or (isinstance(answer, Opaque) and answer == BLANK)


def _steps(function: Any) -> Iterator[tuple[str, Any]]:
    steps = dis.get_instructions(function.__code__)
    return ((step.opname, step.argval) for step in steps if step.opname != "NOP")


# Taken from examples, because each Python compiles them in its own way.
_IDLE_STEPS = [*_steps(lambda: None), *_steps(lambda: ...)]


def function_in(env: Namespace, name: str) -> StudentFunction:
    answer = _answer_in(env, name)
    if isinstance(answer, StudentFunction):
        return answer
    if not callable(answer):
        raise WrongAnswer(
            "wrong-type",
            f"`{name}` should be a function, but it is {kind_of(plain(answer))}.",
            "Has a later line given that name to something else?",
        )
    return LiveFunction(name, answer)


def value_in(env: Namespace, name: str) -> Any:
    answer = _answer_in(env, name)
    return Opaque("function") if callable(answer) else plain(answer)


def _answer_in(env: Namespace, name: str) -> Any:
    answer = env.get(name)
    if isinstance(answer, WrongAnswer):  # the grader could not fetch it, and says why
        raise answer
    if is_blank(answer):
        raise not_answered(name)
    return answer
