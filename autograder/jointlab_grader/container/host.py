"""The host's handle on a container. Requests go in as pickles, but only JSON comes out."""

import itertools
import json
import logging
import pickle
import subprocess
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, Self, cast

from jointlab_grader.gradescope import PREFIX
from jointlab_grader.gradescope.bundle import course_files, engine_files
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import COURSE_FOLDER, Homework
from jointlab_grader.model.errors import AuthorError, GraderFault, UsageError
from jointlab_grader.model.files import Files, below, tree
from jointlab_grader.model.results import Result, Status
from jointlab_grader.model.work import Work

_log = logging.getLogger(__name__)

# To give each worker a user and a folder of its own, and then to measure it and end it.
_CAPABILITIES = ("CHOWN", "DAC_OVERRIDE", "FOWNER", "SETGID", "SETUID", "KILL")
_OPTIONS = (
    "--interactive",
    "--rm",
    "--pull=never",
    "--network=none",
    "--log-driver=none",  # a log would keep a copy of every result
    "--security-opt=no-new-privileges",
    "--cap-drop=ALL",
    *(f"--cap-add={name}" for name in _CAPABILITIES),
    "--env=OPENBLAS_NUM_THREADS=1",
    f"--env=XDG_CACHE_HOME={PREFIX}/cache",
)
_START = (f"{PREFIX}/bin/python", "-X", "utf8", "/autograder/source/start.py")
_CLOSING_SECONDS = 30


class Container:
    """Stands in for `ThisMachine` and its `Grader`, for one homework, from any number of threads.

    It ends when its input does, and so with this process, however that ends.
    """

    def __init__(self, program: str, image: str, homework: Homework, config: Config) -> None:
        files = _files(homework)
        self._homework = homework
        self._numbers = itertools.count()
        self._waiting: dict[int, Future[Any]] = {}
        self._writing = threading.Lock()
        self._ended = False
        self._process = subprocess.Popen(
            [program, "run", *_OPTIONS, image, *_START],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Ctrl-C is for us, who then close this. Each system ignores the other's argument.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._input = cast(IO[bytes], self._process.stdin)
        self._reader = threading.Thread(target=self._read_replies, daemon=True)
        self._reader.start()
        self._send(files)
        self._send((homework.name, config))

    def fingerprint(self) -> str:
        return str(self._ask_before_grading("fingerprint"))

    def bases(self) -> dict[str, str]:
        return dict(self._ask_before_grading("bases"))

    def jobs(self) -> int:
        return int(self._ask_before_grading("jobs"))

    @contextmanager
    def grader(self) -> Iterator[Self]:
        try:
            self._ask_before_grading("start_grader")
            yield self
        finally:
            self.close()

    def grade(self, homework: Homework, work: Work, **options: Any) -> Result:
        """As `Grader.grade`, with those of its options that are data."""
        assert homework == self._homework, "the container holds no other"
        try:
            return Result.model_validate(self._ask("grade", work=work, **options))
        except GraderFault as error:
            message = f"The grader failed: {error}."
            return Result(status=Status.FAULT, file=work.file, message=message)

    def close(self) -> None:
        with self._writing, suppress(OSError):
            self._input.close()
        try:
            self._process.wait(_CLOSING_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._reader.join(_CLOSING_SECONDS)

    def _ask_before_grading(self, method: str) -> Any:
        try:
            return self._ask(method)
        except GraderFault as error:
            raise UsageError(f"no notebook was graded: {error}") from error

    def _ask(self, method: str, **arguments: Any) -> Any:
        number = next(self._numbers)
        reply = self._waiting[number] = Future()
        if self._ended:
            raise _ended_early()
        self._send((number, method, arguments))
        return reply.result()

    def _send(self, message: object) -> None:
        data = pickle.dumps(message, protocol=5)  # the host's Python may be newer than the image's
        # If the container has gone, `_read_replies` tells all who wait.
        with self._writing, suppress(OSError, ValueError):
            self._input.write(data)
            self._input.flush()

    def _read_replies(self) -> None:
        try:
            with cast(IO[bytes], self._process.stdout) as replies:
                for line in replies:
                    with suppress(ValueError):  # it was cut off, or is the program's own remark
                        self._take(json.loads(line))
        finally:
            self._ended = True
            for reply in list(self._waiting.values()):
                reply.set_exception(_ended_early())

    def _take(self, message: object) -> None:
        match message:
            case {"number": int(number), "value": value}:
                self._waiting.pop(number).set_result(value)
            case {"number": int(number), "failure": str(text)}:
                self._waiting.pop(number).set_exception(GraderFault(text))
            case {"log": str(text), "in_the_course": str(mistake)}:
                place, _, problem = mistake.partition(": ")
                error = AuthorError(Path(place), None, problem) if mistake else None
                _log.error("%s", text, exc_info=error)


def _files(homework: Homework) -> Files:
    return {
        **engine_files(),
        **tree(Path(__file__).parent, "jointlab_grader/container"),
        **below(COURSE_FOLDER, course_files(homework)),
    }


def _ended_early() -> GraderFault:
    return GraderFault("the container has stopped; see that Docker or Podman still runs")
