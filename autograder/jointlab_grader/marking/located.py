"""Turns an exception in a course's own code into its file, its line and what to do."""

import traceback
from pathlib import Path

from jointlab_grader.model.course import Course
from jointlab_grader.model.errors import AuthorError

_ADVICE: dict[type[BaseException], str] = {
    FileNotFoundError: ' Open a file of `assignments/<hw>/` as `given_file("its name")`.',
    ImportError: (
        " A test can import installed libraries, the modules in `reference/` and "
        "`assignments/<hw>/`, and `<hw>.shared`."
    ),
    NameError: " Import or define this name.",
}


def located(error: BaseException, course: Course, path: Path, line: int | None) -> AuthorError:
    """At the last line of the course that the error passed through, or else at `line` of `path`."""
    text = str(error)
    for frame in traceback.extract_tb(error.__traceback__):
        if _is_in(course, Path(frame.filename)):
            path, line = Path(frame.filename), frame.lineno
    if isinstance(error, SyntaxError) and error.filename:
        path, line, text = Path(error.filename), error.lineno, error.msg
    advice = next((words for kind, words in _ADVICE.items() if isinstance(error, kind)), "")
    summary = text.strip().partition("\n")[0].rstrip(".")
    return AuthorError(path, line, f"{type(error).__name__}: {summary}.{advice}")


def _is_in(course: Course, path: Path) -> bool:
    """In the checkout, the engine lies beside the homeworks' folders."""
    folders = [course.reference]
    for staff in course.root.glob("solutions/*/"):
        folders += [course.hidden_tests(staff.name), course.root / "assignments" / staff.name]
    return any(path.is_relative_to(folder) for folder in folders)
