"""What is the student's own in a notebook, part by part."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from jointlab_grader.classroom.similar.code import OTHER_CODE, CodeReader, Piece
from jointlab_grader.grading.written import written_answer
from jointlab_grader.model.course import Homework
from jointlab_grader.model.work import Cell

# The parts besides the questions and OTHER_CODE
COMMENTS, CELL_IDS, MISTAKES, IDENTICAL = "(comments)", "(cell ids)", "(mistakes)", "(identical)"
PHRASE_WORDS = 4
WORD = re.compile(r"\w+")
_MAX_TEXT = 20_000  # characters; a longer cell holds data
_MOST_CELLS = 200
_COMMENT = re.compile(r"(?:^|\s)# ?(.*)", re.MULTILINE)
_RANDOM_ID = re.compile(r"(?!cell)[\w-]{8,}")  # unlike the numbers that converters give
_ENOUGH_OWN_CHARACTERS = 300


@dataclass(frozen=True)
class Traits:
    code: dict[str, set[str]]  # by question
    text: dict[str, set[str]]  # the phrases of each written answer, and of the comments
    cell_ids: set[str]
    mistakes: set[str]
    digest: str  # of all their own text; "" if there is too little to tell by


def traits_of(homework: Homework, cells: Sequence[Cell], mistakes: Iterable[str] = ()) -> Traits:
    own = own_cells(homework, cells)
    code = {
        part: {trait for piece in pieces for trait in piece.traits}
        for part, pieces in code_parts(homework, cells).items()
    }
    texts = text_parts(homework, cells)
    typed = [*(cell.source for cell in own if cell.kind == "code"), *texts.values()]
    given_lines = _given_lines(homework)
    added = "\n".join(
        line for text in typed for line in text.split("\n") if line not in given_lines
    )
    digest = hashlib.sha256(added.encode(errors="replace")).hexdigest()
    return Traits(
        code=code,
        text={part: phrases(text) - _given_phrases(homework) for part, text in texts.items()},
        cell_ids={cell.id for cell in own if _RANDOM_ID.fullmatch(cell.id)},
        mistakes=set(mistakes),
        digest=digest if len(added) >= _ENOUGH_OWN_CHARACTERS else "",
    )


def own_cells(homework: Homework, cells: Sequence[Cell]) -> list[Cell]:
    given = _given_sources(homework)
    own = [cell for cell in cells if cell.source.strip() not in given]
    return [cell for cell in own if len(cell.source) <= _MAX_TEXT][:_MOST_CELLS]


def code_parts(homework: Homework, cells: Sequence[Cell]) -> dict[str, list[Piece]]:
    reader = CodeReader({question.name for question in homework.automatic})
    parts = defaultdict(list)
    for cell in own_cells(homework, cells):
        for part, piece in reader.pieces(cell.source) if cell.kind == "code" else ():
            if part != OTHER_CODE or not piece.traits <= _given_traits(homework):
                parts[part].append(piece)
    return parts


def text_parts(homework: Homework, cells: Sequence[Cell]) -> dict[str, str]:
    code = (cell.source for cell in own_cells(homework, cells) if cell.kind == "code")
    return {
        **{q.name: written_answer(homework, q.name, cells)[:_MAX_TEXT] for q in homework.written},
        COMMENTS: "\n\n".join(comment for source in code for comment in _COMMENT.findall(source))[
            :_MAX_TEXT
        ],
    }


def phrases(text: str) -> set[str]:
    """Runs of words within a paragraph."""
    found = set()
    for paragraph in text.casefold().split("\n\n"):
        words = WORD.findall(paragraph)
        starts = range(len(words) - PHRASE_WORDS + 1)
        found |= {" ".join(words[start : start + PHRASE_WORDS]) for start in starts}
    return found


@cache
def _given_sources(homework: Homework) -> frozenset[str]:
    return frozenset(cell.source.strip() for cell in homework.blank_cells) | {""}


@cache
def _given_lines(homework: Homework) -> frozenset[str]:
    return frozenset(line for cell in homework.blank_cells for line in cell.source.split("\n"))


@cache
def _given_phrases(homework: Homework) -> set[str]:
    return {phrase for cell in homework.blank_cells for phrase in phrases(cell.source)}


@cache
def _given_traits(homework: Homework) -> set[str]:
    reader = CodeReader({question.name for question in homework.automatic})
    code = (cell.source for cell in homework.blank_cells if cell.kind == "code")
    return {trait for cell in code for _, piece in reader.pieces(cell) for trait in piece.traits}
