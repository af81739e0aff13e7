"""Joins this run's submissions to the students and the work that earlier runs saw."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from jointlab_grader.classroom.matching import Matcher
from jointlab_grader.classroom.names import digest
from jointlab_grader.classroom.publish import RESULT
from jointlab_grader.classroom.students import Handin, Standing, Student
from jointlab_grader.intake import Submission


def student_of(submission: Submission) -> Student:
    return Student(
        key=submission.student,
        name=submission.name,
        platform=submission.platform,
        ids=submission.ids,
    )


def under_known_keys(
    found: Sequence[Submission], known: Mapping[str, Student], matcher: Matcher | None
) -> Iterator[Submission]:
    """A platform's student keeps their row and marks after a change of name, or an absence."""
    present = {submission.student for submission in found}
    away = {(s.platform, s.ids): s for s in known.values() if s.key not in present}
    for submission in found:
        new = student_of(submission)
        is_new = new.platform and new.ids and new.key not in known
        old = away.pop((new.platform, new.ids), None) if is_new else None
        # A Moodle team may have the number of a participant.
        if old and (not matcher or matcher.rows(old) == matcher.rows(new)):
            submission = replace(submission, student=old.key)
        yield submission


def handed_in_earlier(before: Mapping[str, Standing], source: Path, out: Path) -> dict[str, Handin]:
    """Grading one late file keeps the class.

    Staff drop work by taking the file out of its folder, or by deleting its results file.
    """
    return {
        student: standing.handin
        for student, standing in before.items()
        if standing.handin and not (source.is_dir() and standing.handin.source == str(source))
        if (out / RESULT.format(standing.stem)).exists()
    }


def work_that_counts(
    found: Sequence[Submission],
    handins: Mapping[str, Handin],
    before: Mapping[str, Standing],
    earlier: Mapping[str, Handin],
    known: Mapping[str, Student],
) -> dict[str, Handin]:
    """New work replaces old. A copy sent apart stands until the download has other work."""
    counting = {**earlier, **handins}
    for submission in found:
        key = submission.student
        new, old = handins[key], before[key].handin if key in before else None
        if old is None:
            continue
        if len(found) == 1 or (known[key].platform and not submission.platform):
            original = "" if old.source == new.source else _identity(old)
            counting[key] = new.model_copy(update={"replaces": old.replaces or original})
        elif key in earlier and old.replaces == _identity(new):
            counting[key] = old
    return counting


def _identity(handin: Handin) -> str:
    return digest(handin.work or handin.file)
