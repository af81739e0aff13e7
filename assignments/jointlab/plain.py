"""Turns an answer into plain data, so that no code of its own takes part in a check."""

import numbers
import types
from collections.abc import Iterator, Mapping, Set, ValuesView
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import Any

import numpy as np

MAX_DEPTH = 8
MAX_ITEMS = 1_000_000

_WIDEST = {"b": np.bool_, "i": np.int64, "u": np.int64, "f": np.float64, "c": np.complex128}


@dataclass(frozen=True)
class Opaque:
    """Stands for an object that is not data. `kind` is the name of its type."""

    kind: str


def plain(value: Any, depth: int = 0) -> Any:
    """None, a number, text, a numeric array, a list, tuple or dict of these, or an `Opaque`."""
    # Long lists hold these, and the tests for abstract classes below are slow.
    if value is None or type(value) is float:
        return value
    if type(value) is np.ndarray and depth < MAX_DEPTH:
        return _plain_array(value, depth)
    if isinstance(value, str):
        return "".join(value)  # sheds any subclass
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, numbers.Integral) and abs(int(value)) < 2**63:
        return int(value)
    if isinstance(value, numbers.Real | Decimal):
        return float(value)
    if isinstance(value, numbers.Complex):
        return complex(value)
    if isinstance(value, Opaque):
        return value
    if depth < MAX_DEPTH and not isinstance(value, type | types.ModuleType):
        if isinstance(value, Mapping):
            return {str(key): plain(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list | tuple | Set | ValuesView | range | Iterator):
            items = [plain(item, depth + 1) for item in islice(value, MAX_ITEMS)]
            return tuple(items) if isinstance(value, tuple) else items
        if hasattr(value, "__array__"):
            return _plain_array(value, depth)
    return Opaque(type(value).__name__)


def _plain_array(value: Any, depth: int) -> Any:
    if np.ma.is_masked(value):
        value = value.astype(float).filled(np.nan)
    array = np.asarray(value)
    if array.dtype.kind in _WIDEST:
        return np.array(array, dtype=_WIDEST[array.dtype.kind])
    return plain(array.tolist(), depth + 1)


def kind_of(value: Any) -> str:
    """Names plain data for a message: "a list", "an array of shape (2, 3)"."""
    if value is None:
        return "None"
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    if isinstance(value, str):
        return "text"
    if isinstance(value, Opaque):
        return f"an object of type `{value.kind}`"
    if isinstance(value, list | tuple | dict):
        return f"a {type(value).__name__} of length {len(value)}"
    return "True or False" if isinstance(value, bool) else "a single number"
