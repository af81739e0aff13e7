"""`jointlab grade`, from the submissions to every file in the output folder."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from jointlab_grader.classroom import roll, summary
from jointlab_grader.classroom.arrivals import OnClash, admit, read_in
from jointlab_grader.classroom.batch import grade_waiting
from jointlab_grader.classroom.folder import holds_grades, open_for_run
from jointlab_grader.classroom.identity import student_of
from jointlab_grader.classroom.names import encodable
from jointlab_grader.classroom.publish import UPLOAD, only_publisher, publish
from jointlab_grader.classroom.sheets import Sheets
from jointlab_grader.classroom.staff_marks import rescale
from jointlab_grader.classroom.store import Store
from jointlab_grader.container.choice import machine_for
from jointlab_grader.intake.roster import Layout
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.results import Status
from jointlab_grader.platforms import find_submissions, read_gradebook
from jointlab_grader.platforms.columns import choose_column
from jointlab_grader.platforms.matching import read_teams
from jointlab_grader.platforms.table import parse_table, read_bytes


def grade_class(
    homework: Homework,
    submissions: Path | None,
    out: Path,
    config: Config,
    *,
    jobs: int | None,
    gradebook: Path | None = None,
    column: str | None = None,
    teams: Path | None = None,
    marks: Sequence[Path] = (),
    remove: Sequence[str] = (),
    layout: Layout | None = None,
    on_clash: OnClash = "refuse",
    confined: bool = True,
    own_code: bool = False,
) -> int:
    """The exit status is 1 after a fault of the grader. What staff can mend is refused first."""
    found = find_submissions(submissions, homework, out, layout) if submissions else []
    if gradebook and gradebook.resolve() == (out / UPLOAD).resolve():
        raise UsageError(
            f"{gradebook} is the file that jointlab writes; keep your export elsewhere"
        )
    if not holds_grades(out):
        _check_first_run(homework, submissions, out, gradebook, column)
    with open_for_run(out, homework, config) as store:
        arrivals = [read_in(store, submission, submissions or out) for submission in found]
        with only_publisher(store), store.transaction():
            # Marks come first, so that those of someone who was absent follow them to their work.
            with suppress(UsageError):  # a row may be for a student who arrives only now
                Sheets(store).take_in()
            rescale(store, homework)
            store.remember(homework, config)
            _keep_tables(store, gradebook, teams)
            book = roll.kept_gradebook(store)
            if book and (gradebook or column):
                roll.settle_column(store, book, column)
            elif column or (teams and not book):
                raise UsageError("--column and --teams are about the --gradebook file; give it too")
            matcher = roll.kept_matcher(store, book, map(student_of, found)) if book else None
            arrived = admit(store, arrivals, matcher, on_clash) if submissions else None
            _remove(store, remove)
            if book:
                roll.enrol(store, roll.kept_matcher(store, book))
            notices = Sheets(store).take_in(marks)
        del found, arrivals, matcher  # they grow with the class, and the store has it all
        private = [path for path in (submissions, out, gradebook, teams, *marks) if path]
        with machine_for(
            homework, config, private=private, confined=confined, own_code=own_code
        ) as machine:
            graded = grade_waiting(store, homework, machine, jobs)
        publication = publish(store)
        lines = [*summary.about_run(store, arrived, graded), *publication.lines]
        lines[-1:-1] = summary.about_sheets([n for n in dict.fromkeys(notices) if n not in lines])
    print(encodable("\n".join(lines), sys.stdout.encoding or "utf-8"))
    return int(any(outcome.status is Status.FAULT for outcome in publication.outcomes))


def _check_first_run(
    homework: Homework,
    submissions: Path | None,
    out: Path,
    gradebook: Path | None,
    column: str | None,
) -> None:
    """So that a mistaken command makes no folder."""
    if submissions is None:
        raise UsageError(f"{out} holds no grades yet; give the submissions")
    if gradebook:
        book = read_gradebook(parse_table(read_bytes(gradebook), gradebook))
        book.maximum(choose_column(book, homework, column))


def _keep_tables(store: Store, gradebook: Path | None, teams: Path | None) -> None:
    """Later runs fill the same export without being given it."""
    if gradebook:
        store.set("export", read_bytes(gradebook))
        store.set("export's name", str(gradebook))
    if teams:
        data = read_bytes(teams)
        read_teams(parse_table(data, teams))
        store.set("teams", data)


def _remove(store: Store, students: Sequence[str]) -> None:
    for key in students:
        if store.student(key) is None:
            raise UsageError(f"--remove: no student is called {key!r}; use the name in grades.csv")
        store.set_removed(key, True)
