"""Our faults and blind spots leave a question open, and are never the student's zero."""

import os
import shutil
import subprocess
import sys

import pytest

from grading.editing import PCA, answering, grade, losses, solved
from jointlab_grader.gradescope.results_json import to_gradescope
from jointlab_grader.marking import functions
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import Course
from jointlab_grader.model.results import Status
from jointlab_grader.model.scorecard import scorecard
from toy import LINES, copy_of_toy_course, toy_homework


def assert_only_open(grader, homework, name):
    result = grader.grade(homework, solved(homework))
    card = scorecard(result, homework, Config(), {})
    assert result.status is Status.FAULT and name in result.message
    assert [mark.name for mark in result.marks if not mark.is_right] == [name]
    assert (card.open_questions, card.total) == ([name], None)
    assert "hidden value" not in result.model_dump_json()


@pytest.mark.parametrize(
    ("name", "bug"),
    [
        ("slope", "question.case('buggy', 1, lambda rng: {}['hidden value'])"),
        ("double_rise", "@test_case(points=0)\ndef test_buggy(double_rise):\n    len(None)"),
    ],
    ids=["a step", "a plain test that fails the solution too"],
)
def test_an_exception_in_a_test_is_a_fault(grader, tmp_path, name, bug):
    copy_of_toy_course(tmp_path)
    with (tmp_path / "autograder" / LINES / f"{name}.py").open("a") as test:
        test.write(f"\n{bug}\n")
    assert_only_open(grader, Course(tmp_path).homework(LINES), name)


def test_a_failed_assertion_in_the_engine_is_a_fault(grader, monkeypatch):
    engine = {"__name__": functions.__name__, "real": functions.Function._run}
    source = "def run(self, *args):\n    assert self.name != 'slope', 'hidden value'\n"
    exec(f"{source}    return real(self, *args)", engine)
    monkeypatch.setattr(functions.Function, "_run", engine["run"])
    assert_only_open(grader, toy_homework(), "slope")


def test_an_exception_in_the_figure_reader_is_a_fault(grader):
    source = """
        def plot_scree(ratios):
            import jointlab.figures.reader.figure as reader
            reader._read_panel = None
            plt.plot(ratios)
    """
    result = grader.grade(PCA, answering("plot_scree", source), only=["plot_scree", "why_scale"])
    assert (result.status, losses(result)) == (Status.FAULT, {"plot_scree": "grader-fault"})


ON_A_FULL_DISK = """
from grading.editing import *
from jointlab_grader.grading.grader import Grader
from jointlab_grader.model.config import Config
work = answering("scaled_digits", '''
    from sklearn.preprocessing import scale
    np.save("scaled", scale(pixels))
    scaled_digits = np.load("scaled.npy")
''', answering("why_scale", "why_scale = 'BC'"))
with Grader(Config()) as grader:
    result = grader.grade(PCA, work, only=["scaled_digits", "why_scale", "nearest_pair"])
assert result.status is Status.FAULT and "disk was full" in result.message, result
marks = [(mark.faulted, mark.is_right) for mark in result.marks]
assert marks == [(True, False), (False, False), (False, True)], marks
"""


@pytest.mark.skipif(
    not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "true"]).returncode != 0,
    reason="needs a mount namespace, for a disk of its own",
)
def test_a_full_disk_is_a_fault(tmp_path):
    small_disk = 'mount -t tmpfs -o size=200k none "$TMPDIR" && exec "$@"'
    subprocess.run(
        ["unshare", "-rm", "sh", "-c", small_disk, "sh", sys.executable, "-c", ON_A_FULL_DISK],
        env={**os.environ, "TMPDIR": str(tmp_path), "PYTHONPATH": os.pathsep.join(sys.path)},
        check=True,
        timeout=300,
    )


@pytest.mark.parametrize(
    ("question", "source"),
    [
        ("project", "import absent_library as lib\ndef project(X, k):\n    return lib.pca(X, k)"),
        ("project", "def project(X, k):\n    import absent_library"),
        ("project", "from absent_library import jit\n@jit\ndef project(X, k):\n    return X"),
        ("project", "from absent_library import *\ndef project(X, k):\n    return pca(X, k)"),
        ("scaled_digits", "from absent_library import scale\nscaled_digits = scale(pixels)"),
    ],
)
def test_an_answer_that_needs_a_library_that_we_lack_goes_to_staff(grader, question, source):
    result = grade(grader, answering(question, source), only=None)
    assert losses(result) == {question: "cannot-judge"}
    assert scorecard(result, PCA, Config(), {}).open_questions == [question]
    entries = to_gradescope(result, PCA, Config())["tests"]
    (note,) = [entry for entry in entries if entry["name"] == f"Staff must mark {question}"]
    assert source in note["output"]


@pytest.mark.parametrize(
    "source",
    [
        "import absent_library\ndef project(X, k):\n    return X[:, k + 99]",
        "def project(X, k):\n    import scipy.linalgebra",
    ],
)
def test_a_mistake_beside_such_a_library_is_still_a_mistake(grader, source):
    assert losses(grade(grader, answering("project", source))) == {"project": "raises-an-error"}
