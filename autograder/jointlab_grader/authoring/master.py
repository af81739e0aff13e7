"""Reads a master, and completes it for `otter assign` by a list of small transforms."""

import ast
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import jupytext
import yaml
from nbformat.v4 import new_markdown_cell, new_notebook, new_raw_cell
from otter.assign.blocks import extract_all_fenced_otter_cells

from jointlab_grader.grading import written
from jointlab_grader.marking.loading import load_test_file
from jointlab_grader.model.course import DEMO_TAG, Course, Question
from jointlab_grader.model.errors import UsageError

TOTAL_POINTS = 100
MAX_WRITTEN_POINTS = 10

_ASSIGNMENT_CONFIG = """# ASSIGNMENT CONFIG
init_cell: false
export_cell: false
generate: false
tests: {files: true, ok_format: false}"""
_FORMAT_ONLY = '''""" # BEGIN TEST CONFIG
success_message: The format is fine. This check does not say whether the answer is right.
""" # END TEST CONFIG
'''
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


@dataclass
class _Block:
    """A question's cells, by the part of otter's format that they stand in."""

    opening: Any
    settings: dict[str, Any]
    parts: dict[str, list[Any]] = field(default_factory=dict)


def read_master(course: Course, path: Path) -> tuple[Any, str, list[Question]]:
    """The notebook for `otter assign`, its title, and its questions."""
    homework = path.parent.name
    cells = _cells(path, homework)
    cells[1:1] = _cells(path.parents[1] / "opening.md", homework)
    cells += _cells(path.parents[1] / "closing.md", homework)
    for cell in cells:
        if DEMO_TAG in cell.metadata.get("tags", ()):
            _require_no_bindings(cell.source, homework)

    blocks = _question_blocks(cells)
    questions = [
        _complete(course, block, n, homework, cells) for n, block in enumerate(blocks, start=1)
    ]
    _require_consistency(course, homework, questions)
    title = cells[0].source.splitlines()[0].lstrip("# ")
    notebook = new_notebook(cells=[new_raw_cell(_ASSIGNMENT_CONFIG), *cells], metadata=_METADATA)
    return notebook, title, questions


def _cells(path: Path, homework: str) -> list[Any]:
    text = path.read_text(encoding="utf-8-sig").replace("{homework}", homework)
    # Every heading starts a cell, so that each part and question can be folded and linked to.
    cells = jupytext.reads(text, {"extension": ".md", "split_at_heading": True}).cells
    cells = extract_all_fenced_otter_cells(cells)
    for cell in cells:
        cell.source = cell.source.strip("\n")
        cell.metadata = {key: value for key, value in cell.metadata.items() if key == "tags"}
    return list(cells)


def _question_blocks(cells: list[Any]) -> list[_Block]:
    blocks: list[_Block] = []
    inside: list[str] = []
    for cell in cells:
        boundary = (
            re.match(r"# (BEGIN|END) (\w+)", cell.source) if cell.cell_type == "raw" else None
        )
        if boundary and boundary[1] == "END":
            del inside[-1:]
        elif boundary:
            inside.append(boundary[2])
            if boundary[2] == "QUESTION":
                blocks.append(_Block(cell, yaml.safe_load(cell.source) or {}))
        elif inside and blocks:
            blocks[-1].parts.setdefault(inside[-1], []).append(cell)
    return blocks


def _complete(
    course: Course, block: _Block, number: int, homework: str, cells: list[Any]
) -> Question:
    """Numbers the question and shows its points, which come from its hidden tests."""
    name, prose = block.settings.get("name", "?"), block.parts.get("QUESTION", [])
    heading = re.match(r"### (.+)", prose[0].source) if prose else None
    if not heading or "SOLUTION" not in block.parts:
        raise UsageError(f"{homework}: {name} needs a ### heading first, and a solution")
    title, body = heading[1], prose[0].source[heading.end() :]

    if block.settings.get("manual"):
        rubric = "\n\n".join(cell.source for cell in block.parts["SOLUTION"])
        question = Question(name, title, block.settings.get("points", 0), body.strip(), rubric)
        after = cells.index(block.parts["SOLUTION"][-1]) + 2
        cells.insert(after, new_markdown_cell(written.END))
        cells.insert(cells.index(prose[-1]) + 1, new_markdown_cell(written.START.format(name=name)))
    else:
        hidden = course.hidden_tests(homework) / f"{name}.py"
        if not hidden.exists() or "TESTS" not in block.parts:
            raise UsageError(
                f"{homework}: {name} needs a public test, and hidden tests in {hidden}"
            )
        question = Question(name, title, round(load_test_file(course, hidden).possible, 6))
        block.opening.source += "\npoints: 0"  # of the public tests
        for test in block.parts["TESTS"]:
            if test.source.startswith("def test_format_only"):
                test.source = _FORMAT_ONLY + test.source
    prose[0].source = f"### Question {number}: {title} ({question.points:g} points){body}"
    return question


def _require_no_bindings(source: str, homework: str) -> None:
    """The grader skips demonstrations, so nothing may depend on their having run."""
    pending: list[ast.AST] = [ast.parse(source)]
    while pending:
        node = pending.pop()
        defines = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom
        if isinstance(node, defines) or isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            raise UsageError(f"{homework}: a demonstration cell binds a name: {ast.unparse(node)}")
        # A comprehension's own variable is not seen outside it.
        own = node.target if isinstance(node, ast.comprehension) else None
        pending += [child for child in ast.iter_child_nodes(node) if child is not own]


def _require_consistency(course: Course, homework: str, questions: list[Question]) -> None:
    names = [question.name for question in questions]
    stray = {path.stem for path in course.hidden_tests(homework).glob("*.py")} - set(names)
    total = round(sum(question.points for question in questions), 3)
    by_staff = [question.points for question in questions if question.written]
    if len(set(names)) < len(names):
        raise UsageError(f"{homework}: two questions have the same name")
    if stray:
        raise UsageError(f"{homework}: hidden tests without a question: {', '.join(sorted(stray))}")
    if total != TOTAL_POINTS:
        raise UsageError(f"{homework}: the points add up to {total:g}, not {TOTAL_POINTS}")
    if len(by_staff) > 1 or sum(by_staff) > MAX_WRITTEN_POINTS:
        raise UsageError(
            f"{homework}: at most one written answer, of up to {MAX_WRITTEN_POINTS} points"
        )
