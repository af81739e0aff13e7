"""The one-file notebook. The slow tests run it with the versions that Colab lists, not on Colab."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from jointlab_grader.authoring.release.colab import colab_notebook
from jointlab_grader.authoring.release.contents import student_files
from jointlab_grader.cli import main
from jointlab_grader.intake import read_folder
from jointlab_grader.model.course import PACKAGED
from release.gradescope_layout import scores
from student.kernels import solved

PCA = PACKAGED.homework("hw4_pca")
VERSIONS = Path(__file__).with_name("colab_versions.txt")
MOVE_EVERY_SLIDER = """
import ipywidgets
for box in [w for w in ipywidgets.Widget.widgets.values() if isinstance(w, ipywidgets.VBox)]:
    control, *_, picture, printed = box.children
    before = picture.value
    control.value += control.step if control.value < control.max else -control.step
    assert picture.value != before and not printed.value, printed.value
    print("moved", control.description)
"""
each_homework = pytest.mark.parametrize("homework", PACKAGED.homeworks, ids=lambda hw: hw.name)


def released(homework, answers=False):
    notebook = json.loads(colab_notebook(homework, student_files(homework)))
    if answers:
        by_id = {cell["id"]: cell for cell in solved(homework)["cells"]}
        notebook["cells"] = [by_id.get(cell["id"], cell) for cell in notebook["cells"]]
    return notebook


def set_up_cell(notebook):
    return next("".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "code")


def test_the_set_up_cell_unpacks_the_student_zips_files(tmp_path):
    cell = set_up_cell(released(PCA))
    run = subprocess.run(
        [sys.executable, "-"], input=cell.encode(), cwd=tmp_path, capture_output=True
    )
    assert run.stdout.startswith(b"Ready."), run.stderr
    for name, content in student_files(PCA).items():
        if not name.endswith(("README.txt", ".ipynb")):
            assert (tmp_path / name.partition("/")[2]).read_bytes() == content


def test_it_is_graded_like_the_plain_notebook_and_its_packed_files_are_not_kept(tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class/on_colab.ipynb").write_text(json.dumps(released(PCA, answers=True)))
    assert max(len(cell.source) for cell in read_folder(tmp_path / "class", PCA).cells) < 5000
    (tmp_path / "class/at_home.ipynb").write_text(json.dumps(solved(PCA)))
    main(
        ["grade", PCA.name, str(tmp_path / "class"), "--jobs", "1", "--out", str(tmp_path / "out")]
    )
    colab, plain = (
        json.loads((tmp_path / f"out/results/{name}.json").read_bytes())
        for name in ("on_colab", "at_home")
    )
    assert colab["score"] == plain["score"] == 92
    assert json.dumps(colab["tests"]).replace("on_colab", "at_home") == json.dumps(plain["tests"])


@pytest.mark.slow
def test_stock_otter_grades_it_too(tmp_path):
    (tmp_path / "on_colab.ipynb").write_text(json.dumps(released(PCA, answers=True)))
    assert main(["release", PCA.name, "--out", str(tmp_path)]) == 0
    otter = [sys.executable, "-m", "otter", "run", "-a", f"{PCA.name}-autograder.zip"]
    variables = {**os.environ, "PATH": f"{Path(sys.executable).parent}:{os.defpath}"}
    subprocess.run([*otter, "on_colab.ipynb"], cwd=tmp_path, env=variables, check=True, timeout=900)
    assert sum(scores(json.loads((tmp_path / "results.json").read_bytes())).values()) == 92


def versions_in(python):
    listing = subprocess.check_output([python, "-m", "pip", "list", "--format=freeze"], text=True)
    return set(listing.splitlines())


@pytest.fixture(scope="module")
def colabs_python(tmp_path_factory):
    interpreter = shutil.which("python3.13")
    if not interpreter or subprocess.run([interpreter, "-V"]).returncode:
        pytest.skip("needs Colab's Python, python3.13, on PATH")
    folder = tmp_path_factory.mktemp("colab")
    subprocess.run([interpreter, "-m", "venv", folder], check=True)
    python = folder / "bin/python"
    subprocess.run([python, "-m", "pip", "install", "-qr", VERSIONS], check=True, timeout=1800)
    before = versions_in(python)
    yield python
    assert before < versions_in(python), "libraries are added, and none is replaced"


def run_alone(python, notebook, folder):
    """In an empty folder, with one kernel from start to end. Returns the outputs, as JSON."""
    (folder / "upload.ipynb").write_text(json.dumps(notebook))
    execute = [python.with_name("jupyter"), "execute", "--inplace", "upload.ipynb"]
    variables = {"PATH": f"{python.parent}:{os.defpath}"}
    subprocess.run(execute, cwd=folder, env={**os.environ, **variables}, check=True, timeout=900)
    cells = json.loads((folder / "upload.ipynb").read_bytes())["cells"]
    outputs = [output for cell in cells for output in cell.get("outputs", ())]
    assert not [out for out in outputs if "traceback" in out or out.get("name") == "stderr"]
    return json.dumps(outputs, ensure_ascii=False)


@pytest.mark.slow
@each_homework
def test_blank_it_runs_clean_with_colabs_versions(colabs_python, homework, tmp_path):
    shown = run_alone(colabs_python, released(homework), tmp_path)
    assert f"Your answers: {len(homework.questions)} blank." in shown


@pytest.mark.slow
@each_homework
def test_solved_it_passes_every_check_with_colabs_versions(colabs_python, homework, tmp_path):
    notebook = released(homework, answers=True)
    notebook["cells"].append({**notebook["cells"][-1], "id": "moves", "source": MOVE_EVERY_SLIDER})
    shown = run_alone(colabs_python, notebook, tmp_path)
    assert f"Your answers: {len(homework.automatic)} passed, 1 written." in shown
    assert "demonstration stopped" not in shown and "once you have answered" not in shown
    assert shown.count("moved ") == shown.count("widget-view+json") > 0
