"""Runs `otter assign`, and makes its output the same on every run."""

import json
import re
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import nbformat
import otter.assign
from otter.assign.utils import AssignNotebookFormatException

from jointlab.progress import QUESTION_LIST, Listed
from jointlab_grader.authoring.master.complete import Master, read_master
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import AuthorError

_TEST_HEADER = '''"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
'''
_PDF_MARKER = re.compile(r"<!-- (BEGIN|END) QUESTION -->\s*")


@dataclass(frozen=True)
class Built:
    stale: list[Path]  # from the course's root
    summary: str
    listing: str


def build(homework: Homework, *, check: bool = False) -> Built:
    """Writes the generated files that are stale, or with `check` only lists them."""
    master = read_master(homework)
    files = _generated_files(homework, master)
    stale = []
    for path in sorted({*files, *homework.public_tests.glob("*.py")}):
        # Read as text, because Git on Windows may have changed the line ends.
        if files.get(path) != (path.read_text("utf-8", "replace") if path.exists() else None):
            stale.append(path.relative_to(homework.course.root))
            if not check:
                _replace(path, files.get(path))
    return Built(stale, master.summary, master.listing)


def _replace(target: Path, text: str | None) -> None:
    if text is None:
        target.unlink()
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(text.encode())


def _generated_files(homework: Homework, master: Master) -> dict[Path, str]:
    with tempfile.TemporaryDirectory() as folder:
        out = _assign(homework, master.notebook, Path(folder))
        texts = {
            homework.blank_notebook: _tidy(out / "student" / "master.ipynb"),
            homework.solved_notebook: _tidy(out / "autograder" / "master.ipynb"),
            homework.outline: json.dumps(master.outline, indent=1, ensure_ascii=False),
            homework.public_tests / QUESTION_LIST: _question_list(master),
        }
        for test in (out / "student" / "tests").glob("*.py"):
            # Otter reads tests in the local encoding, which on Windows is not UTF-8.
            source = test.read_text().rstrip().encode("ascii", "backslashreplace").decode()
            texts[homework.public_tests / test.name] = _TEST_HEADER + source
    return {path: f"{text}\n" for path, text in texts.items()}


def _question_list(master: Master) -> str:
    """What the notebook's own messages know of the questions."""
    questions = master.outline["questions"]
    listed = (Listed(q["number"], q["name"], written=bool(q["rubric"])) for q in questions)
    return json.dumps(list(map(asdict, listed)), indent=1)


def _assign(homework: Homework, notebook: Any, folder: Path) -> Path:
    master, out = folder / "master.ipynb", folder / "out"
    nbformat.write(notebook, master)
    # Otter leaves a temporary folder behind, so have it made inside ours.
    usual, tempfile.tempdir = tempfile.tempdir, str(folder)
    try:
        otter.assign.main(str(master), str(out), no_pdfs=True, no_run_tests=True)
    except (AssignNotebookFormatException, AssertionError, TypeError, ValueError) as error:
        problem = f"otter cannot read this master: {str(error).splitlines()[0]}"
        raise AuthorError(homework.master, None, problem) from error
    finally:
        tempfile.tempdir = usual
    return out


def _tidy(path: Path) -> str:
    """With fixed cell ids, and without otter's markers for a PDF that we never make."""
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        cell.source = _PDF_MARKER.sub("", cell.source)
    notebook.cells = [cell for cell in notebook.cells if cell.source.strip()]
    for number, cell in enumerate(notebook.cells, start=1):
        cell.id = f"cell-{number}"
    return str(nbformat.writes(notebook))
