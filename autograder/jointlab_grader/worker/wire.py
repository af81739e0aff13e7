"""Messages between grader and worker: plain data as JSON, never a pickle."""

import base64
import json
import socket
from collections.abc import Callable
from typing import Any

import numpy as np

from jointlab.plain import Opaque

MAX_MESSAGE_BYTES = 16 * 2**20
MAX_DEPTH = 40
_DTYPES = ("bool", "int64", "float64", "complex128")


class BadMessage(Exception):
    """The bytes are not a message, or there are too many of them."""


def encode(message: Any) -> bytes:
    data = json.dumps(_tagged(message)).encode()
    if len(data) > MAX_MESSAGE_BYTES:
        raise BadMessage(f"more than {MAX_MESSAGE_BYTES // 2**20} MB")
    return data


def decode(data: bytes, *, trusted: bool = False) -> Any:
    """Only a `trusted` sender, the grader, may pass a random generator."""
    try:
        return _untagged(json.loads(data), trusted, MAX_DEPTH)
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        raise BadMessage("not plain data") from error


def _tagged(value: Any) -> Any:
    """JSON has only lists and scalars here; every other type is {tag: content}."""
    match value:
        case np.generic():
            return _tagged(value.item())
        case None | bool() | int() | float() | str():
            return value
        case list():
            return [_tagged(item) for item in value]
        case tuple():
            return {"tuple": [_tagged(item) for item in value]}
        case dict():
            return {"dict": {key: _tagged(item) for key, item in value.items()}}
        case complex():
            return {"complex": [value.real, value.imag]}
        case bytes():
            return {"bytes": base64.b64encode(value).decode()}
        case np.ndarray() if value.nbytes > MAX_MESSAGE_BYTES:
            raise BadMessage(f"more than {MAX_MESSAGE_BYTES // 2**20} MB")
        case np.ndarray() if value.dtype.name in _DTYPES:
            return {"array": [value.dtype.name, value.shape, _tagged(value.tobytes())]}
        case Opaque():
            return {"opaque": value.kind}
        case np.random.Generator():
            return {"generator": value.bit_generator.state}
    raise TypeError(f"{type(value).__name__} is not plain data, such as a number or an array")


def _untagged(value: Any, trusted: bool, depth: int) -> Any:
    def inner(item: Any) -> Any:
        return _untagged(item, trusted, depth - 1)

    if depth == 0:
        raise ValueError("nested too deeply")
    match value:
        case int() if abs(value) >= 2**63:
            raise OverflowError
        case str():
            return value.encode(errors="replace").decode()  # JSON can carry lone surrogates
        case None | int() | float():
            return value
        case list():
            return [inner(item) for item in value]
        case {"tuple": list(items)}:
            return tuple(inner(items))
        case {"dict": dict(items)}:
            return {inner(key): inner(item) for key, item in items.items()}
        case {"complex": [int(real) | float(real), int(imaginary) | float(imaginary)]}:
            return complex(real, imaginary)
        case {"bytes": str(text)}:
            return base64.b64decode(text)
        case {"array": [str(dtype), list(shape), content]} if dtype in _DTYPES:
            # An empty array can claim any length, which a later loop or copy would believe.
            if np.prod([max(size, 1) for size in shape], dtype=float) > MAX_MESSAGE_BYTES:
                raise ValueError("too many entries")
            return np.frombuffer(inner(content), dtype).reshape(shape).copy()
        case {"opaque": str(kind)}:
            return Opaque(inner(kind[:60]))
        case {"generator": state} if trusted:
            generator = np.random.default_rng()
            generator.bit_generator.state = state
            return generator
    raise ValueError("unknown tag")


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
