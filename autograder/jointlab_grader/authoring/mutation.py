"""Finds weak hidden inputs: slips in the right samples that lose no marks.

A slip that does no harm is listed below its sample, with the reason:

    - `1000 → 1001`: a finer grid.
"""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from types import FrameType
from typing import Any

from jointlab_grader.authoring.in_process import answers_with, lost_steps, memory_limit
from jointlab_grader.authoring.mutants import mutants
from jointlab_grader.authoring.samples import written_samples
from jointlab_grader.marking import Function, Plot
from jointlab_grader.marking.loading import key
from jointlab_grader.model.course import Homework
from jointlab_grader.model.sample import Sample

_FILE = "<mutant>"
_SECONDS = 5  # of CPU for one mutant, which may never end


class _OutOfTime(BaseException):
    """No `Exception`, which would end only one call of the mutant."""


@dataclass(frozen=True)
class Trial:
    sample: Sample
    change: str
    survived: bool
    excused: bool

    @property
    def is_fault(self) -> bool:
        return self.survived and not self.excused


def function_questions(homework: Homework) -> list[str]:
    """Plots are left out: most slips in one change only its style."""
    keys = {question.name: key(homework, question.name) for question in homework.automatic}
    return [name for name, k in keys.items() if isinstance(k, Function) and not isinstance(k, Plot)]


def trials(homework: Homework, question: str, seed: int | None) -> Iterator[Trial]:
    for sample in written_samples(homework, question):
        if sample.cause is None:
            excused = _excused(homework, sample)
            for mutant in mutants(sample.code):
                survived = _survives(homework, question, mutant.code, seed)
                yield Trial(sample, mutant.change, survived, mutant.change in excused)


def summary(homework: Homework, tried: list[Trial]) -> str:
    faults = [trial for trial in tried if trial.is_fault]
    lines = [f"{t.sample.question}, {t.sample.title}: SURVIVED `{t.change}`" for t in faults]
    survivors = sum(trial.survived for trial in tried)
    counts = (
        f"{homework.name}: {len(tried)} mutants, {len(tried) - survivors} lost marks, "
        f"{survivors - len(faults)} listed as harmless, {len(faults)} survived"
    )
    return "\n".join([*lines, counts])


def _excused(homework: Homework, sample: Sample) -> list[str]:
    text = (homework.hidden_tests / f"{sample.question}.md").read_text(encoding="utf-8-sig")
    notes = text.partition(f"\n{sample.code}\n```")[2].partition("\n## ")[0]
    return re.findall(r"`([^`]+)`", notes)


def _survives(homework: Homework, question: str, code: str, seed: int | None) -> bool:
    answers_with(homework, "", seed)  # the notebook's own imports are not the mutant's to pay for
    with _time_limit(), memory_limit(), suppress(_OutOfTime):
        try:
            answers = answers_with(homework, compile(code, _FILE, "exec"), seed)
        except Exception:
            return False
        return not any(lost_steps(homework, question, answers))
    return False


@contextmanager
def _time_limit() -> Iterator[None]:
    deadline = time.process_time() + _SECONDS

    def watch(frame: FrameType, event: str, arg: Any) -> Any:
        if frame.f_code.co_filename != _FILE:
            return None
        if time.process_time() > deadline:
            raise _OutOfTime
        return watch

    before = sys.gettrace()
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(before)
