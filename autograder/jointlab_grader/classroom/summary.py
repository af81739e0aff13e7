"""What `jointlab grade` prints when it has finished."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from jointlab_grader.classroom.batch import Batch
from jointlab_grader.classroom.changes import Change
from jointlab_grader.classroom.filling import Filling
from jointlab_grader.classroom.gradebook import Gradebook
from jointlab_grader.classroom.outcome import Outcome
from jointlab_grader.model.results import Status
from jointlab_grader.model.scorecard import TOTAL, counted, plain

LISTED = 15  # lines of any one list; the files have the rest


def about_class(batch: Batch, outcomes: Sequence[Outcome]) -> Iterator[str]:
    present = (o.handin for o in outcomes if o.handin and o.student.key in batch.handins)
    handins = [handin for handin in present if handin.source == str(batch.source)]
    graded = [handin for handin in handins if not handin.problem]
    reused = sum(handin.work not in batch.graded_now for handin in graded)
    unchanged = f" ({reused} unchanged since an earlier run)" if reused else ""
    yield f"Graded {len(graded)} of {counted(len(handins), 'submission')}{unchanged}."
    if kept := sum(outcome.handin is not None for outcome in outcomes) - len(handins):
        yield f"Kept {counted(kept, 'result')} from submissions that were graded here earlier."
    concerns = [f"{o.student.key}: {' '.join(o.concerns)}" for o in outcomes if o.concerns]
    yield from _listed("Need attention", concerns, "the report")
    absent = [outcome.student.key for outcome in outcomes if not outcome.handin]
    yield from _listed("Handed in nothing", absent, "the report")
    if any(outcome.status is Status.FAULT for outcome in outcomes):
        yield "A fault of the grader is nobody's zero. The next run tries those again."


def about_changes(changes: Sequence[Change], file: Path) -> Iterator[str]:
    lines = []
    for student, own in groupby(changes, key=lambda change: change.student):
        moved = {c.question: f"{c.before or 'none'} -> {c.after or 'none'}" for c in own}
        total = moved.pop(TOTAL, "unchanged")
        details = [f"{question} {move}" for question, move in moved.items()]
        detail = ", ".join(details) if len(details) <= 3 else f"{len(details)} questions"
        lines.append(f"{student}: total {total}" + (f" ({detail})" if detail else ""))
    yield from _listed("Marks that moved", lines, str(file))


def about_gradebook(book: Gradebook, filling: Filling, file: Path) -> Iterator[str]:
    files = [o.handin.file if o.handin else o.student.key for o in filling.unmatched]
    yield from _listed("Match nobody in the gradebook", files, "the report")
    scale = f"out of {plain(book.maximum)}" if book.maximum else "unscaled"
    replaced = f", replacing {counted(filling.replaced, 'other mark')}" if filling.replaced else ""
    yield (
        f"Filled {counted(len(filling.points), 'cell')} of {book.heading!r} ({scale}){replaced}. "
        f"Upload {file}"
    )


def about_marking(outcomes: Sequence[Outcome], sheet: Path) -> Iterator[str]:
    if due := sum(outcome.card.due for outcome in outcomes):
        waiting = counted(due, "written answer awaits", "written answers await")
        yield f"{waiting} marking in {sheet}; totals hold the points so far."


def _listed(title: str, lines: Sequence[str], rest: str) -> Iterator[str]:
    if lines:
        yield f"{title} ({len(lines)}):"
        yield from (f"  {line}" for line in lines[:LISTED])
    if len(lines) > LISTED:
        yield f"  and {len(lines) - LISTED} more in {rest}"
