"""Loads a course's test files as otter's test cases, with their final points."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from otter.test_files import ExceptionTestFile, TestCase, test_case

from jointlab.answers import Namespace
from jointlab.verdict import WrongAnswer
from jointlab_grader.marking.imports import builtins_for
from jointlab_grader.marking.located import located
from jointlab_grader.marking.plain_tests import plain_cases
from jointlab_grader.marking.question import Key
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import AuthorError, GraderFault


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
    return question if isinstance(question, Key) else None


@cache
def run_test_file(homework: Homework, path: Path) -> dict[str, Any]:
    """The file's globals."""
    names = {"__builtins__": builtins_for(homework), "__file__": str(path)}
    try:
        exec(compile(path.read_bytes(), path, "exec"), names)
    except (Exception, SystemExit) as error:
        raise located(error, homework.course, path, None) from error
    return names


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
    if isinstance(question, Key):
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
        points = None if isinstance(question, Key) else names.get("points")
        cases = ExceptionTestFile.resolve_test_file_points(points, cases)
    except (AssertionError, TypeError, ValueError) as error:
        raise AuthorError(
            path, _line_of(path, "points"), f"{error}. Points are plain numbers that add up."
        ) from None
    if not isinstance(question, Key):
        cases = plain_cases(homework, name, cases, names.get("all_or_nothing", False))
    return [_locating_errors(case, homework, path, line) for case in cases]


def _locating_errors(case: TestCase, homework: Homework, path: Path, line: int | None) -> TestCase:
    def test(env: Namespace) -> None:
        try:
            case.body.call_func(env)
        except WrongAnswer, GraderFault:
            raise
        except Exception as error:
            # The grader goes by the error's own type. The command line prints this in its place.
            vars(error)["in_the_course"] = located(error, homework.course, path, line)
            raise

    return replace(case, body=test_case(case.name, case.points, case.hidden)(test))


def _line_of(path: Path, variable: str) -> int | None:
    for number, line in enumerate(path.read_bytes().splitlines(), start=1):
        if line.partition(b"=")[0].strip() == variable.encode():
            return number
    return None
