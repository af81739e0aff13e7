"""Converts dataclasses to plain data and back, checking the data against their annotations."""

from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numpy as np


@dataclass(frozen=True)
class Layout:
    """Annotates an array field. Fields of one object that name a length must agree on it."""

    dtype: type
    shape: tuple[int | str | None, ...]  # None stands for any length


def dump(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: dump(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple):
        return [dump(item) for item in value]
    return value.item() if isinstance(value, np.generic) else value


def load(kind: Any, data: object, lengths: dict[str, int]) -> Any:
    """Rebuild a `kind` from untrusted data, or raise ValueError."""
    if kind in (bool, int, float, str):
        if type(data) is not kind or (isinstance(data, int) and data.bit_length() > 63):
            raise ValueError(f"expected {kind.__name__}")
        return data
    if get_origin(kind) is Annotated:
        return _load_array(get_args(kind)[1], data, lengths)
    if get_origin(kind) is tuple:
        return _load_tuple(get_args(kind), data, lengths)
    hints = _hints(kind)
    if not isinstance(data, dict) or data.keys() != hints.keys():
        raise ValueError(f"expected the fields of {kind.__name__}")
    own_lengths: dict[str, int] = {}
    return kind(**{name: load(hint, data[name], own_lengths) for name, hint in hints.items()})


@cache
def _hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)


def _load_tuple(kinds: tuple[Any, ...], data: object, lengths: dict[str, int]) -> tuple[Any, ...]:
    if not isinstance(data, list | tuple):
        raise ValueError("expected a list")
    if kinds[-1] is ...:
        kinds = kinds[:1] * len(data)
    return tuple(load(kind, item, lengths) for kind, item in zip(kinds, data, strict=True))


def _load_array(layout: Layout, data: object, lengths: dict[str, int]) -> Any:
    if type(data) is not np.ndarray or data.dtype != layout.dtype:
        raise ValueError(f"expected an array of {layout.dtype.__name__}")
    for wanted, length in zip(layout.shape, data.shape, strict=True):
        if isinstance(wanted, str):
            wanted = lengths.setdefault(wanted, length)
        if wanted not in (None, length):
            raise ValueError(f"expected an array of shape {layout.shape}")
    return data
