"""`jointlab verify`: it passes for the real tests, and fails for unfair ones."""

import shutil

import pytest

from jointlab_grader import course
from jointlab_grader.config import find_config, load_config
from jointlab_grader.grading.grader import Grader
from jointlab_grader.verify import verify


@pytest.fixture(scope="module")
def grader():
    with Grader(load_config(find_config())) as grader:
        yield grader


@pytest.mark.parametrize("homework", course.homeworks(), ids=lambda homework: homework.name)
def test_every_homework_is_fair(grader, homework):
    rows = verify(grader, homework, jobs=2)
    assert {row.question for row in rows} == {question.name for question in homework.automatic}
    assert [row for row in rows if row.fault] == []


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (', signs="columns"', "", "lost marks"),
        ("relative=1e-3", "relative=1e3", "lost no marks"),
        ('"left-rising"', '"renamed"', "has no sample"),
        ('"left-rising"', '"renamed"', "got another hint"),
    ],
)
def test_an_unfair_test_is_found(grader, tmp_path, monkeypatch, old, new, fault):
    real = course.homework("hw4_pca")
    shutil.copytree(real.hidden_tests, tmp_path, dirs_exist_ok=True)
    test = tmp_path / "project.py"
    test.write_text(test.read_text().replace(old, new))
    monkeypatch.setattr(course, "hidden_tests_folder", lambda name: tmp_path)
    rows = verify(grader, real, jobs=2, only="project")
    assert any(fault in row.fault for row in rows)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_every_homework_is_fair_for_any_seed(seed):
    with Grader(load_config(find_config()).model_copy(update={"seed": seed})) as grader:
        rows = [row for homework in course.homeworks() for row in verify(grader, homework, jobs=2)]
    assert [row for row in rows if row.fault] == []
