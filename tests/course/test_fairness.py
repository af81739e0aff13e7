"""`jointlab verify`: it passes for the real tests, and fails for unfair ones."""

import shutil
from dataclasses import replace

import pytest

from jointlab_grader.authoring.verify import verify
from jointlab_grader.grading.grader import Grader
from jointlab_grader.model.config import find_config, load_config
from jointlab_grader.model.course import PACKAGED, Course


@pytest.fixture(scope="module")
def grader():
    with Grader(load_config(find_config(PACKAGED))) as grader:
        yield grader


@pytest.mark.parametrize("homework", PACKAGED.homeworks, ids=lambda homework: homework.name)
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
    real = PACKAGED.homework("hw4_pca")
    shutil.copytree(real.hidden_tests, tmp_path, dirs_exist_ok=True)
    test = tmp_path / "project.py"
    test.write_text(test.read_text().replace(old, new))
    monkeypatch.setattr(Course, "hidden_tests", lambda course, name: tmp_path)
    rows = verify(grader, replace(real, title=str(tmp_path)), jobs=2, only="project")
    assert any(fault in row.fault for row in rows)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_every_homework_is_fair_for_any_seed(seed):
    with Grader(load_config(find_config(PACKAGED)).model_copy(update={"seed": seed})) as grader:
        rows = [row for homework in PACKAGED.homeworks for row in verify(grader, homework, jobs=2)]
    assert [row for row in rows if row.fault] == []
