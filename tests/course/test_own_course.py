"""A course of one's own: `init`, `new`, `--course`, and a homework's own files."""

import json
import re
import sys
from importlib.metadata import version

import pytest

from course.using import built_with, contents, earned, refusal, solved
from jointlab_grader.authoring.verify import verify
from jointlab_grader.cli import main
from jointlab_grader.grading import confinement
from jointlab_grader.grading.grader import Grader
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import PACKAGED, Course
from toy import LINES, copy_of_toy_course, edit, toy_homework

MASTER = f"solutions/{LINES}/master.md"


def unfair(grader, homework):
    return [row for row in verify(grader, homework, jobs=1) if row.fault]


def test_init_copies_the_five_ready_built_and_overwrites_nothing(tmp_path, capsys):
    assert main(["init", str(tmp_path)]) == 0
    assert Course(tmp_path).masters == PACKAGED.masters
    assert main(["--course", str(tmp_path), "build", "hw2", "--check"]) == 0
    assert not list(tmp_path.glob("*/jointlab_grader"))
    (tmp_path / "otter_config.json").write_text("mine")
    assert "already exists" in refusal(capsys, f"init {tmp_path}")
    assert (tmp_path / "otter_config.json").read_text() == "mine"


@pytest.mark.parametrize("name", ["numpy", "class", "Größe_1", "jointlab_grader", "tests"])
def test_any_identifier_names_a_homework_that_verifies(root, grader, name):
    assert main(["new", name]) == 0
    assert unfair(grader, Course(root).homework(name)) == []


def test_the_manuals_questions_join_a_new_homework(root, grader):
    manual = (PACKAGED.root / "docs/authoring.md").read_text(encoding="utf-8")
    function, samples, written = re.findall(r"(?s)````markdown\n(.*?)````", manual)
    hidden, plain = re.findall(r"(?s)```python\n((?:import numpy|from otter).*?)```", manual)
    assert main(["new", "trees"]) == 0
    with (root / "solutions/trees/master.md").open("a") as master:
        master.write(f"\n{function}\n{written}")
    (root / "autograder/trees/spread.py").write_text(hidden)
    (root / "autograder/trees/spread.md").write_text(samples)
    assert main(["build", "trees", "--check"]) == 1
    assert main(["build", "trees"]) == 0
    assert unfair(grader, Course(root).homework("trees")) == []

    (root / "autograder/trees/tallest_tree.py").write_text(plain)
    homework = Course(root).homework("trees")
    assert [question.points for question in homework.written] == [3, 4]
    assert sum(earned(grader, homework, solved(homework)).values()) == 9


def test_a_name_matches_whole_or_up_to_its_underscore(root, capsys):
    assert main(["build", "toy1"]) == 0
    assert "toy10" not in capsys.readouterr().out
    assert Course(root).homework("TOY10").name == "toy10"
    assert "unknown homework 'toy'" in refusal(capsys, "build toy")
    assert main(["new", "toy1_planes"]) == 0
    assert "ambiguous homework 'toy1'" in refusal(capsys, "verify toy1")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("new my-homework", "letters, digits and underscores"),
        ("new Toy10", "already exists"),
        ("verify --course solutions", "is not a course"),
        ("verify hw2_kde", "choose from toy10, toy1_lines"),
    ],
)
def test_a_wrong_name_is_refused(root, capsys, command, words):
    assert words in refusal(capsys, command)


def test_a_folder_inside_a_course_is_in_that_course(root, monkeypatch, capsys):
    monkeypatch.chdir(root / "solutions" / LINES)
    assert main(["build", "--list"]) == 0
    assert re.search(r"2 +intercept +2 +The intercept", capsys.readouterr().out)
    monkeypatch.chdir(root.parent)
    assert "jointlab init" in refusal(capsys, "new lab")


def test_the_courses_config_is_used_from_anywhere(root, monkeypatch, capsys):
    (root / "otter_config.json").write_text('{"sead": 1}')
    (root.parent / "otter_config.json").write_text("{}")
    monkeypatch.chdir(root.parent)
    assert "'sead'" in refusal(capsys, "verify --course course")


def test_two_courses_share_no_module(tmp_path, grader):
    other = copy_of_toy_course(tmp_path)
    edit(tmp_path / "reference/lines.py", "1)[1]", "1)[1] + 1")
    edit(tmp_path / f"autograder/{LINES}/shared/inputs.py", "size=50", "size=60")
    edit(tmp_path / f"autograder/{LINES}/shared/inputs.py", "size=50", "size=60")
    notebook = solved(
        toy_homework(), slope="slope = lambda x, y: np.polyfit(x, y, 1)[0] * (len(x) < 55)"
    )
    for homework, expected in ((toy_homework(), (4, 2)), (other.homework(LINES), (1, 0))) * 2:
        found = earned(grader, homework, notebook)
        assert (found["slope"], found["intercept"]) == expected
    assert not {"lines", LINES, "units"} & sys.modules.keys()


def test_a_courses_own_reference_wins_over_an_importable_one(tmp_path, grader):
    import jointlab_reference  # noqa: F401

    homework = copy_of_toy_course(tmp_path).homework(LINES)
    (tmp_path / "reference/jointlab_reference").mkdir()
    (tmp_path / "reference/lines.py").rename(tmp_path / "reference/jointlab_reference/pca.py")
    for test in ("slope", "intercept", "rise"):
        edit(homework.hidden_tests / f"{test}.py", "from lines", "from jointlab_reference.pca")
    assert sum(earned(grader, homework, solved(homework)).values()) == 12


def test_a_homework_named_like_a_module_can_share_code(root, grader):
    assert main(["new", "random"]) == 0
    (root / "autograder/random/shared").mkdir()
    (root / "autograder/random/shared/sizes.py").write_text(
        "import random\nN = random.randint(7, 7)"
    )
    test = root / "autograder/random/mean_height.py"
    edit(test, "import numpy as np", "import numpy as np\nfrom random.shared.sizes import N")
    edit(test, "size=5", "size=N")
    homework = Course(root).homework("random")
    sevens = "def mean_height(heights):\n    return heights.mean() * (len(heights) == 7)"
    assert earned(grader, homework, solved(homework, mean_height=sevens))["mean_height"] == 2


def test_the_courses_data_is_used_though_a_student_changed_theirs(root, tmp_path):
    folder = tmp_path / "class/amy"
    folder.mkdir(parents=True)
    (folder / f"{LINES}.ipynb").write_text(json.dumps(solved(toy_homework())))
    (folder / "points.csv").write_text("x,y\n0,0\n1,1\n")
    assert main(["grade", LINES, str(folder.parent), "--out", "out", "--jobs", "1"]) == 0
    assert json.loads((root / "out/results/amy.json").read_bytes())["score"] == 12


def test_a_course_among_the_libraries_is_still_closed_to_student_code(tmp_path, monkeypatch):
    libraries = [*confinement.package_folders(), tmp_path]
    monkeypatch.setattr(confinement, "package_folders", lambda: libraries)
    homework = copy_of_toy_course(tmp_path / "course").homework(LINES)
    can_read = {
        homework.blank_notebook: True,
        homework.master: False,
        homework.hidden_tests / "rise.py": False,
        homework.course.reference / "lines.py": False,
    }
    with Grader(Config()) as grader:
        for path, expected in can_read.items():
            reading = f"double_rise = 5 * bool(open({str(path)!r}).read())"
            found = earned(grader, homework, solved(homework, double_rise=reading))
            assert bool(found["double_rise"]) == expected, path


def test_an_extra_library_must_be_listed_and_then_reaches_both_zips(root, capsys, monkeypatch):
    site = root.parent / "site"
    (site / "tiny_lib-1.5.dist-info").mkdir(parents=True)
    (site / "tiny_lib-1.5.dist-info/METADATA").write_text("Name: tiny-lib\nVersion: 1.5\n")
    (site / "tiny_lib-1.5.dist-info/top_level.txt").write_text("tiny\n")
    edit(root / MASTER, "    print(slope(x, y))", "    later()")
    edit(root / MASTER, "import doubled\n", "import doubled\n\ndef later():\n    import tiny\n")
    built_with(root, 'libraries = ["tiny-lib"]')
    assert "pip install tiny-lib" in refusal(capsys, f"grade {LINES} . --out out")

    monkeypatch.syspath_prepend(site)
    built_with(root, "")
    assert 'libraries = ["tiny-lib"]' in refusal(capsys, f"release {LINES} --out zips")
    built_with(root, 'libraries = ["tiny-lib"]')
    assert main(["release", LINES, "--out", "zips"]) == 0
    student = contents(root / f"zips/{LINES}-student.zip")
    grading = contents(root / f"zips/{LINES}-autograder.zip")
    for text in (student[f"{LINES}/requirements.txt"], grading["requirements.txt"]):
        assert f"tiny-lib=={version('tiny-lib')}" in text.decode().splitlines()
    assert {f"{LINES}/points.csv", f"{LINES}/units.py"} <= student.keys()


def test_a_function_with_given_lines_is_not_answered_while_untouched(root, grader):
    body = "return np.mean(y) - slope(x, y) * np.mean(x)"
    scaffold = "drop = slope(x, y) * np.mean(x)  # SOLUTION\n    return np.mean(y) - drop"
    edit(root / MASTER, f"# BEGIN SOLUTION\n    {body}\n    # END SOLUTION", scaffold)
    assert unfair(grader, built_with(root, "")) == []


def test_the_demonstration_needs_sample_answers(root, capsys):
    (root / "autograder/toy10/mean_height.md").unlink()
    assert "mean_height.md: " in refusal(capsys, "demo toy10")
