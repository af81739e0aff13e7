"""Messages between grader and worker: plain data, never a pickle.

A message is one line of JSON, and then the bytes of its arrays in the order that it names them.
"""

import json
import math
import socket
from collections.abc import Callable
from io import BytesIO
from typing import Any

import numpy as np

from jointlab.plain import Opaque

MAX_MESSAGE_BYTES = 16 * 2**20
MAX_DEPTH = 40
_DTYPES = {name: np.dtype(name) for name in ("bool", "int64", "float64", "complex128")}
_DTYPE_NAMES = {dtype: name for name, dtype in _DTYPES.items()}  # `dtype.name` is slow
_AS_IN_JSON = {type(None), bool, float}


class BadMessage(Exception):
    """The bytes are not a message, or there are too many of them."""


def encode(message: Any) -> bytes:
    payload = BytesIO()
    line = json.dumps(_tagged(message, payload)).encode()
    _require_room(len(line) + 1 + payload.tell())
    return b"\n".join([line, payload.getvalue()])


def decode(data: bytes, *, trusted: bool = False) -> Any:
    """Only a `trusted` sender, the grader, may pass a random generator."""
    line, _, payload = data.partition(b"\n")
    try:
        return _Reader(payload, trusted).untagged(json.loads(line), MAX_DEPTH)
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        raise BadMessage("not plain data") from error


def _require_room(size: int) -> None:
    if size > MAX_MESSAGE_BYTES:
        raise BadMessage(f"more than {MAX_MESSAGE_BYTES // 2**20} MB")


def _tagged(value: Any, payload: BytesIO) -> Any:
    """JSON has only lists and scalars here; every other type is {tag: content}."""
    if type(value) in _AS_IN_JSON:
        return value
    match value:
        case np.ndarray() if value.dtype in _DTYPE_NAMES:
            _require_room(payload.tell() + value.nbytes)
            payload.write(value.tobytes())
            return {"array": [_DTYPE_NAMES[value.dtype], value.shape]}
        case np.generic():
            return _tagged(value.item(), payload)
        case str() | int() | float():
            return value
        case list():
            return [_tagged(item, payload) for item in value]
        case tuple():
            return {"tuple": [_tagged(item, payload) for item in value]}
        case dict():
            return {"dict": {key: _tagged(item, payload) for key, item in value.items()}}
        case complex():
            return {"complex": [value.real, value.imag]}
        case bytes():
            return {"bytes": payload.write(value)}
        case Opaque():
            return {"opaque": value.kind}
        case np.random.Generator():
            return {"generator": value.bit_generator.state}
    raise TypeError(f"{type(value).__name__} is not plain data, such as a number or an array")


class _Reader:
    """Uses each byte of the payload once, so a small message cannot make a large value."""

    def __init__(self, payload: bytes, trusted: bool) -> None:
        self._payload = BytesIO(payload)
        self._trusted = trusted

    def untagged(self, value: Any, depth: int) -> Any:
        if depth == 0:
            raise ValueError("nested too deeply")
        if type(value) in _AS_IN_JSON:
            return value
        match value:
            case dict():
                [(tag, content)] = value.items()
                return self._of_tag(tag, content, depth - 1)
            case list():
                return [self.untagged(item, depth - 1) for item in value]
            case str():
                return _valid(value)
            case int() if abs(value) < 2**63:
                return value
        raise OverflowError

    def _of_tag(self, tag: str, content: Any, depth: int) -> Any:
        match tag, content:
            case "array", [str(dtype), list(shape)] if dtype in _DTYPES:
                return self._array(_DTYPES[dtype], shape)
            case "tuple", list():
                return tuple(self.untagged(item, depth) for item in content)
            case "dict", dict():
                return {_valid(key): self.untagged(item, depth) for key, item in content.items()}
            case "complex", [int(real) | float(real), int(imaginary) | float(imaginary)]:
                return complex(real, imaginary)
            case "bytes", int():
                return self._take(content)
            case "opaque", str():
                return Opaque(_valid(content[:60]))
            case "generator", _ if self._trusted:
                generator = np.random.default_rng()
                generator.bit_generator.state = content
                return generator
        raise ValueError("unknown tag")

    def _array(self, dtype: np.dtype[Any], shape: list[Any]) -> Any:
        # An empty array can claim any length, which a later loop or copy would believe.
        if math.prod([float(max(size, 1)) for size in shape]) > MAX_MESSAGE_BYTES:
            raise ValueError("too many entries")
        data = self._take(int(math.prod(shape)) * dtype.itemsize)
        return np.frombuffer(data, dtype).reshape(shape).copy()

    def _take(self, size: int) -> bytes:
        data = self._payload.read(size)
        if len(data) != size:
            raise ValueError("too few bytes")
        return data


def _valid(text: str) -> str:
    return text.encode(errors="replace").decode()  # JSON can carry lone surrogates


class Channel:
    """Length-prefixed messages on a socket.

    `waiting` is called whenever the socket has moved some bytes or timed out, so the grader can
    watch a worker that stalls in mid-message. A closed peer raises ConnectionError.
    """

    def __init__(self, connection: socket.socket, waiting: Callable[[], None] = lambda: None):
        self.socket = connection
        self._waiting = waiting

    def send(self, message: Any) -> None:
        data = encode(message)
        self._move(self.socket.send, memoryview(len(data).to_bytes(4) + data))

    def receive(self, *, trusted: bool = False) -> Any:
        size = int.from_bytes(self._read(4))
        if size > MAX_MESSAGE_BYTES:
            raise BadMessage("too large")
        return decode(self._read(size), trusted=trusted)

    def _read(self, size: int) -> bytes:
        buffer = bytearray(size)
        self._move(self.socket.recv_into, memoryview(buffer))
        return bytes(buffer)

    def _move(self, transfer: Callable[[memoryview], int], rest: memoryview) -> None:
        while rest:
            try:
                moved = transfer(rest)
            except TimeoutError:
                pass
            else:
                if not moved:
                    raise ConnectionError("the other side is gone")
                rest = rest[moved:]
            self._waiting()
