"""Finds a written answer by the visible text around it."""

import re
from collections.abc import Sequence

from jointlab_grader.course import Homework
from jointlab_grader.work import Cell

START = "**Written answer `{name}`:** write it in the cell below."
END = "*End of the written answer.*"
PLACEHOLDER = "Type your answer here, replacing this text."


def written_answer(homework: Homework, name: str, cells: Sequence[Cell]) -> str:
    """What the student added between the markers. Either marker is enough to find it."""
    given = {line.strip() for cell in homework.blank_cells for line in cell.source.splitlines()}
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
    texts = [re.sub(f"[_*]*{PLACEHOLDER}[_*]*", "", "\n".join(lines)).strip() for lines in answers]
    return "\n\n".join(dict.fromkeys(filter(None, texts)))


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
