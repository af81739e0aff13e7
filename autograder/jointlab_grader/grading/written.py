"""Finds a written answer by the visible text around it."""

import re
from collections.abc import Sequence

from jointlab_grader.model.course import Homework
from jointlab_grader.model.work import Cell

START = "**Written answer `{name}`:** write it in the cell below."
END = "*End of the written answer.*"
PLACEHOLDER = "Type your answer here, replacing this text."


def written_answer(homework: Homework, name: str, cells: Sequence[Cell]) -> str:
    """What the student added between the markers or, failing that, where else it is likely."""
    given = {line.strip() for cell in homework.blank_cells for line in cell.source.splitlines()}
    return _between_markers(name, cells, given) or _astray(homework, name, cells, given)


def _between_markers(name: str, cells: Sequence[Cell], given: set[str]) -> str:
    """Either marker is enough."""
    start = START.format(name=name)
    lines = [line for cell in cells for line in (*cell.source.splitlines(), "")]
    answers = []
    for index, line in enumerate(lines):
        if start in line:
            answers.append([line.split(start, 1)[1], *_own_lines(lines[index + 1 :], given)])
            if len(answers) > 10:  # each copy of the marker costs a pass over the lines
                break
    if not answers and (ends := [i for i, line in enumerate(lines) if END in line]):
        answers.append(_own_lines(lines[: ends[-1]][::-1], given)[::-1])
    texts = map(_text, answers)
    return "\n\n".join(dict.fromkeys(filter(None, texts)))


def _astray(homework: Homework, name: str, cells: Sequence[Cell], given: set[str]) -> str:
    """What was added under the question's heading, or else as text below the last heading."""
    headings, ours = [], ""
    for cell in homework.blank_cells:
        if cell.kind == "markdown":
            headings += re.findall("(?m)^#+ .*", cell.source)
        if START.format(name=name) in cell.source:
            ours = headings[-1]
    under_question, at_end, heading = [], [], ""
    for cell in cells:
        for line in cell.source.splitlines():
            if line.strip() in headings:
                heading = line.strip()
            elif line.strip() and line.strip() in given:
                continue
            elif heading == ours:
                under_question.append(line.replace(END, ""))
            elif heading == headings[-1] and cell.kind == "markdown":
                at_end.append(line)
    return _text(under_question) or _text(at_end)


def _text(lines: Sequence[str]) -> str:
    return re.sub(f"[_*]*{PLACEHOLDER}[_*]*", "", "\n".join(lines)).strip()


def _own_lines(lines: Sequence[str], given: set[str]) -> list[str]:
    """The lines up to the end marker, or to the next heading or code that the notebook gave."""
    own: list[str] = []
    for line in lines:
        text = line.strip()
        if END in line:
            return [*own, line.split(END)[0]]
        if text in given and text.startswith(("#", "grader.", "export(")):
            break
        if text not in given or len(text) < 20:  # short lines such as $$ are anybody's
            own.append(line)
    return own
