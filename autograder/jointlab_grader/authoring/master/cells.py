"""Splits a master into cells that know their line and their question."""

import re
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import jupytext
import yaml
from otter.assign.blocks import extract_all_fenced_otter_cells

from jointlab_grader.model.course import DEMO_TAG, Homework
from jointlab_grader.model.errors import AuthorError, did_you_mean
from jointlab_grader.model.results import CellFailure

_BOUNDARY = re.compile(r"#\s+(BEGIN|END)\s+(QUESTION|SOLUTION|TESTS|PROMPT)\b", re.IGNORECASE)
_QUESTION_KEYS = ("name", "manual", "points", "check_cell", "export", "all_or_nothing")


@dataclass(eq=False)
class MasterCell:
    kind: str
    source: str
    path: Path
    line: int
    tags: list[str] = field(default_factory=list)
    question: str = ""  # the one in whose block it stands
    part: str = ""  # of that block: QUESTION, SOLUTION, TESTS or PROMPT; otter's markers have none

    @property
    def is_demonstration(self) -> bool:
        return DEMO_TAG in self.tags

    def error(self, problem: str, line: int | None = 1) -> AuthorError:
        """`line` counts from the top of the cell."""
        return AuthorError(self.path, self.line + (line or 1) - 1, problem)

    def with_text(self, source: str) -> MasterCell:
        return MasterCell("markdown", source, self.path, self.line)


@dataclass
class Block:
    """A question, from `# BEGIN QUESTION` to `# END QUESTION`."""

    config: dict[str, Any]
    cells: list[MasterCell]

    @property
    def name(self) -> str:
        return str(self.config["name"])

    @property
    def written(self) -> bool:
        return bool(self.config.get("manual"))

    @property
    def solution(self) -> str:
        return "\n\n".join(cell.source for cell in self.part("SOLUTION"))

    def part(self, name: str) -> list[MasterCell]:
        return [cell for cell in self.cells if cell.part == name]

    def error(self, problem: str) -> AuthorError:
        return self.cells[0].error(problem)


def read_cells(homework: Homework) -> list[MasterCell]:
    """The master's cells, with the course's opening and closing."""
    cells = _cells(homework.master, homework.name)
    if not cells or cells[0].kind != "markdown" or not cells[0].source.startswith("# "):
        raise AuthorError(homework.master, 1, "begin with the title, as `# Homework 1: ...`.")
    opening, closing = (
        _cells(homework.master.parents[1] / name, homework.name)
        for name in ("opening.md", "closing.md")
    )
    return [cells[0], *opening, *cells[1:], *closing]


def cell_failure(homework: Homework, failure: CellFailure) -> str:
    """The error of a notebook's cell, at the master's cell that is most like it."""
    code = [cell for cell in read_cells(homework) if cell.kind == "code" and cell.part != "TESTS"]
    nearest = max(code, key=lambda cell: SequenceMatcher(a=cell.source, b=failure.source).ratio())
    # The rest is advice for students.
    return str(nearest.error(f"this cell stops with {failure.error.splitlines()[0]}"))


def _cells(path: Path, homework: str) -> list[MasterCell]:
    try:
        text = path.read_text(encoding="utf-8-sig").replace("{homework}", homework)
    except FileNotFoundError:
        problem = "this file is missing. Copy it from a course made by `jointlab init`."
        raise AuthorError(path, None, problem) from None
    except UnicodeDecodeError:
        raise AuthorError(path, None, "save this file as UTF-8.") from None
    lines = text.split("\n")
    _require_closed_fences(path, lines)
    # Every heading starts a cell, so that each part and question can be folded and linked to.
    nodes = jupytext.reads(text, {"extension": ".md", "split_at_heading": True}).cells
    cells, position = [], 0
    for node in extract_all_fenced_otter_cells(nodes):
        source = node.source.strip("\n")
        first = source.partition("\n")[0]
        start = next((i for i in range(position, len(lines)) if lines[i] == first), position)
        position = start + source.count("\n") + 1
        tags = node.metadata.get("tags", [])
        if source.strip():
            cells.append(MasterCell(node.cell_type, source, path, start + 1, tags))
    return cells


def _require_closed_fences(path: Path, lines: list[str]) -> None:
    opened = None
    for number, line in enumerate(lines, start=1):
        if opened and line.rstrip() == "```":
            opened = None
        elif re.match(r"```(otter|python)\b", line):
            if opened:
                break
            opened = number
    if opened:
        raise AuthorError(path, opened, "this block is not closed. End it with a line of ```.")


def question_blocks(cells: list[MasterCell]) -> list[Block]:
    """Also tells each cell which question and part it stands in."""
    blocks: list[Block] = []
    inside: list[tuple[str, MasterCell]] = []
    for cell in cells:
        if cell.kind != "raw":
            cell.part = inside[-1][0] if inside else ""
            belongs = bool(inside)
        else:
            _cross(cell, inside)
            if inside and inside[0][1] is cell:
                blocks.append(Block(_config(cell), []))
            belongs = True
        if belongs:
            cell.question = blocks[-1].name
            blocks[-1].cells.append(cell)
    if inside:
        part, cell = inside[-1]
        raise cell.error(f"this block has no end. Add an otter block with `# END {part}`.")
    return blocks


def _cross(cell: MasterCell, inside: list[tuple[str, MasterCell]]) -> None:
    """Enters or leaves the part that this marker names."""
    boundary = _BOUNDARY.match(cell.source)
    if not boundary:
        raise cell.error(
            "an otter block starts with `# BEGIN` or `# END`, then QUESTION, SOLUTION or TESTS."
        )
    begins, part = boundary[1].upper() == "BEGIN", boundary[2].upper()
    expected_depth = 0 if part == "QUESTION" else 1
    if begins and len(inside) == expected_depth:
        inside.append((part, cell))
    elif not begins and inside and inside[-1][0] == part:
        inside.pop()
    elif inside and len(inside) > expected_depth:
        open_part, opening = inside[-1]
        raise cell.error(f"put `# END {open_part}` before this, to close line {opening.line}.")
    else:
        raise cell.error(f"put `# BEGIN {'QUESTION' if begins else part}` before this.")


def _config(cell: MasterCell) -> dict[str, Any]:
    try:
        config = yaml.safe_load(cell.source)
    except yaml.YAMLError:
        config = None
    if not isinstance(config, dict):
        raise cell.error("below this line write `name: my_answer`, with a space after the colon.")
    for key in config:
        if key not in _QUESTION_KEYS:
            advice = did_you_mean(str(key), _QUESTION_KEYS[:3])
            raise cell.error(f"a question has no setting {key!r}. {advice}")
    name = config.get("name")
    if not (isinstance(name, str) and name.isascii() and name.isidentifier()):
        raise cell.error("give the question the name of its answer, as `name: my_answer`.")
    return config
