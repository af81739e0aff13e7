"""The tries that an answer gets by itself, and which of them counts."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from jointlab_grader.grading.judge import Judgement, Test, judge
from jointlab_grader.grading.literals import literal_answer
from jointlab_grader.grading.meter import OUT_OF_TIME, TOO_SLOW
from jointlab_grader.grading.plan import Plan
from jointlab_grader.grading.sitting import Sitting, Try
from jointlab_grader.model.results import Mark


@dataclass(frozen=True)
class OwnTries:
    """With `hidden` false the tests are the public ones."""

    sitting: Sitting
    hidden: bool

    def first(self, tests: list[Test]) -> Iterator[Try]:
        return self.sitting.judge_together(tests, self.hidden)

    def settled_alone(self, test: Test, before: Mark) -> Try | None:
        """From the answer's own cells: a literal is read, and one that was right is run."""
        plan = self.sitting.plan
        cells = plan.ways_to(test.name, whole=test.is_plain)[0]
        naming_it = {index: cell for index, cell in plan.cells.items() if test.name in cell}
        if typed := literal_answer(test.name, {**cells, **naming_it}):
            read = Try(
                judge(test, typed), False, False, partial(self.sitting.untouched, test, cells)
            )
            return read if is_settled(plan, read) else None
        if before.is_right and not before.given:
            alone = self.sitting.judge_alone(test, cells, self.hidden)
            return alone if alone.judgement.is_right else None
        return None

    def best(self, test: Test, first: Try | None) -> Try:
        """Of the answer as it is at the notebook's end, and as it was at its check."""
        plan = self.sitting.plan
        if first and is_settled(plan, first):
            return first
        at_end, *at_check = plan.ways_to(test.name, whole=test.is_plain)
        best = first
        if best is None or _may_have_been_hindered(best.judgement):
            alone = self.sitting.judge_alone(test, at_end, self.hidden)
            if best is None or alone.judgement.rank >= best.judgement.rank:
                best = alone
        if at_check and not is_settled(plan, best):
            earlier = self.sitting.judge_alone(test, at_check[0], self.hidden)
            if earlier.judgement.rank > best.judgement.rank:
                best = earlier
        return best


def is_settled(plan: Plan, attempt: Try) -> bool:
    """Whether no other try may take its place."""
    judgement = attempt.judgement
    if judgement.is_right:
        return True
    if attempt.is_function or judgement.is_open:
        return False
    given = list(plan.definitions(judgement.test.name).values())
    if not judgement.found_an_answer:
        return not given
    # A choice or a typed number could be guessed twice, so its last value counts.
    is_typed = bool(given) and given[-1].is_typed
    return is_typed or not getattr(judgement.test.question, "coded", True)


def _may_have_been_hindered(judgement: Judgement) -> bool:
    """By another cell or answer, as when that has taken the memory."""
    if judgement.causes & {TOO_SLOW, OUT_OF_TIME}:
        return False
    return judgement.broke_down or judgement.is_open or not judgement.found_an_answer
