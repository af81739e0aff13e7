"""Workers for macOS and Windows, where fork is unsafe or absent. Each takes seconds to start."""

import multiprocessing
import os
import socket
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from multiprocessing.process import BaseProcess

from jointlab_grader.worker import launch


class Spawner:
    """`connection` is for one thread at a time."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self._environment = environment
        self._processes: list[BaseProcess] = []
        self._idle: list[socket.socket] = []

    def connection(self) -> socket.socket:
        """To a process that waits for its set-up."""
        if self._idle:
            return self._idle.pop()
        ours, theirs = socket.socketpair()
        context = multiprocessing.get_context("spawn")
        process = context.Process(target=launch.spawned, args=(theirs,), daemon=True)
        with theirs, _passing_on(self._environment):
            process.start()
        self._processes = [*(other for other in self._processes if other.is_alive()), process]
        return ours

    def take_back(self, connection: socket.socket) -> None:
        connection.settimeout(None)
        self._idle.append(connection)

    def close(self) -> None:
        for process in self._processes:
            process.kill()
            process.join()
        for connection in self._idle:
            connection.close()


@contextmanager
def _passing_on(environment: Mapping[str, str]) -> Iterator[None]:
    """Python reads its encoding and hash seed as it starts, and spawning takes no environment."""
    usual = {name: os.environ[name] for name in environment if name in os.environ}
    os.environ.update(environment)
    try:
        yield
    finally:
        for name in environment:
            del os.environ[name]
        os.environ.update(usual)
