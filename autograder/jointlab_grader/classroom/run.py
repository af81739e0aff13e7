"""`jointlab grade`, from the submissions to every file in the output folder."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from jointlab_grader.classroom import returning, summary
from jointlab_grader.classroom.batch import Batch
from jointlab_grader.classroom.changes import changes, changes_csv
from jointlab_grader.classroom.filling import fill
from jointlab_grader.classroom.gradebook import Gradebook, read_gradebook
from jointlab_grader.classroom.matching import Matcher
from jointlab_grader.classroom.names import encodable
from jointlab_grader.classroom.outcome import Outcome
from jointlab_grader.classroom.publish import StudentFiles, grades_csv
from jointlab_grader.classroom.report import report_page
from jointlab_grader.classroom.staff_marks import StaffMarks
from jointlab_grader.classroom.store import Store, open_store
from jointlab_grader.classroom.students import Published, Roll, Standing, Student
from jointlab_grader.intake import find_submissions
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.results import Record, Status

FILLED, EXPORT = "gradebook.csv", "export.csv"


class Export(Record):
    """Beside a copy of the last --gradebook file, so that gradebook.csv never goes out of date."""

    heading: str


def grade_class(
    homework: Homework,
    submissions: Path,
    out: Path,
    config: Config,
    *,
    jobs: int,
    gradebook: Path | None = None,
    column: str | None = None,
    confined: bool = True,
) -> int:
    """The exit status is 1 after a fault of the grader. What staff can mend is refused first."""
    if column and not gradebook:
        raise UsageError("--column names a column of the --gradebook file; give that too")
    found = find_submissions(submissions, homework, ignore=out)
    book = read_gradebook(gradebook, homework, column) if gradebook else None
    with open_store(out, homework) as store:
        batch = Batch(homework, config, store, submissions.resolve())
        staff = StaffMarks(homework, config, store)
        before = (store.load("published", Published) or Published(students={})).students
        kept = returning.handed_in_earlier(before, batch.source, out)
        known = (store.load("roll", Roll) or Roll(students={})).students
        book = book or _earlier_gradebook(store, homework)
        matcher = Matcher(book) if book else None

        found = list(returning.under_known_keys(found, known, matcher))
        present = {submission.student: returning.student_of(submission) for submission in found}
        # A plain file named for a platform's student is that student's.
        known = present | known | {key: s for key, s in present.items() if s.platform}
        known |= {key: Student(key=key) for key in {*kept, *staff.students()} - set(known)}
        listed = {*present, *kept}
        if matcher:
            matcher.refuse_other_platform(present.values())
            handed_in, marked = (
                [known[key] for key in keys] for keys in (listed, staff.students())
            )
            absent = {student.key: student for student in matcher.absent(handed_in, marked)}
            known |= absent
            listed |= set(absent)
        store.save("roll", Roll(students=known))

        staff.absorb(known, before)
        batch.grade(found, jobs, [submissions, out, *filter(None, [gradebook])], confined)
        staff.absorb(known, before)  # staff may have gone on marking meanwhile

        students = [known[key] for key in sorted(listed | staff.students(), key=_alphabetical)]
        handins = returning.work_that_counts(found, batch.handins, before, kept, known)
        outcomes = StudentFiles(batch, staff).write(students, handins, before)
        lines = _write_class_files(batch, staff, matcher, outcomes, before)
    print(encodable("\n".join(lines), sys.stdout.encoding or "utf-8"))
    return int(any(outcome.status is Status.FAULT for outcome in outcomes))


def _alphabetical(student: str) -> tuple[str, str]:
    return student.casefold(), student


def _earlier_gradebook(store: Store, homework: Homework) -> Gradebook | None:
    export = store.load("export", Export)
    if export and (store.out / FILLED).exists():
        return read_gradebook(store.folder / EXPORT, homework, export.heading)
    return None


def _write_class_files(
    batch: Batch,
    staff: StaffMarks,
    matcher: Matcher | None,
    outcomes: Sequence[Outcome],
    before: Mapping[str, Standing],
) -> list[str]:
    """Returns the lines to print."""
    store, out = batch.store, batch.store.out
    about_gradebook: list[str] = []
    if matcher:
        book, filling = matcher.book, fill(matcher, outcomes)
        store.write(store.folder / EXPORT, book.filled({}))
        store.save("export", Export(heading=book.heading))
        store.write(out / FILLED, book.filled(filling.points))
        about_gradebook += summary.about_gradebook(book, filling, out / FILLED)
    store.write(out / "grades.csv", grades_csv(batch.homework, outcomes))
    store.write(out / "report.html", report_page(batch.homework, outcomes))
    staff.write(outcomes)
    after = {outcome.student.key: outcome.standing() for outcome in outcomes}
    if moved := changes(before, after):
        store.write(out / "changes.csv", changes_csv(moved))
    store.save("published", Published(students=after))  # last, so a broken run hides no change
    return [
        *summary.about_class(batch, outcomes),
        *summary.about_changes(moved, out / "changes.csv"),
        *staff.notices,
        *about_gradebook,
        *summary.about_marking(outcomes, staff.written.path),
        f"Open the report: {out / 'report.html'}",
    ]
