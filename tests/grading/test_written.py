"""A marker sees all of a written answer, and nothing of ours in it."""

import pytest

from jointlab_grader.grading.written import END, PLACEHOLDER, written_answer
from jointlab_grader.model.course import PACKAGED
from jointlab_grader.model.work import Cell

PCA = PACKAGED.homework("hw4_pca")
LONG = "It does not follow, since two components keep only a quarter of all the variance there is."


def found(between, *, below=(), at_end=(), edit=str):
    cells = []
    for cell in PCA.blank_cells:
        source = between if PLACEHOLDER in cell.source else edit(cell.source)
        cells.append(Cell(cell.kind, source))
        if END in cell.source:
            cells += below
    return written_answer(PCA, "what_the_map_hides", [*cells, *at_end])


@pytest.mark.parametrize("place", ["below", "at_end"])
def test_a_pointer_does_not_hide_the_answer(place):
    assert found("See below:", **{place: [Cell("markdown", LONG)]}) == f"See below:\n\n{LONG}"


def test_an_answer_may_go_on_below_the_markers():
    assert found(LONG, below=[Cell("code", "score(5)")]) == f"{LONG}\n\nscore(5)"


def test_a_note_at_the_end_is_no_part_of_a_whole_answer():
    assert found(LONG, at_end=[Cell("markdown", "I worked with a friend.")]) == LONG


def test_another_release_s_wording_is_not_an_answer():
    def reworded(source):
        return source.replace(" the ", " that ") if source.startswith("#") else source

    assert found("", edit=reworded) == ""


def test_an_inline_picture_gets_a_short_name_that_changes_with_it():
    first, second = (found(f"![plot](data:image/png;base64,{c * 50_000})") for c in "AB")
    assert len(first) < 30
    assert first != second
