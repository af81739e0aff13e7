"""What runs in the container: the usual grader, confined as on Gradescope."""

import json
import logging
import os
import pickle
import sys
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NoReturn

from jointlab_grader.gradescope import PREFIX
from jointlab_grader.gradescope.sealing import sealed
from jointlab_grader.grading.this_machine import ThisMachine
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import COURSE_FOLDER, PACKAGE, Course
from jointlab_grader.model.errors import AuthorError, UsageError
from jointlab_grader.model.work import Work

_log = logging.getLogger(__name__)

_PRIVATE = Path("/autograder")


def serve() -> NoReturn:
    """This thread only reads, so that the end of the input is seen at once."""
    replies = _Replies()
    logging.getLogger("jointlab_grader").addHandler(replies)
    with suppress(EOFError, pickle.UnpicklingError):
        service = _Service(*pickle.load(sys.stdin.buffer))
        while True:
            request = pickle.load(sys.stdin.buffer)
            threading.Thread(target=_answer, args=(service, replies, *request), daemon=True).start()
    os._exit(0)  # nothing needs tidying, since the container goes


class _Service:
    def __init__(self, name: str, config: Config) -> None:
        course = Course(PACKAGE.parent / COURSE_FOLDER)
        os.chdir(course.root)  # so that a mistake in a test is named by its path in the course
        self._machine = ThisMachine(course.homework(name), config, [_PRIVATE], separate_user=True)
        self._kept_open = ExitStack()

    def fingerprint(self) -> str:
        return self._machine.fingerprint()

    def bases(self) -> dict[str, str]:
        return self._machine.bases()

    def jobs(self) -> int:
        return self._machine.jobs()

    def start_grader(self) -> None:
        self._kept_open.enter_context(sealed(_PRIVATE, scratch=Path(PREFIX, "scratch")))
        self._grader = self._kept_open.enter_context(self._machine.grader())

    def grade(self, work: Work, **options: Any) -> dict[str, Any]:
        return self._grader.grade(self._machine.homework, work, **options).model_dump()


class _Replies(logging.Handler):
    """Takes the standard output for itself, since a test may print. It also carries the log."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._output = os.fdopen(os.dup(1), "w")
        os.dup2(2, 1)
        self._writing = threading.Lock()

    def send(self, **message: object) -> None:
        line = json.dumps(message)
        with self._writing:
            print(line, file=self._output, flush=True)

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        error = getattr(error, "in_the_course", error)
        mistake = str(error) if isinstance(error, AuthorError) else ""
        self.send(log=self.format(record), in_the_course=mistake)


def _answer(
    service: _Service, replies: _Replies, number: int, method: str, arguments: dict[str, Any]
) -> None:
    try:
        replies.send(number=number, value=getattr(service, method)(**arguments))
    except UsageError as error:
        replies.send(number=number, failure=str(error))
    except BaseException as error:  # whatever it was, the host must not be left waiting
        _log.exception("The container failed in %s", method)
        replies.send(number=number, failure=f"the container failed with {type(error).__name__}")
