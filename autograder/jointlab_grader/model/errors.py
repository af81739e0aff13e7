"""The errors that the command line turns into a message."""

from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path


class UsageError(Exception):
    """Something that the user can mend. It is printed as one line, without a traceback."""


class AuthorError(UsageError):
    """A mistake in one of a course's files. `problem` also says what to do."""

    def __init__(self, path: Path, line: int | None, problem: str) -> None:
        if path.is_relative_to(Path.cwd()):
            path = path.relative_to(Path.cwd())
        place = f"{path}, line {line}" if line else str(path)
        super().__init__(f"{place}: {problem}")


class GraderFault(Exception):
    """The grader could not do its work. This is never the student's zero."""


def did_you_mean(word: str, known: Collection[str]) -> str:
    if close := get_close_matches(word.lower(), list(known), n=1):
        return f"Did you mean {close[0]!r}?"
    return f"Choose from {', '.join(known)}."
