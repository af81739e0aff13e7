"""Finds a written answer by the visible text around it."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import NamedTuple

from jointlab_grader.model.course import Homework
from jointlab_grader.model.work import Cell

START = "**Written answer `{name}`:** write it in the cell below."
END = "*End of the written answer.*"
PLACEHOLDER = "Type your answer here, replacing this text."

INLINE_PICTURE = re.compile(r"data:image/[\w+]+;base64,[A-Za-z0-9+/=]+")
_PLACEHOLDER = re.compile(f"[_*]{{0,3}}{re.escape(PLACEHOLDER)}[_*]{{0,3}}")
_NUMBER_AND_POINTS = re.compile(r"Question \d+: | \([\d.]+ points?\)$")
_SHORT_LINE = 20  # shorter ones, such as $$, are anybody's
_FEW_WORDS = 15  # fewer may only say where the answer is


class Line(NamedTuple):
    cell: int
    number: int
    text: str


def written_answers(homework: Homework, cells: Sequence[Cell]) -> dict[str, str]:
    return {q.name: written_answer(homework, q.name, cells) for q in homework.written}


def written_answer(homework: Homework, name: str, cells: Sequence[Cell]) -> str:
    """The answer as text, in which a short name stands for the data of a picture."""
    text = "\n\n".join(cell.source for cell in written_cells(homework, name, cells))
    return INLINE_PICTURE.sub(
        lambda data: f"picture-{hashlib.sha256(data[0].encode()).hexdigest()[:8]}", text
    )


def written_cells(homework: Homework, name: str, cells: Sequence[Cell]) -> list[Cell]:
    """The answer's cells, each cut down to the student's own lines.

    They are those between the markers, and any that were added just below them. If that is
    only a few words, whatever was added near the question or at the notebook's end counts too.
    """
    given = _given_lines(homework)
    lines = [
        Line(index, number, _PLACEHOLDER.sub("", text) if PLACEHOLDER in text else text)
        for index, cell in enumerate(cells)
        for number, text in enumerate(cell.source.splitlines())
    ]
    own = [*_between_markers(name, lines, given), *_just_below(name, lines, given)]
    if sum(len(line.text.split()) for line in own) < _FEW_WORDS:
        own += _elsewhere(homework, name, cells, lines, given)
    once = {(line.cell, line.number): line for line in reversed(own)}
    found: dict[str, Cell] = {}
    for index, group in groupby(sorted(once.values()), lambda line: line.cell):
        if source := "\n".join(line.text for line in group).strip():
            found.setdefault(source, replace(cells[index], source=source))
    return list(found.values())


@cache
def _given_lines(homework: Homework) -> set[str]:
    return {line.strip() for cell in homework.blank_cells for line in cell.source.splitlines()}


def _between_markers(name: str, lines: Sequence[Line], given: set[str]) -> Iterator[Line]:
    """From each start marker to the end marker, or to the next heading or code that we gave."""
    start, inside = START.format(name=name), False
    for line in lines:
        text = line.text
        if start in text:
            inside, text = True, text.split(start, 1)[1]
        if not inside:
            continue
        if _is_boundary(text, given):
            inside = False
        elif END in text:
            inside = False
            yield line._replace(text=text.split(END)[0])
        elif not _is_given(text, given):
            yield line._replace(text=text)


def _just_below(name: str, lines: Sequence[Line], given: set[str]) -> Iterator[Line]:
    """From this question's end marker to the next heading, or anything else that we gave."""
    start = START.format(name=name)
    started = below = False
    for line in lines:
        text = line.text
        started = started or start in text
        if started and END in text:
            started, below, text = False, True, text.split(END, 1)[1]
        if not below:
            continue
        if _is_given(text, given) or _is_boundary(text, given) or text.startswith(("## ", "### ")):
            below = False
        else:
            yield line._replace(text=text)


def _elsewhere(
    homework: Homework, name: str, cells: Sequence[Cell], lines: Sequence[Line], given: set[str]
) -> Iterator[Line]:
    """What was added under the question's heading, and as text in the closing sections."""
    known, ours, closing = _headings(homework, name)
    start, reworded = START.format(name=name), _reworded(homework, cells)
    prompt = set(next(q.prompt for q in homework.written if q.name == name).splitlines()) - {""}
    heading = ""
    for line in lines:
        text = line.text.replace(END, "").replace(start, "")
        if text.startswith("#") and (title := _known_heading(text.strip(), known)):
            heading = title
        elif heading == ours or (heading in closing and cells[line.cell].kind == "markdown"):
            is_ours = text in prompt or _is_given(text, given) or _is_boundary(text, given)
            if not is_ours and line.cell not in reworded:
                yield line._replace(text=text)


@cache
def _headings(homework: Homework, name: str) -> tuple[dict[str, str], str, list[str]]:
    """All of ours by their spellings, that of this question, and those of the closing sections."""
    headings, ours, closing = [], "", []
    for cell in homework.blank_cells:
        if cell.kind == "markdown":
            found = re.findall("(?m)^#+ .*", cell.source)
            headings += found
            closing += found
        if START.format(name=name) in cell.source:
            ours = headings[-1]
        if END in cell.source or cell.source.startswith("grader.check("):
            closing = []
    # Since this notebook was released, settings.toml may have changed numbers and points.
    known = {_NUMBER_AND_POINTS.sub("", each): each for each in headings}
    return known | {each: each for each in headings}, ours, closing


def _known_heading(text: str, known: dict[str, str]) -> str | None:
    return known.get(text) or known.get(_NUMBER_AND_POINTS.sub("", text))


def _reworded(homework: Homework, cells: Sequence[Cell]) -> set[int]:
    """Our own cells as another release worded them: the same heading, and many of its words."""
    ours = {cell.source.partition("\n")[0]: cell.source for cell in homework.blank_cells}
    found = set()
    for index, cell in enumerate(cells):
        heading, _, body = cell.source.partition("\n")
        if not heading.startswith("#") or ours.get(heading) in (None, cell.source):
            continue
        is_whole = set(ours[heading].splitlines()) <= set(cell.source.splitlines())
        words = set(body.split())
        if not is_whole and len(words & set(ours[heading].split())) > len(words) / 3:
            found.add(index)
    return found


def _is_given(text: str, given: set[str]) -> bool:
    return len(text.strip()) >= _SHORT_LINE and text.strip() in given


def _is_boundary(text: str, given: set[str]) -> bool:
    return text.strip() in given and text.strip().startswith(("#", "grader.", "export("))
