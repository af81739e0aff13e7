import pytest

from jointlab_grader.grading.grader import Grader
from jointlab_grader.model.config import Config
from toy import copy_of_toy_course


@pytest.fixture(scope="module")
def grader():
    with Grader(Config(seed=2027)) as grader:
        yield grader


@pytest.fixture
def root(tmp_path, monkeypatch):
    """A copy of the toy course, which is also the current folder."""
    course = copy_of_toy_course(tmp_path / "course")
    monkeypatch.chdir(course.root)
    return course.root
