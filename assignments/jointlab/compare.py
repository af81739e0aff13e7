"""Compares a result with the expected one, in stages: type, shape, then values."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from jointlab.plain import kind_of
from jointlab.verdict import WrongAnswer

WRONG_VALUES = "wrong-values"
MAX_PRINTED = 30  # numbers of one array, in a message

# Takes the result and the expected value, and raises WrongAnswer if they differ.
Compare = Callable[[Any, Any], None]


def numbers(result: Any, shape: tuple[int, ...] | None = None) -> NDArray[np.float64]:
    """The result as an array of floats, or a `WrongAnswer` that says why it is none.

    `shape` is the shape that it must have. A single number, `()`, may come in an array of size 1.

        draws = numbers(result, (n, 2))
    """
    if result is None:
        raise WrongAnswer("returns-nothing", "The result is None.", "Is a `return` missing?")
    try:
        array = np.asarray(result)
    except ValueError:  # its parts differ in shape
        array = np.asarray(None)
    if array.dtype.kind not in "biufc":
        wanted = "a number" if shape == () else "an array of numbers"
        raise WrongAnswer("wrong-type", f"The result is {kind_of(result)}, not {wanted}.")
    if np.iscomplexobj(array) and np.any(np.abs(array.imag) > 1e-9 * (1 + np.abs(array.real))):
        raise WrongAnswer("wrong-type", "The result holds complex numbers; it should be real.")
    array = array.real.astype(float)
    if shape == () and array.size == 1:
        return array.reshape(())
    if shape is not None and array.shape != shape:
        wanted = "a single number" if shape == () else f"shape {shape}"
        advice = "Rows and columns are swapped." if array.shape == shape[::-1] else ""
        found = f"has shape {array.shape}" if array.shape else "is a single number"
        raise WrongAnswer("wrong-shape", f"The result {found}; {wanted} was expected.", advice)
    return array


def parts(result: Any, count: int) -> list[Any]:
    """The values of a function that returns `count` of them, or a `WrongAnswer`.

    They may come as a tuple, a list or an array:

        mean, cov = parts(result, 2)
    """
    several = isinstance(result, list | tuple) or (isinstance(result, np.ndarray) and result.ndim)
    if not several or len(result) != count:
        raise WrongAnswer(
            "returns-nothing" if result is None else "wrong-type",
            f"The result is {kind_of(result)}; {count} values were expected.",
            "Return them together, separated by commas.",
        )
    return list(result)


@dataclass(frozen=True)
class Close:
    """Equal within `absolute` plus `relative` times the largest expected entry.

    NaN equals NaN. `signs` lets each whole row or column be negated. If a tuple is expected,
    each part is compared in this way.

        Function("components", components, Close(relative=1e-3, signs="rows"))
    """

    relative: float = 1e-4
    absolute: float = 1e-9
    signs: Literal["rows", "columns"] | None = None

    def __call__(self, result: Any, expected: Any) -> None:
        if isinstance(expected, tuple):
            each(*[self] * len(expected))(result, expected)
            return
        wanted = np.asarray(expected, dtype=float)
        found = numbers(result, wanted.shape)
        if np.any(~np.isfinite(found) & np.isfinite(wanted)):
            raise WrongAnswer(
                "not-finite",
                "The result holds NaN or infinity where a number belongs.",
                "Look for a division by zero, or a root or logarithm of a negative number.",
            )
        if self.signs:
            axis = 1 if self.signs == "rows" else 0
            found = np.where((found * wanted).sum(axis, keepdims=True) < 0, -found, found)
        largest = np.abs(wanted[np.isfinite(wanted)]).max(initial=0)
        tolerance = self.absolute + self.relative * largest
        if not np.allclose(found, wanted, rtol=0, atol=tolerance, equal_nan=True):
            raise WrongAnswer(
                WRONG_VALUES, "The result has the right form but not the right values."
            )


CLOSE = Close()


def each(*compares: Compare | None) -> Compare:
    """Compares a tuple part by part, with one of `compares` for each.

    None passes over a part, which lets parts earn apart:

        question.case("the mean", 2, eight_rows, compare=each(Close(), None))
    """

    def compare_parts(result: Any, expected: Any) -> None:
        found = parts(result, len(compares))
        for index, compare in enumerate(compares):
            try:
                if compare:
                    compare(found[index], expected[index])
            except WrongAnswer as verdict:
                problem = f"Returned value {index + 1} of {len(compares)}: {verdict.problem}"
                raise WrongAnswer(verdict.cause, problem, verdict.advice) from None

    return compare_parts


def agrees(compare: Compare, result: Any, expected: Any) -> bool:
    """Whether `compare` accepts the result: `agrees(Close(), result, np.cov(X))`."""
    try:
        compare(result, expected)
    except WrongAnswer:
        return False
    return True


def brief(data: Any) -> str:
    """Plain data as it would be typed, to six figures. A large array is given by its shape."""
    if isinstance(data, np.ndarray):
        return brief(data.tolist()) if data.size <= MAX_PRINTED else f"<{kind_of(data)}>"
    if isinstance(data, tuple | list) and len(data) <= MAX_PRINTED:
        items = ", ".join(map(brief, data))
        return f"({items})" if isinstance(data, tuple) else f"[{items}]"
    if isinstance(data, np.generic):
        return brief(data.item())
    if isinstance(data, complex):
        return f"{data:.6g}" if data.imag else brief(data.real)
    if isinstance(data, float):
        return f"{round(data, 10) + 0:.6g}"  # adding 0 turns -0 into 0
    if data is None or isinstance(data, int):
        return str(data)
    if isinstance(data, str):
        return repr(data)
    return "rng" if isinstance(data, np.random.Generator) else f"<{kind_of(data)}>"
