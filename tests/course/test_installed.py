"""An installed jointlab works with no checkout at hand. These tests download the dependencies."""

import json
import subprocess
import sys

import pytest

from jointlab_grader.model.course import PACKAGED

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("source", [pytest.param("wheel", marks=pytest.mark.ci), "git"])
def test_it_grades_and_releases_outside_the_checkout(tmp_path, source):
    def run(program, *arguments):
        command = [tmp_path / "venv/bin" / program, *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=900)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    target = f"git+{PACKAGED.root.as_uri()}"
    if source == "wheel":
        run("pip", "wheel", "--no-deps", PACKAGED.root)
        (target,) = tmp_path.glob("jointlab-*.whl")
    run("pip", "install", "--constraint", PACKAGED.root / "requirements.txt", target)

    assert "report.html" in run("jointlab", "demo")
    assert "0 unfair" in run("jointlab", "verify", "hw2_kde", "--question", "kde_pdf")
    run("jointlab", "release", "--out", "zips")
    assert len(list(tmp_path.glob("zips/*.zip"))) == 10

    run("jointlab", "init", "mine")
    (tmp_path / "mine/solutions/hw2_kde/settings.toml").write_text('omit = ["kde_sample"]')
    for command in ("new lab", "build", "verify lab", "release --out own-zips"):
        run("jointlab", *command.split(), "--course", "mine")

    notebook = json.loads((PACKAGED.root / "assignments/hw4_pca/hw4_pca.ipynb").read_bytes())
    cheat = "from jointlab_reference.pca import *"
    notebook["cells"].append({"cell_type": "code", "metadata": {}, "source": cheat})
    (tmp_path / "spy.ipynb").write_text(json.dumps(notebook))
    run("jointlab", "grade", "hw4_pca", "spy.ipynb", "--out", "out")
    assert json.loads((tmp_path / "out/results/spy.json").read_bytes())["score"] == 0
