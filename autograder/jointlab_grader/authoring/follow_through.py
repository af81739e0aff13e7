"""Makes the notebooks with which `verify` tries follow-through."""

from collections.abc import Iterator, Mapping
from itertools import islice

from jointlab.definitions import definitions, statements
from jointlab_grader.authoring.samples import answer_index, blank_answer, notebook_with
from jointlab_grader.model.course import Homework
from jointlab_grader.model.sample import Sample


def with_callers(
    homework: Homework, name: str, samples: Mapping[str, list[Sample]]
) -> Iterator[tuple[Sample, list[Sample]]]:
    """Each known mistake in `name`, with a right answer that calls it and one that calls that.

    The mistakes share out the callers, since every pair would take minutes.
    """
    names = list(samples)
    later = names[names.index(name) + 1 :]
    right = [sample for each in later for sample in _right(homework, each, samples[each])]
    callers = [sample for sample in right if name in _reads(sample.code)]
    mistakes = {sample.cause: sample for sample in reversed(samples[name]) if sample.cause}
    for turn, mistake in enumerate(reversed(mistakes.values()) if callers else ()):
        caller = callers[turn * len(callers) // len(mistakes)]
        below = later[later.index(caller.question) + 1 :]
        in_turn = (s for s in right if s.question in below and caller.question in _reads(s.code))
        yield mistake, [caller, *islice(in_turn, 1)]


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
