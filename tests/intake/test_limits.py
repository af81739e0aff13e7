"""Input past a limit is refused in a process whose memory and CPU time are capped."""

import json
import subprocess
import sys
import zipfile

import pytest

from intake.downloads import write, zipped
from intake.handins import CELLS, GOOD, code, notebook_of, refusal_of, saved, solved, work_of
from jointlab_grader.intake import limits
from jointlab_grader.intake.limits import MB
from jointlab_grader.model.results import Status

CAPPED_READER = """
import json, resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_AS, (400 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from jointlab_grader import intake, platforms
from jointlab_grader.model.course import PACKAGED
found = {}
for submission in platforms.find_submissions(Path(sys.argv[1]), PACKAGED.homework("hw4")):
    try:
        found[submission.student] = "read", submission.read().file
    except intake.Refusal as refusal:
        found[submission.student] = refusal.status, refusal.message
print(json.dumps(found))
"""


def nested(data, depth):
    for _ in range(depth):
        data = zipped({"a.zip": data})
    return data


def understated(data):
    """The zip claims that its entry unpacks to 100 bytes."""
    at = data.rindex(b"PK\1\2") + 24
    return data[:at] + (100).to_bytes(4, "little") + data[at + 4 :]


def many_entries(count):
    data = zipped({"a": ""})
    start, end = data.index(b"PK\1\2"), data.index(b"PK\5\6")
    index = data[start:end] * count
    size = len(index).to_bytes(4, "little")
    return data[:start] + index + data[end : end + 12] + size + data[end + 16 :]


def with_cell(cell):
    notebook = solved()
    notebook["cells"].append(cell)
    return saved(notebook)


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    bomb = zipped({"a.ipynb": b'{"cells": [' + b" " * limits.NOTEBOOK_BYTES + b"]}"})
    full = GOOD.replace(
        b'"outputs": []', b'"outputs": ["\xf0\x9f\x8e\x89%s"]' % (b"x" * 60 * MB), 1
    )
    files = {
        "full.zip": zipped({"a.ipynb": full}),
        "bomb.zip": bomb,
        "lying.zip": understated(bomb),
        "entries.zip": many_entries(limits.ZIP_ENTRIES.most + 1),
        "nested.zip": nested(zipped({"a.ipynb": GOOD}), limits.ZIP_DEPTH),
        "zips.zip": zipped({f"{n}.zip": zipped({}) for n in range(limits.ZIPS.most)}),
        "folders.zip": zipped({"a/" * 400 + "a.ipynb": GOOD}),
        "deep.ipynb": b'{"cells":' + b"[" * 100_000 + b"]" * 100_000 + b"}",
        "deepish.ipynb": b'{"cells":' + b"[" * 101 + b"]" * 101 + b"}",
        "unclosed.ipynb": b'{"outputs":' * 3 * MB + b"}",
        "values.ipynb": b'{"cells":[' + b"{}," * 2 * MB + b"{}]}",
        "cells.ipynb": saved({"cells": [code("x")] * (limits.CELLS + 1)}),
        "lines.ipynb": with_cell(code("\n" * limits.LINES)),
        "text.ipynb": with_cell(code("x" * limits.TEXT_BYTES)),
        "copies.zip": zipped(
            {
                f"{n}.ipynb": notebook_of("project = why_scale = plot_scree = 1")
                for n in range(limits.COPIES.most + 1)
            }
        ),
        "script.py": b"#" * (limits.SCRIPT_BYTES + 1),
        "script cells.py": b"# %%\nproject = 1\n" * (limits.CELLS + 1),
    }
    folder = write(tmp_path_factory.mktemp("class"), files)
    command = [sys.executable, "-c", CAPPED_READER, str(folder)]
    return json.loads(subprocess.check_output(command, timeout=120))


@pytest.mark.parametrize(
    ("student", "status", "words"),
    [
        ("full", "read", "full.zip/a.ipynb"),
        ("bomb", "too large", "limit of 64 MB"),
        ("lying", "unreadable", "damaged"),
        ("entries", "too large", "100,000 zip entries"),
        ("nested", "too large", "nested more than 3 deep"),
        ("zips", "too large", "25 zips"),
        ("folders", "unreadable", "30 folders"),
        ("deep", "too large", "nested more than 100 deep"),
        ("deepish", "too large", "nested more than 100 deep"),
        ("unclosed", "too large", "8 MB besides its outputs"),
        ("values", "too large", "500,000 JSON values"),
        ("cells", "too large", "5,000 cells"),
        ("lines", "too large", "100,000 lines"),
        ("text", "too large", "8 MB besides its outputs"),
        ("copies", "too large", "100 copies"),
        ("script", "too large", "limit of 2 MB"),
        ("script cells", "too large", "5,000 cells"),
    ],
)
@pytest.mark.linux
def test_each_limit(capped, student, status, words):
    assert capped[student][0] == status
    assert words in capped[student][1]


@pytest.mark.parametrize(
    ("name", "most"), [("UNPACKED", 5000), ("UNPACKED_ZIPS", 5000), ("FILES", 5)]
)
def test_totals_count_all_of_a_students_files(tmp_path, monkeypatch, name, most):
    monkeypatch.setattr(limits, name, limits.Total(most, "the test"))
    small = b'{"cells": []}' + b" " * 900
    inner = {f"{n}.zip": zipped({"a.json": small}, zipfile.ZIP_STORED) for n in range(8)}
    refusal = refusal_of(tmp_path, {"a.zip": zipped(inner)})
    assert refusal.status is Status.TOO_LARGE
    assert "past the limit of the test" in refusal.message


def test_oversized_data_beside_the_notebook_costs_nothing(tmp_path):
    files = {"a.ipynb": GOOD, "big.csv": bytes(limits.HELPER_BYTES + 1), "z.py": "x = 1"}
    files |= {f"d/{n}.csv": "1" for n in range(limits.HELPERS)}
    work = work_of(tmp_path, {"a.zip": zipped(files)})
    assert (work.cells, len(work.helpers)) == (CELLS, limits.HELPERS - 1)
    assert "z.py" in work.helpers
