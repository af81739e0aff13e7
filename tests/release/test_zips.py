"""What `jointlab release` writes, and what it refuses to write."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from jointlab_grader.authoring.release.contents import student_files
from jointlab_grader.authoring.release.leaks import leaks
from jointlab_grader.authoring.samples import answer_index, notebook_with
from jointlab_grader.cli import main
from jointlab_grader.model.course import PACKAGED

each_homework = pytest.mark.parametrize("homework", PACKAGED.homeworks, ids=lambda hw: hw.name)


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@each_homework
def test_the_student_zip_holds_the_notebook_its_tests_and_the_helper(released, homework):
    files = contents(released / f"{homework.name}-student.zip")
    names = {name.removeprefix(f"{homework.name}/") for name in files}
    assert {name for name in names if not name.startswith("jointlab/")} == {
        f"{homework.name}.ipynb",
        *(f"tests/{question.name}.py" for question in homework.automatic),
        *("README.txt", "requirements.txt", "requirements.pins", "tests/questions.json"),
    }
    assert "jointlab/export.py" in names
    assert not any("__pycache__" in name for name in names)


@pytest.mark.parametrize(
    "file, owner",
    [
        ("show/gaussians/three_corners.png", "hw1_gaussians"),
        ("data/abalone.csv", "hw2_kde"),
        ("data/README.md", "hw2_kde"),
        ("show/kde.py", "hw2_kde"),
        ("show/flashcards.py", "hw3_transforms"),
        ("show/pca.py", "hw4_pca"),
        ("show/images/pixels.py", "hw5_images"),
    ],
)
def test_pictures_and_data_go_only_with_their_own_homework(released, file, owner):
    holders = [
        homework.name
        for homework in PACKAGED.homeworks
        if f"{homework.name}/jointlab/{file}" in contents(released / f"{homework.name}-student.zip")
    ]
    assert holders == [owner]


@each_homework
def test_the_autograder_zip_has_otters_layout_and_one_homeworks_tests(released, homework):
    path = released / f"{homework.name}-autograder.zip"
    files = contents(path)
    assert {name.split("/")[0] for name in files} == {
        *("setup.sh", "run_autograder", "run_otter.py", "otter_config.json", "environment.yml"),
        *("requirements.txt", "requirements.pins", "tests", "files"),
    }
    tests = {name for name in files if name.startswith("tests/")}
    assert tests == {f"tests/{question.name}.py" for question in homework.automatic}
    with zipfile.ZipFile(path) as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111 == 0o111


def test_every_requirement_has_the_projects_pin(released):
    pins = set((PACKAGED.root / "requirements.txt").read_text().splitlines())
    for kind, name in (("student", "hw4_pca/requirements.txt"), ("autograder", "requirements.txt")):
        text = contents(released / f"hw4_pca-{kind}.zip")[name].decode()
        wanted = set(re.findall(r"(?m)^\w.*", text))
        assert len(wanted) >= 10 and wanted <= pins
    assert not re.search("(?m)^(jupyter|playwright|otter)", text)


@pytest.fixture
def checkout(tmp_path):
    """A copy of the sources with new file times, and a function that releases from it."""
    copy = tmp_path / "checkout"
    sources = ("assignments", "autograder", "reference")
    for name in (*sources, "solutions"):
        shutil.copytree(PACKAGED.root / name, copy / name, copy_function=shutil.copyfile)
    for name in ("otter_config.json", "requirements.txt"):
        shutil.copyfile(PACKAGED.root / name, copy / name)
    path = os.pathsep.join(str(copy / name) for name in sources)

    def release():
        return subprocess.run(
            [sys.executable, "-m", "jointlab_grader", "release", "hw4", "--out", "out"],
            cwd=copy,
            env={**os.environ, "PYTHONPATH": path, "TZ": "Pacific/Auckland"},
            capture_output=True,
            text=True,
            timeout=200,
        )

    return copy, release


def test_another_copy_with_litter_in_it_gives_the_same_bytes(released, checkout, pca):
    copy, release = checkout
    litter = copy / "assignments/hw4_pca/.ipynb_checkpoints"
    litter.mkdir(exist_ok=True)
    shutil.copy(pca.solved_notebook, litter)
    shutil.copy(released / "hw4_pca-autograder.zip", litter.parent)
    assert release().returncode == 0
    again = {path.name: path.read_bytes() for path in (copy / "out").iterdir()}
    assert again == {path.name: path.read_bytes() for path in released.glob("hw4*")}


def with_cell(homework, question, **changes):
    notebook = json.loads(homework.blank_notebook.read_bytes())
    notebook["cells"][answer_index(notebook["cells"], question)].update(changes)
    return json.dumps(notebook)


def solution(homework, question):
    cells = notebook_with(homework)["cells"]
    return cells[answer_index(cells, question)]["source"]


LEAKS = {
    "answers project": lambda hw: (
        "hw4_pca.ipynb",
        with_cell(hw, "project", source="def project(A, n):\n    return PCA(n).fit_transform(A)"),
    ),
    "answers why_scale": lambda hw: (
        "hw4_pca.ipynb",
        with_cell(hw, "why_scale", source="why_scale = 'da'"),
    ),
    "has stored output": lambda hw: (
        "hw4_pca.ipynb",
        with_cell(hw, "project", outputs=[{"output_type": "stream", "text": "0.26"}]),
    ),
    "SOLUTION`": lambda hw: ("Untitled.ipynb", hw.solved_notebook.read_text()),
    "the hidden test of project": lambda hw: (
        "tests/project.py",
        (hw.hidden_tests / "project.py").read_text().replace("jointlab_", ""),
    ),
    "`jointlab_reference`": lambda hw: ("jointlab/x.py", "from jointlab_reference import pca"),
    "the solution of plot_digit_grid": lambda hw: (
        "jointlab/show/x.py",
        solution(hw, "plot_digit_grid").replace("plot_digit_grid", "grid").replace('"', "'"),
    ),
    "the solution of why_scale": lambda hw: ("notes.txt", solution(hw, "why_scale")),
    "the reference for principal_components": lambda hw: (
        "jointlab/x.py",
        (PACKAGED.root / "reference/jointlab_reference/pca.py").read_text(),
    ),
    "the rubric of what_the_map_hides": lambda hw: ("notes.txt", hw.written[0].rubric),
}


@pytest.mark.parametrize("expected", LEAKS)
def test_each_kind_of_leak_is_named(pca, expected):
    name, text = LEAKS[expected](pca)
    found = leaks(pca, {**student_files(pca), name: text.encode()})
    assert any(leak.startswith(name) and expected in leak for leak in found), found


def test_the_config_goes_wherever_it_is_read(toy, tmp_path):
    config = tmp_path / "term.json"
    config.write_text('{"seed": 5, "points_possible": 10}\r\n', encoding="utf-8-sig")
    options = ["--course", toy.course.root, "--config", config, "--out", tmp_path]
    assert main(["release", toy.name, *map(str, options)]) == 0
    files = contents(tmp_path / f"{toy.name}-autograder.zip")
    for name in ("otter_config.json", "files/jointlab_course/otter_config.json"):
        assert json.loads(files[name].decode()) == {"seed": 5, "points_possible": 10}


def test_a_setting_that_cannot_be_honoured_is_refused_by_name(tmp_path, capsys):
    config = tmp_path / "term.json"
    config.write_text('{"pdf": true}')
    assert main(["release", "--config", str(config), "--out", str(tmp_path / "out")]) == 2
    assert "'pdf'" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_an_installed_wheel_releases_the_same_bytes(released, tmp_path):
    site = tmp_path / "site"
    install = ["-m", "pip", "install", "--quiet", "--no-deps", "--target", site, PACKAGED.root]
    subprocess.run([sys.executable, *install], check=True, timeout=600)
    code = (
        "from jointlab_grader import cli; assert 'site' in cli.__file__;"
        "cli.main(['release', '--out', 'out'])"
    )
    environment = {**os.environ, "PYTHONPATH": str(site)}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
    for path in released.iterdir():
        assert (tmp_path / "out" / path.name).read_bytes() == path.read_bytes(), path.name
