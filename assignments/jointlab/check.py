"""What the public tests are written with. `env` is the notebook's namespace."""

from collections.abc import Callable, Sequence
from typing import Any

from jointlab import choices
from jointlab.answers import Namespace, Raised, function_in, value_in
from jointlab.compare import CLOSE, WRONG_VALUES, Close, Compare, brief, each, numbers, parts
from jointlab.verdict import WrongAnswer

__all__ = [
    "Close",
    "call",
    "choice",
    "each",
    "matching",
    "numbers",
    "parts",
    "plot",
    "raises",
    "returns",
    "that",
    "value",
]


def that(condition: Any, problem: str, advice: str = "") -> None:
    if not condition:
        raise WrongAnswer(WRONG_VALUES, problem, advice)


def call(env: Namespace, name: str, *args: Any) -> Any:
    """What the function returns, as plain data; `numbers` and `parts` check its form."""
    return function_in(env, name)(*args)


def returns(
    env: Namespace,
    name: str,
    args: tuple[Any, ...],
    expected: Any,
    compare: Compare = CLOSE,
    advice: str = "",
) -> None:
    """A worked example. A failure shows the call, the expected result and the student's."""
    result = call(env, name, *args)
    try:
        compare(result, expected)
    except WrongAnswer as verdict:
        if verdict.cause != WRONG_VALUES:
            raise
        example = f"{name}({', '.join(map(brief, args))})"
        problem = f"`{example}` should give `{brief(expected)}`, but gave `{brief(result)}`."
        raise WrongAnswer(verdict.cause, problem, advice) from None


def raises(
    env: Namespace, name: str, args: tuple[Any, ...], kind: type[Exception], when: str
) -> None:
    """The function must raise `kind` for these arguments; `when` describes them."""
    try:
        call(env, name, *args)
    except Raised as error:
        if kind.__name__ in error.kinds:
            return
        raise
    raise WrongAnswer("raises-nothing", f"`{name}` should raise {kind.__name__} when {when}.")


def plot(env: Namespace, name: str, args: tuple[Any, ...], *rules: Callable[..., None]) -> None:
    """Draws once, and applies each of `jointlab.figures.rules` given to what was drawn."""
    drawing = function_in(env, name).draw(*args)
    for rule in rules:
        rule(drawing, *args)


def value(env: Namespace, name: str, shape: tuple[int, ...] = ()) -> Any:
    """The answer as numbers of this shape."""
    return numbers(value_in(env, name), shape)


def choice(env: Namespace, name: str, options: str, count: int | None = None) -> None:
    choices.chosen(value_in(env, name), options, count)


def matching(env: Namespace, name: str, items: Sequence[str], options: str) -> None:
    given = choices.matched(value_in(env, name), items, options)
    missing = [item for item in items if item not in given]
    that(not missing, f"Still to match: {', '.join(missing)}.")
