"""The worker's loop: one reply to each of the grader's requests."""

import os
import random
import signal
import socket
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from jointlab.advice import describe
from jointlab.answers import LiveFunction, is_blank
from jointlab.figures.capture import ReaderFault, picture
from jointlab.plain import plain
from jointlab.verdict import FAULT, WrongAnswer
from jointlab_grader.worker.headroom import Headroom
from jointlab_grader.worker.shell import CountedOutput, GradingShell
from jointlab_grader.worker.stand_ins import StandIns, pickled_figures
from jointlab_grader.worker.wire import BadMessage, Channel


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
        # On Gradescope, this package lies beside a closed copy of the homework's own modules.
        home = str(Path(__file__).parents[2])
        sys.path[:] = [path for path in sys.path if path != home or path in setup["listable"]]
        sys.path.append(scratch)  # last, so that a stray numpy.py hides nothing
        warnings.simplefilter("ignore")
        self._headroom = Headroom(setup["memory_mb"])
        # Even `default_rng()` with no seed must give a notebook the same draws on every run.
        vars(np.random.bit_generator)["randbits"] = random.Random(setup["seed"] or 0).getrandbits

    def serve(self) -> None:
        self._send({"pid": self._pid})
        while (request := self._channel.receive(trusted=True))["do"] != "leave":
            if request["do"] == "fork":
                self._fork()
            else:
                self._answer(request)

    def _answer(self, request: dict[str, Any]) -> None:
        signal.signal(signal.SIGINT, self._interrupt)
        sys.stdout = sys.stderr = CountedOutput(self._setup["output_mb"])
        self._headroom.restore()
        random.seed(self._setup["seed"] or 0)  # as otter does before each cell
        np.random.seed(self._setup["seed"] or 0)
        try:
            try:
                self._interruptible = True
                reply = {"value": getattr(self, "_" + request.pop("do"))(**request)}
            finally:
                self._interruptible = False
        except WrongAnswer as verdict:
            reply = {"verdict": list(verdict.args), "kinds": list(getattr(verdict, "kinds", ()))}
        except ReaderFault as error:
            reply = {"verdict": [FAULT, describe(error), ""], "kinds": []}
        except BaseException as error:
            reply = {"error": describe(error)[:2000]}
        try:
            self._send(reply)
        except BadMessage, MemoryError:
            self._send({"too large": True})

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

    def _run(self, source: str, stops: list[int]) -> tuple[str, list[str], int | None] | None:
        """Any errors, the names that missing libraries cost, and a statement that lacked memory."""

        def may_run(number: int) -> bool:
            if number:  # the grader starts from 0
                self._send({"statement": number})
            return number not in stops

        errors = self._shell.run(source, may_run)
        if not errors:
            return None
        text = "\n".join(dict.fromkeys(describe(found.error) for found in errors))[:2000]
        lacking = [name for found in errors for name in found.names_lacking()]
        greedy = (found.number for found in errors if isinstance(found.error, MemoryError))
        return text, lacking, next(greedy, None)

    def _stand_in(self, values: dict[str, Any], functions: list[str]) -> None:
        stand_ins = StandIns(values, functions, self._ask_the_grader)
        self._shell.after_statement = lambda: stand_ins.pin(self._shell.user_ns)
        self._shell.after_statement()

    def _ask_the_grader(self, request: dict[str, Any]) -> dict[str, Any]:
        self._interruptible = False  # or its reply would be taken for the next request
        try:
            self._send(request)
            reply: dict[str, Any] = self._channel.receive(trusted=True)
            return reply
        finally:
            self._interruptible = True

    def _look(self, name: str) -> tuple[bool, Any]:
        """Whether the answer is a function, and its value if it is not."""
        answer = self._shell.user_ns.get(name)
        if is_blank(answer):
            return False, None
        return (True, None) if callable(answer) else (False, plain(answer))

    def _call(self, name: str, args: tuple[Any, ...], keywords: dict[str, Any]) -> tuple[Any, bool]:
        return LiveFunction(name, self._shell.user_ns[name]).watched_call(args, keywords)

    def _figures(self, name: str, args: tuple[Any, ...], keywords: dict[str, Any]) -> bytes:
        return pickled_figures(partial(self._shell.user_ns[name], *args, **keywords))

    def _draw(self, name: str, args: tuple[Any, ...]) -> Any:
        return LiveFunction(name, self._shell.user_ns[name]).draw(*args).to_plain()

    def _picture(self, name: str, args: tuple[Any, ...]) -> bytes:
        return picture(self._shell.user_ns[name], args)
