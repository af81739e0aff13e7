"""What the build says about a faulty master, and that the authoring guide's example works."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from jointlab_grader.authoring.build import generated_files
from jointlab_grader.model.course import PACKAGED
from jointlab_grader.model.errors import UsageError


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("points: 8", "points: 7", "add up to 99"),
        ("name: why_scale", "name: renamed", "needs a public test, and hidden tests"),
        ("show.one_digit(images[3])", "first = images[0]", "binds a name: first"),
        ("pixels = digits.data ", "pixels = digits.data  # SOLUTION\n", "outside a solution block"),
        ("### Look before you compute", "No heading", "needs a ### heading"),
    ],
)
def test_a_faulty_master_is_refused(tmp_path, old, new, message):
    shutil.copytree(PACKAGED.root / "solutions", tmp_path, dirs_exist_ok=True)
    master = tmp_path / "hw4_pca/master.md"
    master.write_text(master.read_text().replace(old, new))
    with pytest.raises(UsageError, match=message):
        generated_files(PACKAGED, master)


def test_the_guide_adds_a_question(tmp_path):
    for part in ("assignments", "autograder", "reference", "solutions"):
        shutil.copytree(PACKAGED.root / part, tmp_path / part)
    (tmp_path / "otter_config.json").write_text(json.dumps({"seed": 1}))
    guide = (PACKAGED.root / "docs/authoring.md").read_text()
    block, samples = re.findall(r"(?s)````markdown\n(.*?)````", guide)
    hidden = re.search(r"(?s)```python\n(import numpy.*?)```", guide)[1]
    package, master = (
        tmp_path / "autograder/hw4_pca",
        tmp_path / "solutions/hw4_pca/master.md",
    )
    (package / "total_spread.py").write_text(hidden)
    (package / "total_spread.md").write_text(samples)
    text = master.read_text().replace("points: 8", "points: 6")
    master.write_text(text.replace("## What you learned", f"{block}\n## What you learned"))

    def jointlab(*arguments):
        folders = ":".join(
            str(tmp_path / part) for part in ("assignments", "autograder", "reference")
        )
        command = [sys.executable, "-m", "jointlab_grader", *arguments]
        environment = {"PYTHONPATH": folders, "HOME": str(tmp_path)}
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    assert jointlab("build", "hw4_pca", "--check").returncode == 1
    assert "tests/total_spread.py" in jointlab("build", "hw4_pca").stdout
    run = jointlab("verify", "--question", "total_spread")
    assert (run.returncode, "0 unfair" in run.stdout) == (0, True), run.stdout + run.stderr
