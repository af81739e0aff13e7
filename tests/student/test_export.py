"""`export` in a real kernel that has the student's folder."""

import json
import re
import zipfile

import pytest

from jointlab_grader.intake import read_folder
from jointlab_grader.model.course import PACKAGED
from release.gradescope_layout import solved
from student.kernels import kernel_in, unpack

HOMEWORK = PACKAGED.homework("hw4_pca")
EXPORT = 'export(grader, "hw4_pca")'
ANSWER = "why_scale = ['B', 'E']"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return unpack(HOMEWORK, tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="module")
def kernel(home):
    with kernel_in(home, HOMEWORK) as kernel:
        kernel.prepare("import os, jointlab.saved")
        yield kernel


@pytest.fixture
def folder(home, kernel):
    for path in (*home.glob("*.ipynb"), *home.glob("*.zip")):
        path.unlink()
    kernel.prepare(f"os.chdir({str(home)!r}); jointlab.saved.WAIT_SECONDS = 60")
    kernel.prepare("get_ipython().history_manager.input_hist_raw.clear()", ANSWER)
    return home


def save(path, notebook, printed=None):
    if printed:
        notebook["cells"][-1]["outputs"] = [{"output_type": "stream", "text": [printed]}]
    path.write_text(json.dumps(notebook))


def mine(written="Mine.", **answers):
    return solved(HOMEWORK, written=written, **{"why_scale": ANSWER, **answers})


def exported(folder):
    (path,) = folder.glob("*.zip")
    with zipfile.ZipFile(path) as archive:
        return {n: archive.read(n).decode() for n in archive.namelist() if not n.startswith("__")}


def states(shown):
    return dict(re.findall(r"(?m)^ ?\d+\. (\w+) +(not run|\w+)", shown))


def test_a_renamed_notebook_is_saved_and_told_from_its_neighbours(kernel, folder):
    renamed = folder / "my résumé #1 <final>.ipynb"
    for path in (renamed, folder / "hw4_pca.ipynb", folder / "a copy.ipynb"):
        save(path, mine("Old text."))
    (folder / "broken.ipynb").write_text("[")
    kernel.prepare("os.chdir('..')")

    def on_request(printed):
        save(renamed, mine("New text."), printed)
        save(folder / "a copy.ipynb", mine())

    shown = kernel.run(EXPORT, on_request)
    assert list(exported(folder)) == [renamed.name]
    assert "New text." in exported(folder)[renamed.name]
    zip_name = next(folder.glob("*.zip")).name
    assert shown.startswith(f"Hand in {zip_name}, which holds {renamed.name}.")
    assert states(shown)["why_scale"] == "passed"


def test_another_copy_that_is_saved_meanwhile_is_never_taken_for_this_one(kernel, folder):
    kernel.prepare("jointlab.saved.WAIT_SECONDS = 1")
    save(folder / "a.ipynb", mine())
    shown = kernel.run(EXPORT, lambda printed: save(folder / "copy.ipynb", mine("Old text.")))
    assert shown.startswith("No zip was made. This notebook was not saved")
    assert "hand in" not in shown.lower(), "no file is known to be up to date"
    assert not list(folder.glob("*.zip"))
    assert states(shown)["what_the_map_hides"] == "unknown"


def test_with_nobody_at_the_screen_the_file_must_hold_what_was_run(kernel, folder):
    assert "No zip was made. No notebook in" in kernel.run(EXPORT)
    save(folder / "older.ipynb", solved(HOMEWORK))
    assert "No zip was made. No notebook in" in kernel.run(EXPORT)
    save(folder / "a.ipynb", mine())
    save(folder / "b.ipynb", mine("Another text."))
    assert "No zip was made. a.ipynb and b.ipynb differ" in kernel.run(EXPORT)
    assert not list(folder.glob("*.zip"))
    save(folder / "b.ipynb", mine())
    kernel.run(EXPORT)
    assert list(exported(folder)) == ["a.ipynb"]


def test_the_table_tells_how_each_question_stands_in_the_file(kernel, folder):
    run = {
        "project": "def project(X, k):\n    X = X - X.mean(axis=0)\n    ...",
        "plot_scree": "def plot_scree(ratios):\n    ...",
        "arbitrary_signs": "arbitrary_signs = B",
        "nearest_pair": "nearest_pair = [1, 2]",
        "overlapping_digits": "overlapping_digits = [1, 2, 3]",
    }
    for cell in run.values():
        kernel.run(cell)
    edits = {"nearest_pair": "nearest_pair = [3, 4]", "overlapping_digits": ""}
    notebook = mine(None, **run | edits)
    shown = kernel.run(EXPORT, lambda printed: save(folder / "a.ipynb", notebook, printed))
    assert list(states(shown)) == [question.name for question in HOMEWORK.questions]
    assert (
        states(shown).items()
        >= {
            "why_scale": "passed",
            "project": "failing",
            "arbitrary_signs": "failing",
            "plot_scree": "blank",
            "overlapping_digits": "blank",
            "what_the_map_hides": "blank",
            "nearest_pair": "not run",
        }.items()
    )
    shown = kernel.run(EXPORT, lambda printed: save(folder / "a.ipynb", mine(), printed))
    assert states(shown)["what_the_map_hides"] == "written"


def test_a_zip_that_cannot_be_written_is_not_left_half_done(kernel, folder):
    save(folder / "a.ipynb", mine())
    full_disk = "patch('zipfile.ZipFile.writestr', side_effect=OSError(28, 'No space left'))"
    shown = kernel.run(f"from unittest.mock import patch\nwith {full_disk}:\n    {EXPORT}")
    assert "No zip was made. It could not be written: No space left." in shown
    assert not list(folder.glob("*.zip"))


def test_the_students_own_files_reach_the_grader(kernel, folder, tmp_path):
    for name in ("my_tools.py", "my data.csv", "diary.txt"):
        (folder / name).write_text("1")
    cell = "import my_tools\nopen('my data.csv').close()"
    kernel.prepare(cell)
    save(folder / "a.ipynb", solved(HOMEWORK, cell, why_scale=ANSWER))
    kernel.run(EXPORT)
    assert exported(folder).keys() == {"a.ipynb", "my_tools.py", "my data.csv"}
    next(folder.glob("*.zip")).rename(tmp_path / "handed in.zip")
    assert read_folder(tmp_path, HOMEWORK).helpers.keys() == {"my_tools.py", "my data.csv"}


def test_colab_is_told_to_download_the_notebook_and_gets_the_table(kernel, folder):
    as_colab = "patch.object(type(get_ipython()), '__module__', 'google.colab._shell')"
    shown = kernel.run(f"from unittest.mock import patch\nwith {as_colab}:\n    {EXPORT}")
    assert shown.startswith("To hand in, choose File > Download > Download .ipynb")
    assert states(shown)["why_scale"] == "passed"
