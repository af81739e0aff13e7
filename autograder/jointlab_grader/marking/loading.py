"""Loads a course's test files."""

import runpy
import sys
from functools import cache
from pathlib import Path
from typing import Any

from otter.test_files import ExceptionTestFile

from jointlab_grader.model.course import Course, Homework

_FOOTER = """
if "question" in globals():
    globals().update(question.as_otter_test())
"""


def otter_source(path: Path) -> str:
    """A test file as otter wants it: with its steps among its globals."""
    return path.read_text(encoding="utf-8") + _FOOTER


def load_test_file(course: Course, path: Path) -> Any:
    """Otter's own loader reads in the locale's encoding, which may not hold a hint's symbols."""
    _make_importable(course)
    return ExceptionTestFile.from_string(otter_source(path), path=str(path))


@cache
def key(homework: Homework, question: str) -> Any:
    """The `question` object of a hidden test file, or None if it is a plain otter test."""
    _make_importable(homework.course)
    return runpy.run_path(str(homework.hidden_tests / f"{question}.py")).get("question")


def _make_importable(course: Course) -> None:
    """Tests import the reference, and what they share as `<homework>.shared`."""
    for folder in map(str, (course.reference, course.root / "autograder")):
        if folder not in sys.path:
            sys.path.append(folder)
