"""Puts sample answers into a homework's notebook."""

import json
import re
import runpy
from collections.abc import Iterable
from functools import cache
from typing import Any

from jointlab_grader.course import Homework
from jointlab_grader.grading.written import PLACEHOLDER
from jointlab_grader.samples import Sample, written_samples
from jointlab_grader.work import Cell, Work

_run = cache(runpy.run_path)


def key(homework: Homework, question: str) -> Any:
    """The `question` object of a hidden test file, or None if it is a plain otter test."""
    return _run(str(homework.hidden_tests / f"{question}.py")).get("question")


def samples_for(homework: Homework, question: str) -> list[Sample]:
    derived = getattr(key(homework, question), "samples", [])
    return [*written_samples(homework.name, question), *derived]


def blank_answer(homework: Homework, question: str) -> Sample:
    cells = json.loads(homework.blank_notebook.read_bytes())["cells"]
    return Sample(question, "blank", "".join(cells[answer_index(cells, question)]["source"]))


def notebook_with(
    homework: Homework, samples: Iterable[Sample] = (), written: str | None = None
) -> Any:
    """The solved notebook as a student would hand it in, with these answers in place of its own."""
    notebook = json.loads(homework.blank_notebook.read_bytes())
    cells, solved = notebook["cells"], json.loads(homework.solved_notebook.read_bytes())["cells"]
    for question in homework.automatic:
        solution = solved[answer_index(solved, question.name)]
        cells[answer_index(cells, question.name)]["source"] = _without_markers(solution["source"])
    for sample in samples:
        cells[answer_index(cells, sample.question)]["source"] = sample.code
    for cell in cells:
        if written is not None and PLACEHOLDER in "".join(cell["source"]):
            cell["source"] = written
    return notebook


def answer_index(cells: list[Any], question: str) -> int:
    """The answer's cell is the one above its check."""
    check = f'grader.check("{question}")'
    return next(i for i, cell in enumerate(cells) if "".join(cell["source"]) == check) - 1


def _without_markers(lines: list[str]) -> str:
    source = re.sub(r'(?ms)^\s*"""\s*# BEGIN PROMPT.*?# END PROMPT\n?', "", "".join(lines))
    return re.sub(r"(?m)^ *# (BEGIN|END) SOLUTION.*\n?| *# SOLUTION.*", "", source)


def as_work(notebook: Any, file: str = "sample.ipynb") -> Work:
    return Work(file, tuple(Cell(c["cell_type"], "".join(c["source"])) for c in notebook["cells"]))
