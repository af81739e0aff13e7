"""Makes otter's own exception-style tests give verdicts, as our kinds of question do."""

import importlib
import inspect
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from otter.test_files import TestCase, test_case

from jointlab.answers import Namespace, is_blank
from jointlab.compare import WRONG_VALUES
from jointlab.definitions import definitions
from jointlab.verdict import WrongAnswer, not_answered
from jointlab_grader.model.course import Homework

# What an answer of the wrong form makes a test raise. Anything else is the test's own bug.
_FAILURES = (AssertionError, ArithmeticError, AttributeError, LookupError, TypeError, ValueError)
_IMPORT = re.compile(r"^import ([\w.]+)(?: as (\w+))? *(?:#.*)?$", re.MULTILINE)


def plain_cases(
    homework: Homework, name: str, cases: list[TestCase], all_or_nothing: bool
) -> list[TestCase]:
    tests = [_giving_verdicts(homework, name, case) for case in cases]
    if all_or_nothing:
        total = sum(case.points for case in cases)

        def all_of_them(env: Namespace) -> None:
            for test in tests:
                test(env)

        body = test_case()(all_of_them)
        return [replace(cases[0], name="every test passes", points=total, body=body)]
    return [
        replace(case, name=case.name or f"{name} - {number}", body=test_case()(test))
        for number, (case, test) in enumerate(zip(cases, tests, strict=True), start=1)
    ]


def _giving_verdicts(homework: Homework, name: str, case: TestCase) -> Callable[[Namespace], None]:
    function = case.body.test_func
    parameters = list(inspect.signature(function).parameters)

    def test(env: Namespace) -> None:
        notebook = _Notebook(env, homework)
        if _asks_for(homework, name) and is_blank(env.get(name)):
            raise not_answered(name)
        try:
            function(**{each: notebook if each == "env" else notebook[each] for each in parameters})
        except WrongAnswer:
            raise
        except _FAILURES as error:  # its text may hold the expected value
            problem = case.failure_message or "The answer is not right."
            raise WrongAnswer(WRONG_VALUES, problem) from error

    return test


def _asks_for(homework: Homework, name: str) -> bool:
    """Under a plain test, the answers' names need not be the question's."""
    code = (cell.source for cell in homework.blank_cells if cell.kind == "code")
    return any(definitions(source, name) for source in code)


class _Notebook:
    """The notebook's names. Only data crosses from it, so a library is the grader's own copy."""

    def __init__(self, env: Namespace, homework: Homework) -> None:
        self._env = env
        self._homework = homework

    def __getitem__(self, name: str) -> Any:
        for cell in self._homework.blank_cells:
            for module, alias in _IMPORT.findall(cell.source):
                if name == (alias or module) and f"{module}.py" not in self._homework.given_files:
                    return importlib.import_module(module)
        value = self._env.get(name)
        if isinstance(value, WrongAnswer):  # the grader could not fetch it, and says why
            raise value
        if is_blank(value):
            raise not_answered(name)
        return value

    def __contains__(self, name: str) -> bool:
        return self._env.get(name) is not None

    def get(self, name: str, default: Any = None) -> Any:
        if name not in self:
            return default
        return self[name]
