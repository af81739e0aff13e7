"""A class of 300 in which every tenth notebook is damaged or runs away."""

import csv
import json
import os
import subprocess
import sys
from itertools import cycle

import psutil
import pytest

from grading.conftest import TIGHT
from grading.editing import PCA
from grading.test_runaways import RUNAWAYS
from jointlab_grader.authoring.samples import as_work
from jointlab_grader.authoring.synthetic import write_class
from jointlab_grader.grading.grader import Grader
from jointlab_grader.model.config import Config

CONFIG = Config(seed=3, limits=TIGHT.model_copy(update={"cell_seconds": 3, "call_seconds": 3}))


def with_cell(source):
    def damage(text):
        notebook = json.loads(text)
        notebook["cells"].insert(20, {"cell_type": "code", "metadata": {}, "source": source})
        return json.dumps(notebook)

    return damage


UNREADABLE = [lambda text: "", lambda text: text[:3000], lambda text: "%PDF-1.7\n"]
DAMAGE = [*UNREADABLE, *(with_cell(source) for source, _ in RUNAWAYS.values())]


@pytest.mark.slow
def test_the_damaged_tenth_harms_nobody(tmp_path):
    folder, scratch, config = tmp_path / "class", tmp_path / "scratch", tmp_path / "config.json"
    scratch.mkdir()
    config.write_text(CONFIG.model_dump_json())
    write_class(PCA, folder, 300, seed=4)
    files = sorted(folder.iterdir())
    with Grader(CONFIG) as grader:
        works = {file.stem: as_work(json.loads(file.read_bytes())) for file in files}
        alone = {name: grader.grade(PCA, work).earned for name, work in works.items()}
    damaged = dict(zip(files[::10], cycle(DAMAGE)))
    for file, damage in damaged.items():
        file.write_text(damage(file.read_text()))

    def grade(out, jobs):
        command = [sys.executable, "-m", "jointlab_grader", "grade", PCA.name, folder]
        options = ["--out", tmp_path / out, "--config", config, "--jobs", jobs]
        subprocess.run([*command, *options], env={**os.environ, "TMPDIR": str(scratch)}, check=True)
        assert list(scratch.iterdir()) == []
        commands = (process.info["cmdline"] or () for process in psutil.process_iter(["cmdline"]))
        assert [words for words in commands if str(scratch) in " ".join(words)] == []
        return (tmp_path / out / "grades.csv").read_text(encoding="utf-8-sig")

    first = grade("first", "2")
    assert grade("second", "6") == first
    unreadable = {file.stem for file, damage in damaged.items() if damage in UNREADABLE}
    totals = {row["student"]: row["total"] for row in csv.DictReader(first.splitlines())}
    assert {name for name, total in totals.items() if not total} == unreadable
    assert {name: float(total) for name, total in totals.items() if total} == pytest.approx(
        {name: total for name, total in alone.items() if name not in unreadable}, abs=0.01
    )
