"""Loads a course's test files as otter's test cases, with their final points."""

import traceback
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from otter.test_files import ExceptionTestFile, TestCase, test_case

from jointlab_grader.marking.imports import builtins_for
from jointlab_grader.marking.plain_tests import plain_cases
from jointlab_grader.marking.question import Question
from jointlab_grader.model.course import Course, Homework
from jointlab_grader.model.errors import AuthorError

_ADVICE: dict[type[BaseException], str] = {
    FileNotFoundError: ' Open a file of `assignments/<hw>/` as `given_file("its name")`.',
    ImportError: (
        " A test can import installed libraries, the modules in `reference/` and "
        "`assignments/<hw>/`, and `<hw>.shared`."
    ),
    NameError: " Import or define this name in the test file.",
}


@cache
def hidden_cases(homework: Homework, name: str) -> list[TestCase]:
    """The steps of a question, scaled to the points that settings.toml gives it."""
    cases = written_cases(homework, name)
    if name not in homework.settings.points:
        return cases
    scale = homework.settings.points[name] / sum(case.points for case in cases)
    return [replace(case, points=case.points * scale) for case in cases]


def written_cases(homework: Homework, name: str) -> list[TestCase]:
    """The steps of a question, with the points that its hidden test gives them."""
    path = homework.hidden_tests / f"{name}.py"
    cases = _cases(homework, path)
    points = [case.points for case in cases]
    if sum(points) <= 0 or min(points) < 0:
        raise AuthorError(
            path, None, "the question needs steps whose points are above 0. Add a `case`."
        )
    return cases


@cache
def public_cases(homework: Homework, name: str) -> list[TestCase]:
    return _cases(homework, homework.public_tests / f"{name}.py")


def key(homework: Homework, name: str) -> Any:
    """The `question` object of a hidden test file, or None if it is a plain otter test."""
    question = run_test_file(homework, homework.hidden_tests / f"{name}.py").get("question")
    return question if isinstance(question, Question) else None


@cache
def run_test_file(homework: Homework, path: Path) -> dict[str, Any]:
    """The file's globals."""
    names = {"__builtins__": builtins_for(homework), "__file__": str(path)}
    try:
        exec(compile(path.read_bytes(), path, "exec"), names)
    except (Exception, SystemExit) as error:
        raise located(error, homework.course, path) from error
    return names


def located(error: BaseException, course: Course, path: Path) -> AuthorError:
    """An exception, at the last line of the course's own code that it passed through."""
    line, text = None, str(error)
    for frame in traceback.extract_tb(error.__traceback__):
        if _is_in(course, Path(frame.filename)):
            path, line = Path(frame.filename), frame.lineno
    if isinstance(error, SyntaxError) and error.filename:
        path, line, text = Path(error.filename), error.lineno, error.msg
    advice = next((words for kind, words in _ADVICE.items() if isinstance(error, kind)), "")
    return AuthorError(path, line, f"{type(error).__name__}: {text.rstrip('.')}.{advice}")


def _is_in(course: Course, path: Path) -> bool:
    folders = [course.reference]
    for name in {*course.masters, *(homework.name for homework in course.homeworks)}:
        folders += [course.hidden_tests(name), course.root / "assignments" / name]
    return any(path.is_relative_to(folder) for folder in folders)


def _cases(homework: Homework, path: Path) -> list[TestCase]:
    names = run_test_file(homework, path)
    question = names.get("question")
    if names.get("OK_FORMAT") or isinstance(names.get("test"), dict):
        raise AuthorError(
            path,
            _line_of(path, "test"),
            "this is otter's doctest format (OK_FORMAT = True), which jointlab does not run. "
            "Write each doctest as a function under `@test_case`, with `assert`.",
        )
    if isinstance(question, Question):
        name, line = question.name, _line_of(path, "question")
        # An older file has put the steps among its globals, where it may have added its own.
        names = {**question.as_otter_test(), **names}
    else:
        name, line = names.get("name", path.stem), _line_of(path, "name")
    if name != path.stem:
        raise AuthorError(
            path, line, f"the question is called {name!r}. Give it its file's name, {path.stem!r}."
        )
    tests = [value for value in names.values() if isinstance(value, test_case)]
    if not tests:
        raise AuthorError(
            path,
            line,
            "this file tests nothing. Set `question` to a kind of question and give it a `case`, "
            "or write functions under otter's `@test_case`.",
        )
    cases = [test.to_dataclass() for test in tests]
    try:
        points = None if isinstance(question, Question) else names.get("points")
        cases = ExceptionTestFile.resolve_test_file_points(points, cases)
    except (AssertionError, TypeError, ValueError) as error:
        raise AuthorError(
            path, _line_of(path, "points"), f"{error}. Points are plain numbers that add up."
        ) from None
    if isinstance(question, Question):
        return list(cases)
    return plain_cases(homework, name, cases, all_or_nothing=names.get("all_or_nothing", False))


def _line_of(path: Path, variable: str) -> int | None:
    for number, line in enumerate(path.read_bytes().splitlines(), start=1):
        if line.partition(b"=")[0].strip() == variable.encode():
            return number
    return None
