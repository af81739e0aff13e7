"""The grader's own promises: faults, pictures, and the worker for platforms without fork."""

import base64
import shutil
from dataclasses import replace

from grading.editing import PCA, SOLVED, answering, grade, losses, midway
from jointlab_grader.grading.grader import Grader
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import Course
from jointlab_grader.model.results import Status


def test_a_bug_in_a_hidden_test_is_a_fault_and_not_a_zero(grader, tmp_path, monkeypatch):
    shutil.copytree(PCA.hidden_tests, tmp_path, dirs_exist_ok=True)
    with (tmp_path / "project.py").open("a") as test:
        test.write("question.case('buggy', 1, lambda rng: {}['hidden value'])\n")
    monkeypatch.setattr(Course, "hidden_tests", lambda course, name: tmp_path)
    result = grader.grade(replace(PCA, title="buggy"), SOLVED, only=["why_scale", "project"])
    assert (result.status, result.marks) == (Status.FAULT, ())
    assert "hidden value" not in result.message


def test_only_a_plot_that_lost_marks_has_a_picture(grader):
    work = answering("plot_scree", "def plot_scree(ratios):\n    plt.plot(np.cumsum(ratios))")
    pictures = {mark.name: mark.picture for mark in grade(grader, work).marks if mark.picture}
    assert list(pictures) == ["plot_scree"]
    assert base64.b64decode(pictures["plot_scree"]).startswith(b"\x89PNG")
    assert not any(mark.picture for mark in grade(grader, SOLVED).marks)


def test_a_plot_from_another_library_is_named(grader):
    source = "import plotly.express as px\ndef plot_scree(ratios):\n    px.bar(y=ratios).show()"
    assert losses(grade(grader, answering("plot_scree", source))) == {"plot_scree": "other-library"}


def test_the_result_records_the_versions(grader):
    assert {"python", "numpy", "otter-grader"} <= grade(grader, SOLVED).versions.keys()


def test_a_spawned_worker_gives_the_same_result(grader):
    wrong = "def components_needed(r, f):\n    return int(np.sum(np.cumsum(r) < f))"
    work = answering("components_needed", wrong, midway("1 / 0"))
    with Grader(Config(seed=1), confined=False, forks=False) as spawning:
        assert grade(spawning, work) == grade(grader, work)
