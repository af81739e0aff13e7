"""The grader's own promises: pictures, and the worker for platforms without fork."""

import base64

from grading.editing import SOLVED, answering, grade, midway
from jointlab_grader.grading.grader import Grader
from jointlab_grader.model.config import Config


def test_only_a_plot_that_lost_marks_has_a_picture(grader):
    work = answering("plot_scree", "def plot_scree(ratios):\n    plt.plot(np.cumsum(ratios))")
    pictures = {mark.name: mark.picture for mark in grade(grader, work).marks if mark.picture}
    assert list(pictures) == ["plot_scree"]
    assert base64.b64decode(pictures["plot_scree"]).startswith(b"\x89PNG")
    (mark,) = grade(grader, work, only=["plot_scree"]).marks
    assert base64.b64decode(mark.right_picture).startswith(b"\x89PNG")
    assert mark.right_picture != mark.picture
    assert not any(mark.picture for mark in grade(grader, SOLVED).marks)


def test_a_plot_from_another_library_is_named(grader):
    source = "import plotly.express as px\ndef plot_scree(ratios):\n    px.bar(y=ratios).show()"
    (mark,) = grade(grader, answering("plot_scree", source), only=["plot_scree"]).marks
    assert (mark.unjudged, mark.code) == (True, source)
    assert "plotly" in mark.steps[0].problem


def test_the_result_records_the_versions(grader):
    assert {"python", "numpy", "otter-grader"} <= grade(grader, SOLVED).versions.keys()


def test_a_spawned_worker_gives_the_same_result(grader):
    wrong = "def components_needed(r, f):\n    return int(np.sum(np.cumsum(r) < f))"
    work = answering("components_needed", wrong, midway("1 / 0"))
    with Grader(Config(seed=1), confined=False, forks=False) as spawning:
        assert grade(spawning, work) == grade(grader, work)
