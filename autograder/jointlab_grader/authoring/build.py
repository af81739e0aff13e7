"""Runs `otter assign`, and makes its output the same on every run."""

import json
import re
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

import nbformat
import otter.assign
from otter.assign.utils import AssignNotebookFormatException

from jointlab_grader.authoring.master import read_master
from jointlab_grader.model.course import Course
from jointlab_grader.model.errors import UsageError

_TEST_HEADER = '''"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
'''
_PDF_MARKER = re.compile(r"<!-- (BEGIN|END) QUESTION -->\s*")


def build(course: Course, homework: str | None = None, *, check: bool = False) -> list[Path]:
    """Writes the generated files that are stale, or with `check` only lists them."""
    masters = sorted(course.root.glob(f"solutions/{homework or ''}*/master.md"))
    if not masters:
        raise UsageError(f"unknown homework {homework!r}: it has no solutions/<name>/master.md")
    stale = []
    for master in masters:
        files = generated_files(course, master)
        removed = course.root.glob(f"assignments/{master.parent.name}/tests/*.py")
        for path in sorted({*files, *(path.relative_to(course.root) for path in removed)}):
            target = course.root / path
            if files.get(path) != (target.read_bytes() if target.exists() else None):
                stale.append(path)
                if not check:
                    _replace(target, files.get(path))
    return stale


def _replace(target: Path, content: bytes | None) -> None:
    if content is None:
        target.unlink()
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)


def generated_files(course: Course, master: Path) -> dict[Path, bytes]:
    """Their contents, by their paths in the course."""
    name = master.parent.name
    notebook, title, questions = read_master(course, master)
    outline = {"title": title, "questions": [asdict(question) for question in questions]}
    student, staff, file = Path("assignments", name), Path("solutions", name), f"{name}.ipynb"
    with tempfile.TemporaryDirectory() as folder:
        out = _assign(notebook, Path(folder, file))
        texts = {
            student / file: _tidy(out / "student" / file),
            staff / file: _tidy(out / "autograder" / file),
            staff / "outline.json": json.dumps(outline, indent=1, ensure_ascii=False),
        }
        for test in (out / "student" / "tests").glob("*.py"):
            # Otter reads tests in the local encoding, which on Windows is not UTF-8.
            source = test.read_text().rstrip().encode("ascii", "backslashreplace").decode()
            texts[student / "tests" / test.name] = _TEST_HEADER + source
    if leak := re.search(r".*# ?(BEGIN |END )?SOLUTION.*", texts[student / file]):
        raise UsageError(f"{name}: a solution stands outside a solution block: {leak[0].strip()}")
    return {path: f"{text}\n".encode() for path, text in texts.items()}


def _assign(notebook: Any, master: Path) -> Path:
    nbformat.write(notebook, master)
    out = master.parent / "out"
    # Otter leaves a temporary folder behind, so have it made inside ours.
    usual, tempfile.tempdir = tempfile.tempdir, str(master.parent)
    try:
        otter.assign.main(str(master), str(out), no_pdfs=True, no_run_tests=True)
    except (AssignNotebookFormatException, AssertionError, ValueError) as error:
        raise UsageError(f"{master.stem}: {str(error).splitlines()[0]}") from error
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
