"""Gives stock otter the same steps, points and hidden inputs as our own grader."""

from functools import cache
from pathlib import Path
from typing import Any

from otter.test_files import TestCase, test_case

from jointlab_grader.marking.loading import hidden_cases
from jointlab_grader.model.config import FILE_NAME, load_config
from jointlab_grader.model.course import COURSE_FOLDER, PACKAGE, Course


def otter_file(homework: str, question: str) -> str:
    """The text of the zip's `tests/<question>.py`."""
    return (
        f'"""The test itself is in files/{COURSE_FOLDER}/autograder."""\n\n'
        f"from {__name__} import otter_globals\n\n"
        f"globals().update(otter_globals({homework!a}, {question!a}))\n"
    )


def otter_globals(homework: str, question: str) -> dict[str, Any]:
    course = _course(PACKAGE.with_name(COURSE_FOLDER))
    seed = load_config(course.root / FILE_NAME).seed
    cases = hidden_cases(course.homework(homework), question)
    notebook = _SeededNotebook(seed)
    tests = {f"test_{number}": notebook.test(case) for number, case in enumerate(cases)}
    return {"OK_FORMAT": False, "name": question, **tests}


@cache
def _course(root: Path) -> Course:
    return Course(root)


class _SeededNotebook:
    """Otter's namespace, with the seed that our grader's own would bring."""

    def __init__(self, seed: int | None) -> None:
        self.seed = seed
        self._names: dict[str, Any] = {}

    def get(self, name: str) -> Any:
        return self._names.get(name)

    def test(self, case: TestCase) -> Any:
        def run(env: dict[str, Any]) -> None:
            self._names = env
            case.body.call_func(self)

        return test_case(case.name, case.points, hidden=True)(run)
