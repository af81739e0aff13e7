"""Shows that a homework's tests are fair, by grading sample answers through the real path."""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import zip_longest

from jointlab.definitions import statements
from jointlab.verdict import NOT_ANSWERED
from jointlab_grader.authoring.follow_through import with_callers, without_work
from jointlab_grader.authoring.master.cells import cell_failure
from jointlab_grader.authoring.samples import as_work, notebook_with, samples_for
from jointlab_grader.grading.grader import Grader
from jointlab_grader.marking.loading import key
from jointlab_grader.model.course import Homework
from jointlab_grader.model.results import Result
from jointlab_grader.model.sample import Sample
from jointlab_grader.model.scorecard import counted

LEAST_RIGHT_SAMPLES = 3


@dataclass(frozen=True)
class Row:
    question: str
    answer: str
    marks: str
    fault: str  # empty if the tests were fair to this answer


def verify(grader: Grader, homework: Homework, jobs: int, only: str | None = None) -> list[Row]:
    names = [question.name for question in homework.automatic if only in (None, question.name)]
    samples = {q.name: samples_for(homework, q.name) for q in homework.automatic}
    rows = [row for name in names for row in _gaps(homework, name, samples[name])]

    def whole(title: str, cause: str | None) -> list[Row]:
        path = homework.blank_notebook if cause else homework.solved_notebook
        work = as_work(json.loads(path.read_bytes()))
        result = grader.grade(homework, work, only=names, public_checks=True, pictures=False)
        failed = [
            Row("(cells)", title, "", cell_failure(homework, failure))
            for failure in result.cell_failures
        ]
        return [*(_row(Sample(name, title, "", cause), result) for name in names), *failed]

    def together(group: tuple[Sample | None, ...]) -> list[Row]:
        present = [sample for sample in group if sample]
        result = grader.grade(
            homework,
            as_work(notebook_with(homework, present)),
            only=[sample.question for sample in present],
            public_checks=present[0].cause is None,
            pictures=False,
        )
        # A sample that calls an omitted answer must keep its marks, but no check can pass it.
        unchecked = result.model_copy(update={"public_checks": ()})
        return [_row(s, unchecked if _uses_omitted(homework, s) else result) for s in present]

    def followed(case: tuple[Sample, list[Sample]]) -> list[Row]:
        mistake, callers = case
        work = as_work(notebook_with(homework, [mistake, *callers]))
        result = grader.grade(homework, work, only=[s.question for s in callers], pictures=False)
        faults = [row for row in (_row(sample, result) for sample in callers) if row.fault]
        label = f"called by {counted(len(callers), 'later answer')}: {mistake.cause}"
        fault = "; ".join(f"{row.question} ({row.answer}) {row.fault}" for row in faults)
        return [Row(mistake.question, label, "", fault)]

    def idle(case: tuple[str, list[Sample]]) -> list[Row]:
        name, answers = case
        result = grader.grade(homework, as_work(notebook_with(homework, answers)), pictures=False)
        earners = ", ".join(mark.name for mark in result.marks if mark.given and mark.earned)
        fault = result.message or (f"{earners} earned marks for no work" if earners else "")
        return [Row(name, "blank, and only repeated by later answers", "", fault)]

    # One notebook tries a sample of every question. Right and wrong ones are never mixed, so a
    # right one may call other answers.
    groups = [
        group
        for right in (True, False)
        for group in zip_longest(
            *([s for s in samples[n] if (not s.cause) == right] for n in names)
        )
    ]
    with ThreadPoolExecutor(jobs) as pool:
        wholes = pool.map(whole, ("the solution", "the blank"), (None, NOT_ANSWERED))
        chains = [case for name in names for case in with_callers(homework, name, samples)]
        empty = [case for case in without_work(homework) if case[0] in names]
        parts = (
            *wholes,
            *pool.map(together, groups),
            *pool.map(followed, chains),
            *pool.map(idle, empty),
        )
        rows += [row for part in parts for row in part]
    return sorted(rows, key=lambda row: names.index(row.question) if row.question in names else -1)


def _uses_omitted(homework: Homework, sample: Sample) -> bool:
    return any(found.reads & homework.omitted.keys() for found in statements(sample.code))


def _gaps(homework: Homework, name: str, samples: list[Sample]) -> Iterator[Row]:
    question = key(homework, name)
    file = f"autograder/{homework.name}/{name}.md"
    causes = [sample.cause for sample in samples]
    for cause in getattr(question, "causes", ()):
        if cause not in causes:
            yield Row(name, f"wrong: {cause}", "", f"this known mistake has no sample in {file}")
    if getattr(question, "coded", True) and causes.count(None) < LEAST_RIGHT_SAMPLES:
        yield Row(name, "right", "", f"needs {LEAST_RIGHT_SAMPLES} right samples in {file}")
    if not any(causes):
        yield Row(name, "wrong", "", f"needs a wrong sample in {file}")


def _row(sample: Sample, result: Result) -> Row:
    label = ": ".join(
        filter(None, ("wrong" if sample.cause else "right", sample.cause, sample.title))
    )
    label = label if sample.code else sample.title
    mark = next((mark for mark in result.marks if mark.name == sample.question), None)
    if mark is None:
        return Row(sample.question, label, "", result.message)
    failed = [step for step in mark.steps if not step.passed]
    public = [p for c in result.public_checks if c.name == sample.question for p in c.problems]
    fault = ""
    if mark.faulted:
        fault = "could not be graded, as the test or the grader failed"
    elif sample.cause is None and failed:
        fault = f"lost marks: {failed[0].cause}: {failed[0].problem}"
    elif sample.cause is None and public:
        fault = f"failed its public check: {public[0]}"
    elif sample.cause and not failed:
        fault = "lost no marks"
    elif sample.cause == NOT_ANSWERED and mark.earned:
        fault = "earned marks"
    elif sample.cause and sample.cause not in {step.cause for step in failed}:
        fault = (
            f"got another hint: {failed[0].cause}: {failed[0].problem} "
            f"If that hint is apt, head the sample `## wrong: {failed[0].cause}`."
        )
    return Row(sample.question, label, f"{mark.earned:.4g}/{mark.possible:.4g}", fault)


def table(homework: Homework, rows: list[Row]) -> str:
    width = max(len(row.question) for row in rows)
    lines = [
        f"{row.question:{width}}  {row.answer[:64]:64}  {row.marks:>7}  "
        + (f"UNFAIR: {row.fault}" if row.fault else "ok")
        for row in rows
    ]
    unfair = sum(bool(row.fault) for row in rows)
    return "\n".join([*lines, f"{homework.name}: {len(rows)} answers tried, {unfair} unfair", ""])
