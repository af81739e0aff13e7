"""Who the students are when no platform says so. Nobody is dropped, and nobody is merged."""

import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

from intake.downloads import Upload, canvas, write, zipped
from intake.handins import BLANK, GOOD, HOMEWORK, RIVAL, SCRATCH, hand_in, outcomes, saved, solved
from jointlab_grader.intake import Submission
from jointlab_grader.intake.ownership import is_named_for
from jointlab_grader.model.errors import UsageError
from jointlab_grader.platforms import find_submissions

NAME = "hw4_pca.ipynb"
both_ways = pytest.mark.parametrize("target", ["class", "class.zip"])


def found(path, files, **options):
    return outcomes(find_submissions(write(path, files), HOMEWORK, **options))


@both_ways
@pytest.mark.parametrize("root", ["", "week 4/", "course/hw4/"])
def test_a_mixed_class(tmp_path, target, root):
    files = {
        "007.ipynb": GOOD,
        "student_b.zip": zipped({NAME: RIVAL}),
        f"student_c/{NAME}": GOOD,
        "student_d.pdf": b"%PDF",
        "student_e/notes.xyz": "",
        "student_f.ipynb": BLANK,
        **dict.fromkeys([".DS_Store", "README.md", "roster.csv", "tests/project.py"], ""),
    }
    assert found(tmp_path / target, {root + name: data for name, data in files.items()}) == {
        "007": "good",
        "student_b": "rival",
        "student_c": "good",
        "student_d": "unreadable",
        "student_e": "unreadable",
        "student_f": "blank",
    }


@both_ways
@pytest.mark.parametrize(
    "students",
    [
        ["a", "b"],
        ["hw4_pca", "student_01"],
        ["hw4_pca_ab", "hw4_pca_cd"],
        ["submission1", "submission2"],
        ["hw4_1", "hw4_2"],
        ["hw_4_001_ab", "hw_4_002_cd"],
        [f"hw_4_00{n}_pca" for n in range(4)],
        ["ab_2030_03_01_hw4", "cd_2030_03_01_hw4"],
        ["ab_101_4_hw", "cd_101_4_hw"],
        pytest.param(
            ["=1+1", "-rf", "<b>&\"'", "$(id)", "con", " ", "icon", "x" * 240],
            marks=pytest.mark.linux,
        ),
    ],
    ids=lambda students: students[0],
)
def test_identical_notebooks_are_still_separate_students(tmp_path, target, students):
    files = {f"{student}.ipynb": GOOD for student in students}
    assert found(tmp_path / target, files) == dict.fromkeys(students, "good")


@both_ways
def test_a_class_of_exports_beside_the_course_files(tmp_path, target):
    students = [f"hw4_pca_2030_03_01T10_00_0{n}_000001" for n in range(2)]
    files = {f"{student}.zip": zipped({NAME: GOOD}) for student in students}
    files |= {NAME: BLANK, "tests/project.py": ""}
    assert found(tmp_path / target, files) == {"hw4_pca": "blank"} | dict.fromkeys(students, "good")


@pytest.mark.linux
def test_unprintable_names_can_be_written(tmp_path):
    names = ["a\nb.ipynb", "a\x1bb.ipynb", "a\udcffb.ipynb"]
    students = outcomes(hand_in(tmp_path, dict.fromkeys(names, GOOD)))
    assert students == dict.fromkeys(["a%0Ab", "a%1Bb", "a%FFb"], "good")


@both_ways
@pytest.mark.linux
def test_names_that_differ_by_case(tmp_path, target):
    students = found(tmp_path / target, {"ab.ipynb": GOOD, "AB.ipynb": RIVAL, "Ab.ipynb": GOOD})
    assert students == {"ab": "good", "AB (AB.ipynb) 2": "rival", "Ab (Ab.ipynb)": "good"}


@both_ways
def test_one_stem_is_one_student_unless_the_attempts_differ(tmp_path, target):
    files = {"a.ipynb": GOOD, "a.pdf": b"%PDF", "a.zip": zipped({NAME: GOOD}), f"a/{NAME}": GOOD}
    files |= {"b.ipynb": GOOD, "b.zip": zipped({NAME: RIVAL})}
    assert found(tmp_path / target, files) == {"a": "good", "b": "good", "b (b.zip)": "rival"}


def test_a_single_notebook_brings_none_of_its_neighbours(tmp_path):
    data = saved(solved(project="import private"))
    write(tmp_path, {"s.ipynb": data, "t.ipynb": GOOD, "private.py": "x = 1"})
    (submission,) = find_submissions(tmp_path / "s.ipynb", HOMEWORK)
    assert (submission.student, submission.read().helpers) == ("s", {})


@pytest.mark.parametrize(
    "files",
    [
        {NAME: GOOD},
        {"mine.ipynb": GOOD, "__zip_filename__": "s.zip"},
        {"hw4_pca_ab.ipynb": GOOD, "hw4_pca_ab.pdf": b"%PDF", "linalg.py": "", "d.npy": ""},
        {f"hw4/{NAME}": GOOD, "hw4/try it.ipynb": SCRATCH, f"__MACOSX/hw4/._{NAME}": "\0"},
        {NAME: BLANK, "mine.ipynb": GOOD},
        {NAME: GOOD, "hw4_pca (1).ipynb": GOOD},
    ],
)
def test_a_single_students_zip(tmp_path, files):
    assert found(tmp_path / "s.zip", files) == {"s": "good"}


def test_a_single_export(tmp_path):
    student = "hw4_pca_2030_03_01T10_20_30_123456"
    assert found(tmp_path / f"{student}.zip", {f"./{NAME}": GOOD}) == {student: "good"}


def test_a_single_students_homework_folder(tmp_path):
    files = {NAME: GOOD, "Untitled.ipynb": SCRATCH, "tests/project.py": ""}
    assert found(tmp_path / "s", files) == {"s": "good"}


def test_a_class_of_one_subfolder(tmp_path):
    files = {"s/first.ipynb": GOOD, "s/second.ipynb": RIVAL}
    assert found(tmp_path, files) == {"first": "good", "second": "rival"}
    assert found(tmp_path, files, layout="students") == {"s": "ambiguous"}


def test_a_folder_that_holds_only_the_zipped_class(tmp_path):
    inner = zipped({f"{student}/{NAME}": GOOD for student in "abc"})
    assert found(tmp_path, {"class.zip": inner}) == dict.fromkeys("abc", "good")


@both_ways
def test_sections_are_not_guessed(tmp_path, target):
    files = {f"one/{student}.ipynb": GOOD for student in "ab"}
    files |= {f"two/{student}/{NAME}": RIVAL for student in "de"}
    files |= {"three/f.ipynb": GOOD, f"g/{NAME}": GOOD}
    with pytest.raises(UsageError, match=r"one holds .* a.ipynb and b.ipynb.* --layout sections"):
        found(tmp_path / target, files)
    expected = dict.fromkeys("abfg", "good") | dict.fromkeys("de", "rival")
    assert found(tmp_path / target, files, layout="sections") == expected
    assert set(found(tmp_path / target, files, layout="students")) == {"one", "two", "three", "g"}


def test_a_download_per_section(tmp_path):
    for section, users in [("one", "123"), ("two", "456")]:
        canvas(tmp_path / f"{section}.zip", [Upload("A B", user, GOOD) for user in users])
    assert found(tmp_path, {}) == {f"ba_{user}": "good" for user in "123456"}


def test_one_student_with_many_copies_is_no_section(tmp_path):
    files = {f"a/hw4_pca{copy}.ipynb": GOOD for copy in ("", " (1)", "-Copy1")}
    assert found(tmp_path, files | {f"b/{NAME}": GOOD}) == dict.fromkeys("ab", "good")


def test_one_crowded_folder_among_many_is_graded_with_a_note(tmp_path):
    files = {"a/amy.ipynb": GOOD, "a/bo.ipynb": GOOD, "b.ipynb": GOOD, "c.ipynb": GOOD}
    notes = [submission.note for submission in hand_in(tmp_path, files)]
    assert "both amy.ipynb and bo.ipynb" in notes[0] and notes[1:] == ["", ""]


@pytest.mark.parametrize(
    ("name", "is_ours"),
    [("hw4_pca.ipynb", True), ("AB-HW4pca.zip", True), ("hw40.ipynb", False), ("xhw4.py", False)],
)
def test_a_file_is_named_for_the_homework_by_a_whole_word(name, is_ours):
    assert is_named_for(name, HOMEWORK) == is_ours


def test_loose_modules_go_to_those_who_import_them(tmp_path):
    files = {
        "a.ipynb": saved(solved(project="import helpers, otter\nfrom b import project")),
        "b.py": "def project(X, k):\n    return X\nwhy_scale = plot_scree = 1",
        "c.ipynb": GOOD,
        "helpers.py": "import utils",
        "utils.py": "import helpers",
        "otter.py": "",
    }
    helpers = {s.student: sorted(s.read().helpers) for s in hand_in(tmp_path, files)}
    assert helpers == {"a": ["helpers.py", "utils.py"], "b": [], "c": []}


@pytest.mark.parametrize("out", ["out", "graded/hw4"])
def test_the_output_folder_is_no_student(tmp_path, out):
    files = {"a.ipynb": GOOD, f"{out}/results/a.json": "{}", f"{out}/report.html": "<html>"}
    assert found(tmp_path, files, ignore=tmp_path / out) == {"a": "good"}


@pytest.mark.linux
def test_a_link_to_a_classmates_notebook_is_not_followed(tmp_path):
    (tmp_path / "b.ipynb").symlink_to("a.ipynb")
    assert found(tmp_path, {"a.ipynb": GOOD}) == {"a": "good", "b": "unreadable"}


def test_a_file_that_goes_away_costs_only_its_row(tmp_path):
    submissions = find_submissions(write(tmp_path, {"a.ipynb": GOOD, "b.ipynb": GOOD}), HOMEWORK)
    (tmp_path / "a.ipynb").unlink()
    assert outcomes(submissions) == {"a": "unreadable", "b": "good"}


def test_wrong_paths(tmp_path):
    with pytest.raises(UsageError, match="nowhere is not a notebook, a folder or a zip"):
        find_submissions(tmp_path / "nowhere", HOMEWORK)
    with pytest.raises(UsageError, match="holds no submissions"):
        find_submissions(write(tmp_path, {".DS_Store": ""}), HOMEWORK)
    with pytest.raises(UsageError, match="output folder cannot be"):
        find_submissions(tmp_path, HOMEWORK, ignore=tmp_path)


def test_threads_can_share_a_zipped_class(tmp_path):
    files = {f"s{n}.zip": zipped({NAME: (GOOD, RIVAL)[n % 2]}) for n in range(40)}
    submissions = find_submissions(write(tmp_path / "class.zip", files), HOMEWORK)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(Submission.read, submissions)) == [s.read() for s in submissions]


@both_ways
def test_memory_does_not_hold_the_class(tmp_path, target):
    path = write(tmp_path / target, {f"s{n}.ipynb": GOOD for n in range(150)})
    tracemalloc.start()
    try:
        for submission in find_submissions(path, HOMEWORK):
            submission.read()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 40 * len(GOOD)


def test_importing_loads_nothing_heavy():
    program = "import sys, jointlab_grader.platforms; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True, timeout=60).split()
    assert "jointlab_grader.intake.roster" in loaded
    assert not {"otter", "nbformat", "numpy", "matplotlib", "IPython", "yaml"} & set(loaded)
