"""The solved PCA notebook, to be edited as students edit theirs."""

from dataclasses import replace
from textwrap import dedent

from jointlab_grader.authoring.samples import as_work, notebook_with
from jointlab_grader.model.course import PACKAGED
from jointlab_grader.model.results import Status
from jointlab_grader.model.sample import Sample
from jointlab_grader.model.work import Cell

KDE, PCA, IMAGES = map(PACKAGED.homework, ("hw2", "hw4", "hw5"))
SOLVED = as_work(notebook_with(PCA))
# A value, a choice, and functions before and after the cells that the tests add.
QUESTIONS = ["scaled_digits", "why_scale", "components_needed", "plot_scree", "project"]


def code(source):
    return Cell("code", dedent(source).strip("\n"))


def check_of(work, question):
    return work.cells.index(code(f'grader.check("{question}")'))


def inserted(work, index, *sources):
    return replace(work, cells=(*work.cells[:index], *map(code, sources), *work.cells[index:]))


def midway(*sources):
    """With new cells after the check of `why_scale`."""
    return inserted(SOLVED, MIDWAY, *sources)


def appended(work, *sources):
    return inserted(work, len(work.cells), *sources)


def answering(question, source, work=SOLVED):
    index = check_of(work, question)
    return replace(work, cells=(*work.cells[: index - 1], code(source), *work.cells[index:]))


def solved(homework, **answers):
    samples = [Sample(name, "", dedent(source).strip("\n")) for name, source in answers.items()]
    return as_work(notebook_with(homework, samples))


def grade(grader, work, homework=PCA, **options):
    result = grader.grade(homework, work, **{"only": QUESTIONS, **options})
    assert result.status is Status.GRADED, result.message
    return result


def losses(result):
    """The cause of the first failed step of each question that lost marks."""
    assert result.marks
    failed = {mark.name: [step for step in mark.steps if not step.passed] for mark in result.marks}
    return {name: steps[0].cause for name, steps in failed.items() if steps}


def earned(result, question):
    return next(mark.earned for mark in result.marks if mark.name == question)


MIDWAY = check_of(SOLVED, "why_scale") + 1
