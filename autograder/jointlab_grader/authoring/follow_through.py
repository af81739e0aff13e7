"""Makes the notebooks with which `verify` tries follow-through."""

from collections.abc import Iterator, Mapping

from jointlab.definitions import definitions, statements
from jointlab_grader.authoring.samples import answer_index, blank_answer, notebook_with
from jointlab_grader.model.course import Homework
from jointlab_grader.model.sample import Sample


def with_callers(
    homework: Homework, name: str, samples: Mapping[str, list[Sample]]
) -> Iterator[tuple[Sample, list[Sample]]]:
    """Each known mistake in `name`, with right later answers that use it, at once or in turn."""
    names = list(samples)
    later = {each: _right(homework, each, samples[each]) for each in names[names.index(name) + 1 :]}
    mistakes = {sample.cause: sample for sample in reversed(samples[name]) if sample.cause}
    for turn, mistake in enumerate(reversed(mistakes.values())):
        callers: list[Sample] = []
        for right in later.values():
            spoilt = {name, *(caller.question for caller in callers)}
            if using := [sample for sample in right if _reads(sample.code) & spoilt]:
                callers.append(using[turn % len(using)])
        if callers:
            yield mistake, callers


def without_work(homework: Homework) -> Iterator[tuple[str, list[Sample]]]:
    """For each answer, a notebook in which it is blank and every later one only repeats it."""
    blanks = [blank_answer(homework, question.name) for question in homework.automatic]
    for place, blank in enumerate(blanks[:-1], start=1):
        if any(found.text.startswith("def ") for found in definitions(blank.code, blank.question)):
            later = [sample.question for sample in blanks[place:]]
            repeats = [Sample(name, "", f"{name} = {blank.question}") for name in later]
            yield blank.question, [*blanks[:place], *repeats]


def _right(homework: Homework, name: str, samples: list[Sample]) -> list[Sample]:
    cells = notebook_with(homework)["cells"]
    solution = Sample(name, "the solution", "".join(cells[answer_index(cells, name)]["source"]))
    return [solution, *(sample for sample in samples if not sample.cause)]


def _reads(code: str) -> set[str]:
    return {name for found in statements(code) for name in found.reads}
