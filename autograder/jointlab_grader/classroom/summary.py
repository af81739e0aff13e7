"""What `jointlab grade` prints when it has finished."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from jointlab_grader.classroom.arrivals import Arrived
from jointlab_grader.classroom.changes import Change
from jointlab_grader.classroom.feedback_zip import FeedbackZip
from jointlab_grader.classroom.filling import Filling
from jointlab_grader.classroom.outcome import Outcome
from jointlab_grader.classroom.store import Store
from jointlab_grader.model.results import Status
from jointlab_grader.model.scorecard import TOTAL, counted, points_text
from jointlab_grader.platforms import PLATFORMS
from jointlab_grader.platforms.gradebook import Column
from jointlab_grader.platforms.matching import Matcher

LISTED = 15  # lines of any one list; the files have the rest
_TEAMS = "give --teams a table with the columns team and member"


def about_run(store: Store, arrived: Arrived | None, graded_now: Collection[str]) -> Iterator[str]:
    """`graded_now` holds fingerprints. Without `arrived`, the store's class was graded."""
    counting = store.counting()
    given = [counting[key] for key in (arrived.present if arrived else counting) if key in counting]
    graded = [attempt for attempt in given if store.grading(attempt)]
    reused = sum(attempt.work not in graded_now for attempt in graded)
    unchanged = f" ({reused} unchanged since an earlier run)" if reused else ""
    yield f"Graded {len(graded)} of {counted(len(given), 'submission')}{unchanged}."
    if kept := len(counting) - len(given):
        yield f"Kept {counted(kept, 'result')} from submissions that were graded here earlier."
    if arrived and arrived.outdated:
        yield from _listed("Have later work here, which still counts", arrived.outdated)
        yield "To let this work count instead, add --replace."
    if arrived:
        yield from _listed("Left out, as they were removed", arrived.left_out)


def about_class(outcomes: Sequence[Outcome], matcher: Matcher | None) -> Iterator[str]:
    concerns = [f"{o.student.key}: {' '.join(o.concerns)}" for o in outcomes if o.concerns]
    yield from _listed("Need attention", concerns, "the report")
    absent = [outcome.student.key for outcome in outcomes if not outcome.handin]
    if matcher and matcher.has_teams and not matcher.knows_teams:
        yield from _listed("Have no file of their own, and may be in a team", absent, "the report")
        canvas = (
            ", such as Canvas's export of the group set"
            if matcher.book.platform == "canvas"
            else ""
        )
        yield f"The files seem to be teams', and none says who is in them: {_TEAMS}{canvas}."
    else:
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


def about_sheets(notices: Sequence[str]) -> Iterator[str]:
    yield from notices[:LISTED]
    if len(notices) > LISTED:
        yield f"And {len(notices) - LISTED} more like these."


def about_edited_files(moved: Sequence[tuple[str, Path]]) -> Iterator[str]:
    if moved:
        lines = [f"{name} is now {copy}" for name, copy in moved]
        yield from _listed(
            "Moved aside, as they may hold edits of yours", lines, str(moved[0][1].parent)
        )
        yield "Marks typed in those files do not count. Put them in overrides.csv."


def about_upload(matcher: Matcher, column: Column, filling: Filling, file: Path) -> Iterator[str]:
    book = matcher.book
    files = [o.handin.file if o.handin else o.student.key for o in filling.unmatched]
    yield from _listed("Match nobody in the gradebook", files, "the report")
    if files and (matcher.knows_teams or not matcher.has_teams):
        yield f"To say whose they are, or who is in a team, {_TEAMS}."
    if filling.anonymous:
        yield (
            f"Canvas imports no marks while grading is anonymous, so {filling.anonymous} wait. "
            "When marking is done, turn anonymous grading off, download the submissions again "
            "and grade them into this folder: staff marks carry over."
        )
    maximum = book.maximum(column)
    scale = f"out of {points_text(maximum)}" if maximum else "unscaled"
    replaced = f", replacing {counted(filling.replaced, 'other mark')}" if filling.replaced else ""
    how = PLATFORMS[book.platform].how_to_upload.format(file=file) if filling.points else ""
    filled = counted(len(filling.points), "cell")
    yield f"Filled {filled} of {column.heading!r} ({scale}){replaced}. {how}".rstrip()


def about_feedback(feedback: FeedbackZip, file: Path) -> Iterator[str]:
    yield from feedback.how_to_return(file)
    platform, pages = feedback.platform.name.title(), file.with_suffix("")
    yield from _listed(f"Not reachable through {platform}; see {pages}", feedback.undelivered)


def about_similar(pairs: int, file: Path) -> Iterator[str]:
    if pairs:
        found = counted(pairs, "close likeness", "close likenesses")
        yield f"{found} between notebooks, or to the solution: see {file}"


def about_marking(store: Store, outcomes: Sequence[Outcome], sheet: Path) -> Iterator[str]:
    to_mark = {attempt.student for attempt in store.handed_in()}
    own = [outcome for outcome in outcomes if outcome.student.key in to_mark]
    if due := sum(outcome.card.due for outcome in own):
        waiting = counted(due, "written answer awaits", "written answers await")
        yield f"{waiting} marking; totals hold the points so far."
        yield f"Mark at the desk (`jointlab review {store.out}`), or in {sheet}."
    unsettled = [o for o in own if o.card.total is not None and o.card.staff_total.points is None]
    if unjudged := sum(len(outcome.card.open_questions) for outcome in unsettled):
        waiting = counted(unjudged, "answer has", "answers have")
        yield f"{waiting} no mark until staff give one; see Need attention before you upload."


def _listed(title: str, lines: Sequence[str], rest: str = "") -> Iterator[str]:
    if lines:
        yield f"{title} ({len(lines)}):"
        yield from (f"  {line}" for line in lines[:LISTED])
    if len(lines) > LISTED:
        yield f"  and {len(lines) - LISTED} more{f' in {rest}' if rest else ''}"
