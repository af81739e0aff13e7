"""The answer that the student evidently gave is the one that counts."""

from dataclasses import replace

import pytest

from grading.editing import (
    IMAGES,
    PCA,
    SOLVED,
    answering,
    appended,
    check_of,
    code,
    grade,
    inserted,
    losses,
    solved,
)
from jointlab_grader.authoring.samples import blank_answer

PROJECT = """
from sklearn.decomposition import PCA
def project (X, k):
    return PCA(k, svd_solver="full").fit_transform(X)
"""
DATA = next(index for index, cell in enumerate(SOLVED.cells) if "load_digits" in cell.source)


def atop_the_data(line):
    cells = list(SOLVED.cells)
    cells[DATA] = code(f"{line}\n{cells[DATA].source}")
    return replace(SOLVED, cells=tuple(cells))


def below_its_check(question, first, second):
    work = answering(question, first)
    return inserted(work, check_of(work, question) + 1, second)


def above_its_blank(question, source):
    work = answering(question, blank_answer(PCA, question).code)
    return inserted(work, check_of(work, question) - 1, source)


EVIDENT = {
    "a name asked for": atop_the_data('name = input("Name")'),
    "a number asked for": atop_the_data('import getpass\nn = int(getpass.getpass("Number"))'),
    "a choice changed below its check": below_its_check(
        "why_scale", 'why_scale = ["B"]', 'why_scale = ["A", "D"]'
    ),
    "a choice completed below its check": below_its_check(
        "why_scale", 'why_scale = ["A"]', 'why_scale.append("D")'
    ),
    "an array finished below its check": below_its_check(
        "scaled_digits",
        "scaled_digits = pixels - pixels.mean(axis=0)",
        "scaled_digits /= np.maximum(pixels.std(axis=0), 1e-12)",
    ),
    "an array spoilt later": appended(SOLVED, "scaled_digits = scaled_digits + 1"),
    "an annotated answer above its blank": above_its_blank("why_scale", 'why_scale: str = "AD"'),
    "a spaced definition above its blank": above_its_blank("project", PROJECT),
    "a blank left in its cell": answering("why_scale", "why_scale = 'AD'\nwhy_scale = ..."),
    "an open bracket below": answering("project", f"{PROJECT}print(project(pixels, 2).shape"),
    "an open string below": answering("why_scale", "%time why_scale = 'AD'\nprint('done)"),
    "a choice below a line that fails": answering("why_scale", "plot(1 / 0)\nwhy_scale = 'AD'"),
    "prose above": answering("project", f"Here is my answer!{PROJECT}"),
    "sympy": answering(
        "components_needed",
        """
        import sympy
        def components_needed(ratios, fraction):
            return sympy.Integer(int(np.sum(np.cumsum(ratios) < fraction))) + 1
        """,
    ),
    "a later cell that makes warnings errors": appended(
        answering("project", PROJECT.replace("    return", "    np.log(0)\n    return")),
        "import warnings\nwarnings.simplefilter('error')",
    ),
}


@pytest.mark.parametrize("work", EVIDENT.values(), ids=EVIDENT)
def test_it_earns_full_marks(grader, work):
    assert losses(grade(grader, work)) == {}


@pytest.mark.parametrize("second", ["why_scale = 'BC'", "why_scale = list('bc'.upper())"])
def test_a_choice_gets_one_try(grader, second):
    work = below_its_check("why_scale", "why_scale = 'AD'", second)
    assert list(losses(grade(grader, work))) == ["why_scale"]


@pytest.mark.parametrize(("first", "last", "is_right"), [(60, 61, True), (61, 60, False)])
def test_a_typed_number_gets_one_try(grader, first, last, is_right):
    work = solved(IMAGES, covariance_rank=f"covariance_rank = {first}")
    work = appended(work, f"covariance_rank = {last}")
    (mark,) = grade(grader, work, IMAGES, only=["covariance_rank"]).marks
    assert mark.is_right == is_right


def test_an_answer_with_a_syntax_error_is_not_called_blank(grader):
    result = grade(grader, answering("project", "def project(X, k)\n    return X"))
    assert losses(result) == {"project": "syntax-error"}
    assert "SyntaxError: expected ':' (line 1)" in result.cell_failures[0].error


def test_a_generator_without_a_seed_draws_the_same_on_every_run(grader):
    work = appended(SOLVED, "raise ValueError(np.random.default_rng().random())")
    first, second = (grade(grader, work, only=["why_scale"]).cell_failures for _ in range(2))
    assert first == second != ()
