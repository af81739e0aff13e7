"""Synthetic notebooks, and short ways to hand them in."""

import json
import tempfile
from copy import deepcopy
from pathlib import Path

import pytest

from intake.downloads import write
from jointlab_grader.authoring.samples import answer_index, as_work, notebook_with
from jointlab_grader.intake import Refusal
from jointlab_grader.model.course import PACKAGED
from jointlab_grader.platforms import find_submissions

HOMEWORK = PACKAGED.homework("hw4_pca")
WRITTEN = "A synthetic answer, naïve but complete.\n\nIt has $\\lambda_1$ in a second paragraph."
_SOLVED = notebook_with(HOMEWORK, written=WRITTEN)


def solved(**answers):
    """The answered notebook, with other code for the questions named."""
    notebook = deepcopy(_SOLVED)
    for question, source in answers.items():
        notebook["cells"][answer_index(notebook["cells"], question)]["source"] = source
    return notebook


def code(source, **fields):
    cell = {"cell_type": "code", "metadata": {}, "execution_count": None, "outputs": []}
    return {**cell, "source": source, **fields}


def notebook_of(*sources, **metadata):
    cells = [code(source) for source in sources]
    return saved({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4})


def saved(notebook):
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def cells_of(data):
    return as_work(json.loads(data)).cells


GOOD = saved(solved())
CELLS = cells_of(GOOD)
RIVAL = saved(solved(why_scale='why_scale = ["B"]'))
BLANK = HOMEWORK.blank_notebook.read_bytes()
SCRATCH = notebook_of("import numpy as np", "x = np.arange(3)")


def hand_in(tmp_path, files, layout=None):
    """The submissions of a new class folder that holds these files."""
    return find_submissions(
        write(Path(tempfile.mkdtemp(dir=tmp_path)), files), HOMEWORK, None, layout
    )


def work_of(tmp_path, files):
    """The work of a student whose folder holds these files."""
    (submission,) = hand_in(
        tmp_path, {f"s/{name}": data for name, data in files.items()}, "students"
    )
    return submission.read()


def refusal_of(tmp_path, files):
    with pytest.raises(Refusal) as caught:
        work_of(tmp_path, files)
    return caught.value


def outcomes(submissions):
    """For each student: which notebook was read, or the status."""
    known = {cells_of(GOOD): "good", cells_of(RIVAL): "rival", cells_of(BLANK): "blank"}
    found = {}
    for submission in submissions:
        try:
            found[submission.student] = known.get(submission.read().cells, "other")
        except Refusal as refusal:
            found[submission.student] = str(refusal.status)
    assert len({student.casefold() for student in found}) == len(submissions)
    return found
