"""Copies come first, and those who merely follow the hints are not listed."""

import random
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jointlab_grader.authoring.disguise import disguised
from jointlab_grader.authoring.samples import as_work
from jointlab_grader.classroom.similar import table
from jointlab_grader.classroom.similar.evidence import likenesses
from jointlab_grader.classroom.similar.traits import CELL_IDS, COMMENTS, IDENTICAL, traits_of
from jointlab_grader.model.work import Cell
from review.independent import PCA, SETS, notebook

WRITTEN = PCA.written[0].name
CODED = [name for name, code in SETS[0].items() if "\n" in code and name != WRITTEN]
HINTS = {
    **SETS[0],
    WRITTEN: "",
    "scaled_digits": "from sklearn.preprocessing import StandardScaler\n"
    "scaled_digits = StandardScaler().fit_transform(pixels)",
}


def traits(made, *added):
    return traits_of(PCA, [*as_work(made).cells, *added])


@cache
def independent():
    return [traits(notebook(answers)) for answers in SETS]


def listed(works):
    return {(pair.first, pair.second): pair.parts for pair in likenesses(works, len(works))}


def test_no_independent_pair_is_listed():
    assert len(SETS) == 100
    assert listed(independent()) == {}


@pytest.mark.parametrize("size", [2, 5, 30, 100])
def test_disguised_copies_and_nothing_else_are_listed(size):
    rng = random.Random(size)
    sources = rng.sample(range(size), max(1, size // 10))
    copies = [disguised(PCA, notebook({**SETS[source], WRITTEN: ""}), rng) for source in sources]
    found = listed([*independent()[:size], *map(traits, copies)])
    assert set(found) == {(source, size + number) for number, source in enumerate(sources)}


def test_a_copy_of_half_the_answers_is_listed_with_those_answers():
    taken = {name: SETS[20][name] for name in CODED[::2]}
    works = list(independent())
    works[70] = traits(disguised(PCA, notebook(SETS[70] | taken), random.Random(0)))
    assert set(listed(works)) == {(20, 70)}
    assert set(listed(works)[20, 70]) >= set(taken)


@pytest.mark.slow
@pytest.mark.parametrize(("copied", "at_least"), [(10, 100), (5, 95), (3, 45)])
def test_every_set_is_copied_in_turn(copied, at_least):
    """Gives the table in docs/review.md. Each copyist keeps the rest of their own answers."""
    rng, found = random.Random(0), 0
    for first in range(10):
        works, planted = list(independent()), set()
        for source in range(first, 100, 10):
            copyist = (source + 5) % 100
            taken = {name: SETS[source][name] for name in rng.sample(CODED, copied)}
            works[copyist] = traits(disguised(PCA, notebook(SETS[copyist] | taken), rng))
            planted.add((min(source, copyist), max(source, copyist)))
        assert set(listed(works)) <= planted
        found += len(listed(works))
    print(f"{copied} of {len(CODED)} answers copied: {found} of 100 listed")
    assert found >= at_least


def test_a_third_of_a_class_may_follow_the_hints_alike():
    rng = random.Random(0)
    followers = []
    for number in range(35):
        answers = HINTS | {WRITTEN: SETS[65 + number][WRITTEN]}
        answers |= {name: rng.choice(SETS[:65])[name] for name in rng.sample(CODED, 1)}
        followers.append(traits(disguised(PCA, notebook(answers), rng)))
    assert listed([*independent()[:65], *followers]) == {}


def test_two_identical_notebooks_are_listed_even_in_a_class_of_two():
    assert IDENTICAL in listed([traits(notebook(HINTS))] * 2)[0, 1]


def test_blank_notebooks_are_not_alike():
    assert listed([traits_of(PCA, PCA.blank_cells)] * 3 + independent()[:10]) == {}


def test_a_shared_written_answer_comment_or_cell_id_is_enough():
    comment = "# this took me all night because the stupid axis was the wrong way round again ugh"
    works = list(independent())
    works[1] = traits(notebook(SETS[1] | {WRITTEN: f"In short: {SETS[3][WRITTEN]}"}))
    for number in (40, 80):
        works[number] = traits(notebook(SETS[number]), Cell("code", f"x = {number}", "9f2c41d7"))
    for number in (2, 11):
        works[number] = traits(notebook(SETS[number]), Cell("code", comment))
    strongest = {pair: parts[0] for pair, parts in listed(works).items()}
    assert strongest == {(1, 3): WRITTEN, (40, 80): CELL_IDS, (2, 11): COMMENTS}


def test_many_copies_of_one_file_make_few_rows_and_leave_nobody_out():
    found = listed([independent()[5]] * 60)
    assert len(found) <= 600
    assert {student for pair in found for student in pair} == set(range(60))


def test_works_that_are_only_compared_with_make_no_pair_among_themselves():
    works = independent()[:20]
    copy = replace(works[3], digest="")
    found = likenesses([*works, copy, independent()[50], independent()[50]], ours=20)
    assert [(pair.first, pair.second) for pair in found] == [(3, 20)]


def test_comparing_one_work_at_a_time_changes_nothing(monkeypatch):
    works = [*independent(), *(replace(work, digest="") for work in independent()[::20])]
    at_once = likenesses(works, len(works))
    monkeypatch.setattr(table, "_PAIRS_AT_ONCE", 1)
    assert len(at_once) == 5
    assert likenesses(works, len(works)) == at_once


PIECES = ["def project(X):\n", "    ", "return ", "x", " = ", "(", ")", "[", "\n", "%time ", "\0"]
PIECES += ["lambda: ", "f'{x}'", "9" * 5000, "-" * 3000, "\r", "\ud800", "match x:\n case 1: y\n"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_no_cell_hides_the_answers_around_it(source):
    found = traits(notebook(SETS[0]), Cell("code", source)).code
    assert all(found[part] >= ours for part, ours in independent()[0].code.items())
