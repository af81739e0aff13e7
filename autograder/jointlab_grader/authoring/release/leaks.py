"""Searches the files meant for students for solutions, hidden tests and answer keys."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np

from jointlab.verdict import WrongAnswer
from jointlab_grader.authoring.samples import answer_index, blank_answer, notebook_with
from jointlab_grader.marking import Value
from jointlab_grader.marking.loading import key, public_cases
from jointlab_grader.model.course import Course, Homework
from jointlab_grader.model.files import Files

_STAFF_ONLY = re.compile(
    r"# *(?:BEGIN |END )?(?:SOLUTION|HIDDEN)\b|hidden *= *True|jointlab_(?:grader|reference)"
)
# A few lines in common are chance. Most of a secret's text in one file is a copy.
_SHARE_THAT_LEAKS = 0.8
_SHORTEST_SECRET = 12


def leaks(homework: Homework, files: Files) -> list[str]:
    """Each leak, as a sentence. The helper is shared, so every homework's secrets count."""
    found = []
    for name, content in sorted(files.items()):
        text = content.decode(errors="replace")
        if name.endswith(".ipynb"):
            cells = json.loads(content)["cells"]
            text = "\n".join("".join(cell["source"]) for cell in cells)
            found += [f"{name} {leak}" for leak in _in_cells(cells, homework)]
        if marker := _STAFF_ONLY.search(text):
            found.append(f"{name} holds `{marker[0]}`")
        found += [f"{name} holds {secret}" for secret in _copied_into(homework.course, text)]
    return found + [
        f"the public test of {question.name} gives away its answer"
        for question in homework.automatic
        if _tells_the_key(homework, question.name)
    ]


def _in_cells(cells: list[Any], homework: Homework) -> Iterator[str]:
    """An answer filled in, in whatever style, or the output of a run."""
    names = {question.name for question in homework.automatic}
    for number, cell in enumerate(cells, start=1):
        if cell.get("outputs"):
            yield f"has stored output in cell {number}"
        if cell["cell_type"] == "code":
            for name, definition in _definitions("".join(cell["source"])):
                blanks = (getattr(node, "value", None) is ... for node in ast.walk(definition))
                if name in names and not any(blanks):
                    yield f"answers {name} in cell {number}"


def _definitions(source: str) -> Iterator[tuple[str, ast.stmt]]:
    with suppress(SyntaxError):  # a cell with a magic
        for node in ast.parse(source).body:
            if isinstance(node, ast.FunctionDef):
                yield node.name, node
            elif isinstance(node, ast.Assign):
                yield from ((ast.unparse(target), node) for target in node.targets)


def _copied_into(course: Course, text: str) -> Iterator[str]:
    squeezed = _squeeze(text)
    for secret, lines in _secrets(course).items():
        size = sum(map(len, lines))
        copied = sum(len(line) for line in lines if line in squeezed)
        if size >= _SHORTEST_SECRET and copied >= _SHARE_THAT_LEAKS * size:
            yield secret


@cache
def _secrets(course: Course) -> dict[str, set[str]]:
    """The lines of each secret, less those that its question gives."""
    reference = dict(_reference_bodies(course))
    secrets = {}
    for homework in course.homeworks:
        solved = notebook_with(homework)["cells"]
        for question in homework.written:
            model_answer, _, rubric = question.rubric.partition("\n\n")
            secrets[f"the model answer to {question.name}"] = _lines(model_answer)
            secrets[f"the rubric of {question.name}"] = _lines(rubric)
        for name in (question.name for question in homework.automatic):
            given = _lines(blank_answer(homework, name).code)
            solution = solved[answer_index(solved, name)]["source"]
            hidden = (homework.hidden_tests / f"{name}.py").read_text(encoding="utf-8")
            secrets[f"the solution of {name}"] = _lines(solution) - given
            secrets[f"the reference for {name}"] = _lines(reference.get(name, "")) - given
            secrets[f"the hidden test of {name}"] = _lines(hidden)
    return secrets


def _reference_bodies(course: Course) -> Iterator[tuple[str, str]]:
    for path in course.reference.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        for name, node in _definitions(source):
            if isinstance(node, ast.FunctionDef):
                code = [part for part in node.body if not isinstance(part, ast.Expr)]
                yield name, "\n".join(ast.get_source_segment(source, part) or "" for part in code)


def _lines(text: str) -> set[str]:
    lines = (line.split("  #")[0].strip() for line in text.splitlines())
    return {_squeeze(line) for line in lines if not line.startswith(("#", "import ", "from "))}


def _squeeze(text: str) -> str:
    return re.sub(r"""[\s"']""", "", text)


def _tells_the_key(homework: Homework, name: str) -> bool:
    """Whether students could find a choice or a number by trying values on its public test."""
    question = key(homework, name)
    if isinstance(question, Value) and np.ndim(right := question.expected) == 0:
        wrong = [right - 1, right + 1, right * 0.9, right * 1.1]
    else:
        codes = [sample.code for sample in getattr(question, "samples", []) if sample.cause]
        wrong = [ast.literal_eval(code.partition(" = ")[2]) for code in codes]
    return bool(wrong) and not any(_passes(homework, name, answer) for answer in wrong)


def _passes(homework: Homework, name: str, answer: Any) -> bool:
    try:
        for case in public_cases(homework, name):
            case.body.call_func({name: answer})
    except WrongAnswer:
        return False
    return True
