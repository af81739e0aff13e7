"""Whatever is handed in gives work or a refusal, and never another exception."""

import json
import re
import zipfile
from pathlib import PurePosixPath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from intake.downloads import zipped
from intake.handins import HOMEWORK, notebook_of
from jointlab_grader.intake import Refusal
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.results import Status
from jointlab_grader.platforms import find_submissions

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

NOTEBOOK = notebook_of(
    "import numpy", "def project(X, k):\n    return X", "why_scale = plot_scree = 'é'"
)
SCRIPT = (
    b'# In[1]:\n\n\nget_ipython().system("ls")\nproject = why_scale = plot_scree = (1,\n2)\n'
    b'\n\n# """a"""\n# %%\n'
)
METADATA = b"a:\n  :submitters:\n  - :sid: 1\n  :created_at: 2030-03-01 12:00:00 Z\n  :results:\n"
FILES = {"d/hw4_pca.ipynb": NOTEBOOK, "d/é.py": SCRIPT}
GOOD_FILES = [
    NOTEBOOK,
    SCRIPT,
    zipped(FILES),
    zipped({"a.zip": zipped(FILES, zipfile.ZIP_STORED)}, zipfile.ZIP_STORED),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("any")


def check(path, data):
    """Returns the submissions, after reading each."""
    path.write_bytes(data)
    try:
        submissions = find_submissions(path, HOMEWORK)
    except UsageError as error:
        assert re.search(r"no submissions|submission_metadata\.yml|--layout", str(error))
        return []
    assert len({(s.section, s.student.casefold()) for s in submissions}) == len(submissions)
    for submission in submissions:
        assert submission.student.encode()
        try:
            work = submission.read()
        except Refusal as refusal:
            assert refusal.status not in (Status.GRADED, Status.FAULT)
            assert refusal.message.encode().endswith(b".")
        else:
            assert "".join([work.file, *(cell.source for cell in work.cells)]).encode()
            for name in map(PurePosixPath, work.helpers):
                assert name.parts and not name.is_absolute() and ".." not in name.parts
    return submissions


@st.composite
def mutations(draw, originals):
    data = bytearray(draw(st.sampled_from(originals)))
    for _ in range(draw(st.integers(1, 4))):
        at, new = draw(st.integers(0, len(data))), draw(st.binary(max_size=4))
        data[at : at + draw(st.sampled_from([len(new), len(new), 0, 30]))] = new
    return bytes(data)


suffixes = st.sampled_from([".ipynb", ".zip", ".py"])
keys = st.sampled_from(["cells", "worksheets", "source", "input", "cell_type", "level", "metadata"])
words = st.sampled_from(["code", "heading", "project = 1", "\ud800"])
values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=8,
)
NAME_PARTS = [
    *("a", "A", "é", "1", "_", ".", "..", "/", "\\", "\n", " ", "hw4_pca", ".ipynb", ".py", ".zip"),
    *("_1_2_", "LATE_", "_1_assignsubmission_file", "_attempt_2030-03-01-12-00-00", ".txt"),
]
names = st.lists(st.sampled_from(NAME_PARTS), min_size=1, max_size=6).map("".join)


@seeded
@given(suffixes, st.sampled_from([b"", b"{", b"PK\3\4", b"\xff\xfe"]), st.binary())
def test_any_bytes(folder, suffix, start, data):
    check(folder / f"s{suffix}", start + data)


@settings(seeded, max_examples=400)
@given(suffixes, mutations(GOOD_FILES))
def test_any_damage_to_a_good_file(folder, suffix, data):
    check(folder / f"s{suffix}", data)


@seeded
@given(st.dictionaries(keys, values), values)
def test_any_json_in_a_cell(folder, cell, metadata):
    cells = [cell, {"cell_type": "code", "source": "project = why_scale = plot_scree = 1"}]
    assert check(folder / "s.ipynb", json.dumps({"cells": cells, "metadata": metadata}).encode())


@seeded
@given(st.dictionaries(names, st.sampled_from([*GOOD_FILES, b""]), max_size=5))
def test_any_names_in_a_zip(folder, files):
    check(folder / "s.zip", zipped(files))


@seeded
@given(mutations([METADATA]))
def test_any_damage_to_gradescopes_metadata(folder, data):
    check(folder / "s.zip", zipped({"submission_metadata.yml": data, "a/a.ipynb": NOTEBOOK}))
