"""The worker's loop: one reply to each of the grader's requests."""

import os
import random
import signal
import socket
import sys
import tempfile
import warnings
from typing import Any, NoReturn

import numpy as np

from jointlab.advice import describe
from jointlab.answers import LiveFunction, is_blank
from jointlab.figures.capture import picture
from jointlab.plain import plain
from jointlab.verdict import WrongAnswer
from jointlab_grader.worker.shell import CountedOutput, GradingShell
from jointlab_grader.worker.wire import BadMessage, Channel


class CellErrors(Exception):
    """Describes all that one cell raised."""


class Server:
    def __init__(self, shell: GradingShell, channel: Channel, setup: dict[str, Any]) -> None:
        self._shell = shell
        self._channel = channel
        self._setup = setup
        self._pid = os.getpid()
        self._interruptible = False
        scratch = setup["scratch"]
        os.chdir(scratch)
        os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = scratch
        sys.path.append(scratch)  # last, so that a stray numpy.py hides nothing
        warnings.simplefilter("ignore")

    def serve(self) -> NoReturn:
        try:
            self._send({"pid": self._pid})
            while True:
                request = self._channel.receive(trusted=True)
                if request["do"] == "fork":
                    self._fork()
                else:
                    self._answer(request)
        finally:
            os._exit(0)  # without running a student's exit handlers

    def _answer(self, request: dict[str, Any]) -> None:
        signal.signal(signal.SIGINT, self._interrupt)
        sys.stdout = sys.stderr = CountedOutput(self._setup["output_mb"])
        if (seed := self._setup["seed"]) is not None:  # as otter does before each cell
            random.seed(seed)
            np.random.seed(seed)
        try:
            try:
                self._interruptible = True
                reply = {"value": getattr(self, "_" + request.pop("do"))(**request)}
            finally:
                self._interruptible = False
        except WrongAnswer as verdict:
            reply = {"verdict": list(verdict.args), "kinds": list(getattr(verdict, "kinds", ()))}
        except CellErrors as errors:
            reply = {"error": str(errors)[:2000]}
        except BaseException as error:
            reply = {"error": describe(error)[:2000]}
        try:
            self._send(reply)
        except (BadMessage, MemoryError) as error:
            self._send({"error": f"the result is too large: {error}"})

    def _interrupt(self, *_: Any) -> None:
        if self._interruptible:  # one that comes just too late must not end the worker
            raise KeyboardInterrupt

    def _send(self, message: dict[str, Any]) -> None:
        if os.getpid() != self._pid:  # a child that the notebook forked has run on to here
            os._exit(0)
        self._channel.send(message)

    def _fork(self) -> None:
        """Leaves a copy of this process serving the socket that the grader sends."""
        self._send({"value": None})
        (descriptor,) = socket.recv_fds(self._channel.socket, 1, 1)[1]
        if os.fork():
            os.close(descriptor)
            return
        self._channel.socket.close()
        self._channel = Channel(socket.socket(fileno=descriptor))
        self._channel.socket.setblocking(True)
        self._pid = os.getpid()
        self._send({"pid": self._pid})

    def _run(self, source: str, statements: int | None) -> None:
        def before_statement(number: int) -> bool:
            self._send({"statement": number})
            return statements is None or number < statements

        if errors := self._shell.run(source, before_statement):
            raise CellErrors("\n".join(dict.fromkeys(map(describe, errors))))

    def _look(self, name: str) -> tuple[bool, Any]:
        """Whether the answer is a function, and its value if it is not."""
        answer = self._shell.user_ns.get(name)
        if is_blank(answer):
            return False, None
        return (True, None) if callable(answer) else (False, plain(answer))

    def _call(self, name: str, args: tuple[Any, ...]) -> Any:
        return LiveFunction(name, self._shell.user_ns[name])(*args)

    def _draw(self, name: str, args: tuple[Any, ...]) -> Any:
        return LiveFunction(name, self._shell.user_ns[name]).draw(*args).to_plain()

    def _picture(self, name: str, args: tuple[Any, ...]) -> bytes:
        return picture(self._shell.user_ns[name], args)
