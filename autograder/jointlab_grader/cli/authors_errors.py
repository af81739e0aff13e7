"""Reports a bug in a course's tests once, as one line, in place of a traceback per notebook."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from jointlab_grader.model.errors import AuthorError


class _Collector(logging.StreamHandler):  # type: ignore[type-arg]
    def __init__(self) -> None:
        super().__init__(sys.stderr)
        self.setLevel(logging.WARNING)
        self.found: dict[str, None] = {}

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        error = getattr(error, "in_the_course", error)
        if isinstance(error, AuthorError):
            self.found[str(error)] = None
        else:
            super().emit(record)


@contextmanager
def reporting_authors_errors() -> Iterator[None]:
    """They are printed last, where they are seen."""
    collector, log = _Collector(), logging.getLogger("jointlab_grader")
    log.addHandler(collector)
    try:
        yield
    finally:
        log.removeHandler(collector)
        sys.stdout.flush()
        for line in collector.found:
            print(f"jointlab: {line}", file=sys.stderr)
