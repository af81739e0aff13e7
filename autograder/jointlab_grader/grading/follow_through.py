"""Judges an answer again, with right versions of the earlier answers that it uses."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import cache

from jointlab.verdict import FAULT
from jointlab_grader.grading.judge import Judgement, Test, hidden_test
from jointlab_grader.grading.sitting import Sitting, Try
from jointlab_grader.grading.solution import Solution, StandIns
from jointlab_grader.grading.tries import is_settled


def earlier_answers(sitting: Sitting, test: Test) -> Iterator[tuple[str, Test]]:
    """Each name that the answer uses and an earlier question asks for, with that one's test."""
    if _is_lettered(test) or not (sitting.plan.definitions(test.name) or sitting.has_modules):
        return
    behind, order = sitting.plan.names_behind(test.name), sitting.homework.answered_in_order
    for question in order[: order.index(test.name)]:
        for name in sitting.plan.answer_names(question):
            if name not in test.answers and (name in behind or sitting.has_modules):
                earlier = hidden_test(sitting.homework, question)
                if not _is_lettered(earlier):
                    yield name, earlier


def aided_tries(
    sitting: Sitting, solution: Solution, test: Test, flawed: dict[str, Test]
) -> Iterator[Try]:
    """Those in which stand-ins for the `flawed` names were used."""
    answers = {name: solution.answer(flawed[name], name, sitting.deadline) for name in flawed}
    with ExitStack() as stack:
        right = cache(lambda: stack.enter_context(solution.namespace(sitting.deadline)))
        for cells in sitting.plan.ways_to(test.name, whole=test.is_plain):
            stand_ins = StandIns(answers, right)
            new = sitting.judge_alone(test, cells, hidden=True, stand_ins=stand_ins)
            if given := tuple(name for name in flawed if name in stand_ins.used):
                yield replace(new, given=given, refused=stand_ins.refused)
            if is_settled(sitting.plan, new):
                break


def the_one_that_counts(own: Try, aided: list[Try]) -> Try:
    best = own
    for new in aided:
        if _counts_instead(new.judgement, best.judgement, new.refused):
            best = new
    return best


def _is_lettered(test: Test) -> bool:
    """Letters are chosen and not computed, so for them a second try is only a second guess."""
    return bool(getattr(test.question, "options", "").isalpha())


def _counts_instead(new: Judgement, old: Judgement, refused: bool) -> bool:
    if old.is_right:
        return False
    if new.is_right or FAULT in new.causes:
        return True
    if FAULT in old.causes:
        return False
    if old.is_open != new.is_open:
        return not refused
    if new.rank != old.rank:
        return new.rank > old.rank
    # For the same points, it names the answer's own mistake and not the inherited one.
    return new.causes != old.causes and not refused
