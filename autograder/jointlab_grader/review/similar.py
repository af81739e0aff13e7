"""The similar pairs, and one pair side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from flask import Blueprint, render_template
from markupsafe import Markup, escape
from werkzeug.exceptions import NotFound

from jointlab_grader.classroom.similar.code import OTHER_CODE, Piece
from jointlab_grader.classroom.similar.pairs import Pair, cells_of, earlier_names, similar_pairs
from jointlab_grader.classroom.similar.traits import (
    COMMENTS,
    IDENTICAL,
    PHRASE_WORDS,
    WORD,
    code_parts,
    phrases,
    text_parts,
)
from jointlab_grader.model.course import Question
from jointlab_grader.pages.markup import coloured
from jointlab_grader.review.desk import Desk, handle, the_desk

routes = Blueprint("similar", __name__)


@dataclass(frozen=True)
class Part:
    name: str
    question: Question | None
    is_code: bool
    is_alike: bool
    sides: tuple[Markup, Markup]


@routes.get("/similar")
def pairs() -> str:
    desk = the_desk()
    return render_template(
        "similar.html",
        pairs=similar_pairs(desk.store),
        not_kept=sum(bool(a.work) and not a.notebook for a in desk.store.handed_in()),
        earlier=len(earlier_names(desk.store)),
        known=desk.outcomes(),
    )


@routes.get("/similar/<first>/<second>")
def side_by_side(first: str, second: str) -> str:
    desk = the_desk()
    for pair in similar_pairs(desk.store):
        if (handle(pair.first), handle(pair.second)) == (first, second):
            shown = sorted(_parts(desk, pair), key=lambda part: not part.is_alike)
            return render_template("pair.html", pair=pair, shown=shown, known=desk.outcomes())
    raise NotFound("These two are not listed as similar.")


def _parts(desk: Desk, pair: Pair) -> Iterator[Part]:
    homework = desk.store.homework
    both = [cells_of(desk.store, name) for name in (pair.first, pair.second)]
    left_code, right_code = (code_parts(homework, cells) for cells in both)
    left_text, right_text = (text_parts(homework, cells) for cells in both)
    questions = {question.name: question for question in homework.questions}
    for name in (*questions, OTHER_CODE, COMMENTS):
        is_code = name not in left_text
        if is_code:
            left, right = left_code.get(name, []), right_code.get(name, [])
            if not any(piece.traits for piece in (*left, *right)):
                continue
            sides = _shaded_code(left, right), _shaded_code(right, left)
        else:
            one, other = left_text[name], right_text[name]
            sides = _shaded_text(one, other), _shaded_text(other, one)
        if any(sides):
            is_alike = name in pair.parts or IDENTICAL in pair.parts
            yield Part(name.strip("()"), questions.get(name), is_code, is_alike, sides)


def _shaded_code(pieces: Sequence[Piece], others: Sequence[Piece]) -> Markup:
    theirs = {trait for piece in others for trait in piece.traits}
    lines = []
    for piece in pieces:
        shared = {number for trait, place in piece.places if trait in theirs for number in place}
        for number, line in enumerate(coloured("\n".join(piece.lines)).split("\n")):
            lines.append(Markup("<mark>{}</mark>").format(line) if number in shared else line)
    return Markup("\n").join(lines).strip("\n")


def _shaded_text(text: str, other: str) -> Markup:
    theirs, words = phrases(other), list(WORD.finditer(text))
    shared: set[int] = set()
    for first, last in zip(words, words[PHRASE_WORDS - 1 :], strict=False):
        if phrases(text[first.start() : last.end()]) & theirs:
            shared.update(range(first.start(), last.end()))
    runs = []
    for is_shared, run in groupby(enumerate(text), lambda letter: letter[0] in shared):
        piece = escape("".join(letter for _, letter in run))
        runs.append(Markup("<mark>{}</mark>").format(piece) if is_shared else piece)
    return Markup().join(runs)
