"""The grader's handle on one worker process. Nothing that comes back is trusted."""

import socket
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from jointlab.advice import advice_for
from jointlab.answers import Raised
from jointlab.verdict import WrongAnswer
from jointlab_grader.grading.meter import TICK_SECONDS, Breach, Budget, Meter
from jointlab_grader.grading.workers import Workers
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import GraderFault
from jointlab_grader.worker.wire import BadMessage, Channel

TOO_LARGE = "too-large"

_FORK_SECONDS = 5
_LEAVING_SECONDS = 5
_MAX_TEXT = 400
_SECONDS_PER_STAND_IN_CALL = 0.0005


class Failed(WrongAnswer):
    """The code raised, or was interrupted. `problem` is the error's description."""


class TooLarge(WrongAnswer):
    """The result does not fit in a message. `problem` follows the answer's name."""


class Remote:
    def __init__(
        self, connection: socket.socket, meter: Meter, folder: Path, pid: int, can_fork: bool
    ) -> None:
        connection.settimeout(TICK_SECONDS)
        self._channel = Channel(connection, meter.tick)
        self.meter = meter
        self.folder = folder
        self.pid = pid
        self.can_fork = can_fork
        self.alive = True
        self._hand_back: Callable[[socket.socket], None] | None = None
        # Answers a stand-in's call, and says how many seconds that took.
        self.serve: Callable[[dict[str, Any]], tuple[dict[str, Any], float]] | None = None
        self.statement = 0  # the last top-level statement that the cell began

    @classmethod
    def start(
        cls,
        workers: Workers,
        homework: Homework | None,
        helpers: Mapping[str, bytes],
        budget: Budget,
    ) -> Remote:
        connection, setup = workers.start(homework, helpers)
        try:
            channel = Channel(connection)
            channel.send(setup)
            pid = channel.receive()["pid"]  # no student code has run yet
        except ConnectionError as error:
            connection.close()
            raise GraderFault("a worker could not start") from error
        folder = Path(setup["scratch"])
        worker = cls(connection, Meter(pid, folder, budget), folder, pid, workers.forks)
        worker._hand_back = workers.take_back
        return worker

    def ask(self, seconds: float, **request: Any) -> Any:
        """The reply's value. After a Breach the worker may be dead: see `alive`."""
        self.meter.begin(self.pid, seconds)
        self.statement = 0
        try:
            self._channel.send(request)
            reply = self._receive_reply()
            interrupted = self.meter.end()
        except ConnectionError, BadMessage:
            self.close()
            raise crashed() from None
        except BaseException:  # it is left in the middle of a request
            self.close()
            raise
        match reply:
            case _ if interrupted:
                raise interrupted
            case {"value": value}:
                return value
            case {"too large": _}:
                raise TooLarge(TOO_LARGE, "gave a result that is too large to check.")
            case {"error": str(description)}:
                raise Failed(
                    "raises-an-error", description[:_MAX_TEXT], advice_for(description[:2000])
                )
            case {"verdict": [str(cause), str(problem), str(advice)], "kinds": list(kinds)}:
                problem, advice = problem[:_MAX_TEXT], advice[:_MAX_TEXT]
                if kinds:
                    raise Raised(problem, advice, [kind for kind in kinds if isinstance(kind, str)])
                raise WrongAnswer(cause[:40], problem, advice)
        self.close()
        raise crashed()

    def _receive_reply(self) -> Any:
        while True:
            match self._channel.receive():
                case {"statement": int(number)}:
                    self.statement = number
                case {"stand_in": _} as request if self.serve:
                    reply, seconds = self.serve(request)
                    self.meter.charge(seconds + _SECONDS_PER_STAND_IN_CALL)
                    self._channel.send(reply)
                case reply:
                    return reply

    def fork(self) -> Remote:
        """A copy of the worker as it is now, on which nothing else depends."""
        self.ask(_FORK_SECONDS, do="fork")
        ours, theirs = socket.socketpair()
        copy = Remote(ours, self.meter, self.folder, 0, can_fork=False)
        try:
            with theirs:
                socket.send_fds(self._channel.socket, [b"."], [theirs.fileno()])
            self.meter.begin(self.pid, _FORK_SECONDS)
            match copy._channel.receive():
                case {"pid": int(pid)} if pid not in self.meter.ours and self.meter.is_member(pid):
                    copy.pid = pid
                    self.meter.ours.add(pid)
                    return copy
        except OSError, BadMessage, Breach:
            pass
        ours.close()
        raise crashed()

    def dismiss(self) -> None:
        """Ends it and all that it started, unless its process is wanted for another notebook."""
        if self.alive and self._hand_back:
            with suppress(WrongAnswer):
                self.ask(_LEAVING_SECONDS, do="leave")
                self.alive = False
                self._hand_back(self._channel.socket)
                return
        self.meter.kill_all()
        self.close()

    def close(self) -> None:
        if self.alive:
            self.alive = False
            self.meter.ours.discard(self.pid)
            self.meter.kill_strays()  # of which it is now one
            self._channel.socket.close()


def crashed() -> Breach:
    return Breach(
        "crashed",
        "ended or crashed Python.",
        "Look for a call that exits, a recursion that never ends, or a very large array.",
    )
