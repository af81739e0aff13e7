"""What is not graded gets a status, and a message that names the file and the cause."""

import zipfile

import pytest

from intake.downloads import zipped
from intake.handins import (
    BLANK,
    CELLS,
    GOOD,
    HOMEWORK,
    RIVAL,
    SCRATCH,
    cells_of,
    code,
    notebook_of,
    refusal_of,
    saved,
    solved,
    work_of,
)
from jointlab_grader.model.course import PACKAGED, Homework, Question
from jointlab_grader.model.results import Status


def encrypted():
    data = bytearray(zipped({"a.ipynb": GOOD}))
    data[data.rindex(b"PK\1\2") + 8] |= 1
    return bytes(data)


def corrupted():
    return zipped({"a.ipynb": GOOD}, zipfile.ZIP_STORED).replace(b"why_scale", b"why_scalf", 1)


R_KERNEL = {"name": "ir", "language": "R"}
UNREADABLE = [
    ("a.ipynb", b"", "is empty"),
    ("a.ipynb", b" \r\n", "is empty"),
    ("a.zip", b"", "is empty"),
    ("a.ipynb", notebook_of(), "empty notebook"),
    ("a.ipynb", GOOD[: len(GOOD) // 2], "cut short"),
    ("a.ipynb", GOOD[len(GOOD) // 2 :], "beginning is damaged"),
    ("a.ipynb", GOOD.replace(b"\n", b"\n<<<<<<< HEAD\n", 1), "line 2"),
    ("a.ipynb", b"\0" * 5000, "not a notebook"),
    ("a.ipynb", b'{"name": 1}', "lists no cells"),
    ("a.ipynb", b'{"cells": [1]}', "damaged"),
    ("a.ipynb", b'{"cells": [{"source": [1]}]}', "not text"),
    ("a.pdf", b"%PDF-1.7", "PDF"),
    ("a.ipynb", b"%PDF-1.7", "PDF"),
    ("a.html", b"<p>", "HTML"),
    ("a.ipynb", b"\n<!DOCTYPE html>", "HTML"),
    ("a.zip", zipped({"a.pdf": b"%PDF", "notes.txt": "hello"}), "PDF"),
    ("a.docx", zipped({"word/document.xml": ""}), "word-processor"),
    ("a.tar.gz", b"\x1f\x8b", "not a zip"),
    ("a.ipynb", notebook_of("project <- function(X, k) X"), "an R notebook"),
    ("a.ipynb", notebook_of("why_scale = c('A')", kernelspec=R_KERNEL), "an R notebook"),
    ("a.Rmd", b"---", "in R"),
    ("a.zip", zipped({"a.ipynb": GOOD})[:-40], "damaged or cut short"),
    ("a.zip", corrupted(), "damaged"),
    ("a.zip", encrypted(), "password"),
    ("a.zip", zipped({"a.ipynb": GOOD}, zipfile.ZIP_BZIP2), "compression method"),
    ("a.zip", zipped({"../a.ipynb": GOOD}), "leads out"),
]


@pytest.mark.parametrize(
    ("name", "data", "cause"), UNREADABLE, ids=[f"{n}: {cause}" for n, _, cause in UNREADABLE]
)
def test_unreadable(tmp_path, name, data, cause):
    refusal = refusal_of(tmp_path, {name: data})
    assert refusal.status is Status.UNREADABLE
    assert refusal.message.startswith(f"s/{name}")
    assert cause in refusal.message


@pytest.mark.parametrize("beside", [BLANK, SCRATCH], ids=["blank", "scratch"])
def test_a_damaged_notebook_is_not_hidden_by_a_lesser_one(tmp_path, beside):
    refusal = refusal_of(tmp_path, {"a.ipynb": beside, "mine.ipynb": GOOD[:-500]})
    assert refusal.message.startswith("s/mine.ipynb is cut short")


def test_nothing_handed_in(tmp_path):
    assert refusal_of(tmp_path, {".DS_Store": b""}).status is Status.MISSING
    assert refusal_of(tmp_path, {"a.zip": zipped({})}).status is Status.MISSING


def test_another_homework_is_named_even_if_it_shares_a_question(tmp_path, monkeypatch):
    questions = tuple(Question(name, "", 1) for name in ("first", "second", "project"))
    monkeypatch.setitem(
        vars(PACKAGED), "homeworks", (HOMEWORK, Homework(PACKAGED, "hw9_x", "", questions))
    )
    other = notebook_of("first = 1", "second = 2", "def project(): 3")
    refusal = refusal_of(tmp_path, {"hw4_pca.ipynb": other})
    assert refusal.status is Status.OTHER_HOMEWORK
    assert "s/hw4_pca.ipynb is hw9_x, not hw4_pca" in refusal.message
    assert work_of(tmp_path, {"hw4_pca.ipynb": other, "b.ipynb": GOOD}).cells == CELLS


@pytest.mark.parametrize("other", [other for other in PACKAGED.homeworks if other != HOMEWORK])
def test_the_other_homeworks_of_the_course(tmp_path, other):
    for notebook in (other.blank_notebook, other.solved_notebook):
        assert f"is {other.name}," in refusal_of(tmp_path, {"a": notebook.read_bytes()}).message


@pytest.mark.parametrize(
    "data",
    [
        SCRATCH,
        notebook_of("project = 1", "grader.check('q1')"),
        notebook_of("def plot_embedding(Z, y): 1", "def project(): 1"),
    ],
)
def test_a_notebook_from_another_course(tmp_path, data):
    refusal = refusal_of(tmp_path, {"hw4_pca.ipynb": data})
    assert refusal.status is Status.OTHER_HOMEWORK
    assert "nor several of the answers of hw4_pca" in refusal.message


def test_several_answers_or_the_text_make_a_notebook_this_homeworks(tmp_path):
    bare = notebook_of("project = 1", "why_scale = 'A'", "def plot_embedding(): 1")
    prose = [cell for cell in solved()["cells"] if cell["cell_type"] == "markdown"]
    started = saved({"cells": [*prose, code("project = 1")]})
    for data in (bare, started):
        assert work_of(tmp_path, {"a.ipynb": data}).cells == cells_of(data)


def test_two_different_attempts(tmp_path):
    refusal = refusal_of(tmp_path, {"a.ipynb": GOOD, "b.ipynb": RIVAL, "c.ipynb": BLANK})
    assert refusal.status is Status.AMBIGUOUS
    assert refusal.message.startswith("s/a.ipynb and s/b.ipynb are different attempts")


def test_attempts_that_each_hold_an_answer_that_the_other_lacks(tmp_path):
    first = saved(solved(why_scale="why_scale = ..."))
    second = saved(solved(scaled_digits="scaled_digits = ..."))
    assert refusal_of(tmp_path, {"a.ipynb": first, "b.ipynb": second}).status is Status.AMBIGUOUS


def test_exports_that_differ_in_most_answers_are_not_one_persons_drafts(tmp_path):
    other = saved(solved(**{q.name: f"{q.name} = 1" for q in HOMEWORK.automatic}))
    files = {
        f"hw4_pca_2030_03_0{day}T10_00_00_1.zip": zipped({"hw4_pca.ipynb": data})
        for day, data in enumerate([GOOD, other], start=1)
    }
    assert refusal_of(tmp_path, files).status is Status.AMBIGUOUS


def test_attempts_that_differ_only_in_a_written_answer(tmp_path):
    files = {"a.ipynb": GOOD, "b.ipynb": GOOD.replace(b"but complete", b"and brief")}
    assert refusal_of(tmp_path, files).status is Status.AMBIGUOUS
