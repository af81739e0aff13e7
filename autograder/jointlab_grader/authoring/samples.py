"""Reads sample answers, and puts them into a homework's notebook.

They lie beside the hidden test in `<question>.md`: a heading `## right: title` or
`## wrong: cause`, and below it the cell as a block of Python.
"""

import json
import re
from collections.abc import Iterable
from typing import Any

from jointlab_grader.authoring.master.code import without_markers
from jointlab_grader.grading.written import PLACEHOLDER
from jointlab_grader.marking.loading import key
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import AuthorError
from jointlab_grader.model.sample import Sample
from jointlab_grader.model.work import Cell, Work

_SAMPLE = re.compile(
    r"^## (?:right|wrong: (?P<cause>[\w-]+))(?:: (?P<title>.*))?\n+"
    r"```python\n(?P<code>(?s:.*?))\n```",
    re.MULTILINE,
)


def written_samples(homework: Homework, question: str) -> list[Sample]:
    path = homework.hidden_tests / f"{question}.md"
    text = path.read_text(encoding="utf-8-sig") if path.exists() else ""
    found = [
        Sample(question, m["title"] or "", m["code"], m["cause"]) for m in _SAMPLE.finditer(text)
    ]
    for heading in re.finditer(r"^## ", text, re.MULTILINE):
        if not _SAMPLE.match(text, heading.start()):
            raise AuthorError(
                path,
                text.count("\n", 0, heading.start()) + 1,
                "head a sample `## right: any title` or `## wrong: its-cause`, and put a python "
                "block straight below.",
            )
    return found


def samples_for(homework: Homework, question: str) -> list[Sample]:
    derived = getattr(key(homework, question), "samples", [])
    return [*written_samples(homework, question), *derived]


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
        solution = "".join(solved[answer_index(solved, question.name)]["source"])
        cells[answer_index(cells, question.name)]["source"] = without_markers(solution)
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


def as_work(notebook: Any, file: str = "sample.ipynb") -> Work:
    return Work(file, tuple(Cell(c["cell_type"], "".join(c["source"])) for c in notebook["cells"]))
