"""A stored result knows everything that it rests on."""

import shutil
from pathlib import Path

import pytest

import jointlab
from grading.editing import KDE
from jointlab_grader.grading import confinement
from jointlab_grader.grading.fingerprint import grading_fingerprint
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import Course
from toy import LINES, copy_of_toy_course, edit, toy_homework

CHANGES = {
    "the homework's data": f"assignments/{LINES}/points.csv",
    "its module": f"assignments/{LINES}/units.py",
    "a hidden test": f"autograder/{LINES}/slope.py",
    "a hidden test's data": f"autograder/{LINES}/more.csv",
    "the reference's data": "reference/table.csv",
}


@pytest.mark.parametrize("file", CHANGES.values(), ids=CHANGES)
def test_a_changed_file_changes_it(tmp_path, file):
    before = grading_fingerprint(copy_of_toy_course(tmp_path).homework(LINES), Config())
    assert before == grading_fingerprint(toy_homework(), Config())
    (tmp_path / file).parent.mkdir(exist_ok=True)
    with (tmp_path / file).open("a") as changed:
        changed.write("\n")
    assert grading_fingerprint(Course(tmp_path).homework(LINES), Config()) != before


def test_so_does_a_changed_solution(tmp_path):
    edit(copy_of_toy_course(tmp_path).homework(LINES).solved_notebook, "return ", "return 1 * ")
    changed = Course(tmp_path).homework(LINES)
    assert grading_fingerprint(changed, Config()) != grading_fingerprint(toy_homework(), Config())


def test_so_do_confinement_a_new_library_and_the_packaged_data(tmp_path, monkeypatch):
    def now(**options):
        return grading_fingerprint(KDE, Config(), **options)

    seen = [now(), now(confined=False)]
    helper = shutil.copytree(Path(jointlab.__file__).parent, tmp_path / "jointlab")
    monkeypatch.setattr(jointlab, "__file__", str(helper / "__init__.py"))
    assert now() == seen[0]
    next(helper.rglob("abalone.csv")).write_text("length,weight\n1,2\n")
    seen.append(now())
    (tmp_path / "numba-1.0.dist-info").mkdir()
    folders = [*confinement.package_folders(), tmp_path]
    monkeypatch.setattr(confinement, "package_folders", lambda: folders)
    assert len({*seen, now()}) == 4
