"""What the public tests are written with.

`env` is the notebook's namespace, which a test takes as its parameter, and `name` is the answer's
name. Each of these says "not answered yet" of a blank answer.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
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
    "keeps_arguments",
    "matching",
    "numbers",
    "parts",
    "plot",
    "raises",
    "returns",
    "that",
    "value",
    "whole_numbers",
]


def that(condition: Any, problem: str, advice: str = "") -> None:
    """Unless `condition` holds, the student is shown `problem` and `advice`.

    check.that(check.value(env, "chance") <= 1, "This is above 1.", "Give a fraction.")
    """
    if not condition:
        raise WrongAnswer(WRONG_VALUES, problem, advice)


def call(env: Namespace, name: str, *args: Any) -> Any:
    """What the function returns for `args`, as plain data; `numbers` and `parts` check its form.

    draws = check.numbers(check.call(env, "draw", 10), (10,))
    """
    return function_in(env, name)(*args)


def returns(
    env: Namespace,
    name: str,
    args: tuple[Any, ...],
    expected: Any,
    compare: Compare = CLOSE,
    advice: str = "",
) -> None:
    """For the tuple `args`, the function must return `expected`, as judged by `compare`.

    A failure shows the call, the expected result, the student's, and `advice`.

        check.returns(env, "spread", (np.array([1.0, 3]),), 1.0, advice="Divide by n.")
    """
    if not isinstance(args, tuple):
        raise TypeError("the arguments go in a tuple; for one argument, write `(x,)`")
    result = call(env, name, *args)
    try:
        compare(result, expected)
    except WrongAnswer as verdict:
        if verdict.cause != WRONG_VALUES:
            raise
        example = f"{name}({', '.join(map(brief, args))})"
        problem = f"`{example}` should give `{brief(expected)}`, but gave `{brief(result)}`."
        raise WrongAnswer(verdict.cause, problem, advice) from None


def whole_numbers(
    env: Namespace, name: str, args: tuple[Any, ...], expected: Any, compare: Compare = CLOSE
) -> None:
    """Like `returns`, with `args`, `expected` and `compare`, for arrays that hold integers.

    An error is let pass, as it is in the hidden tests.

        check.whole_numbers(env, "centred", (np.array([1, 2]),), [-0.5, 0.5])
    """
    advice = "These arrays hold integers. Make any array that you fill with `dtype=float`."
    with suppress(Raised):
        returns(env, name, args, expected, compare, advice)


def keeps_arguments(env: Namespace, name: str, args: tuple[Any, ...]) -> None:
    """The function must leave the arrays in the tuple `args` as they were.

    check.keeps_arguments(env, "centred", (np.array([1.0, 2]),))
    """
    that(
        not function_in(env, name).changes_arguments(*args),
        f"`{name}` changes the array that it is given.",
        "Write `X - mean` and not `X -= mean`, or work on a copy.",
    )


def raises(
    env: Namespace, name: str, args: tuple[Any, ...], kind: type[Exception], when: str
) -> None:
    """For the tuple `args`, the function must raise `kind`; `when` describes them.

    check.raises(env, "spread", (np.array([]),), ValueError, "there is no data")
    """
    try:
        call(env, name, *args)
    except Raised as error:
        if kind.__name__ in error.kinds:
            return
        raise
    raise WrongAnswer("raises-nothing", f"`{name}` should raise {kind.__name__} when {when}.")


def plot(env: Namespace, name: str, args: tuple[Any, ...], *rules: Callable[..., None]) -> None:
    """Draws with the tuple `args`, and calls each of `rules` with the drawing and the arguments.

    With no rule, it checks only that something is drawn.

        check.plot(env, "plot_heights", (np.array([3.0, 1, 2]),))
    """
    drawing = function_in(env, name).draw(*args)
    if not rules and not drawing.plots:
        raise WrongAnswer("empty-plot", f"`{name}` draws nothing that can be seen.")
    for rule in rules:
        rule(drawing, *args)


def value(env: Namespace, name: str, shape: tuple[int, ...] = ()) -> Any:
    """The answer, which must be numbers of this `shape`: by default, one number.

    check.value(env, "centre", (2,))
    """
    return numbers(value_in(env, name), shape)


def choice(env: Namespace, name: str, options: str, count: int | None = None) -> None:
    """The answer must be some of `options`: exactly `count`, if that is given.

    check.choice(env, "robust", "ABCD")
    """
    choices.chosen(value_in(env, name), options, count)


def matching(env: Namespace, name: str, items: Sequence[str], options: str) -> None:
    """The answer must give each of `items` one of `options`.

    check.matching(env, "units", ["variance", "range"], "AB")
    """
    given = choices.matched(value_in(env, name), items, options)
    missing = [item for item in items if item not in given]
    that(not missing, f"Still to match: {', '.join(missing)}.")
