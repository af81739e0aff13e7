"""Tells which of the store's students a submission is from."""

from itertools import count
from pathlib import PurePath

from jointlab_grader.classroom.store import Store
from jointlab_grader.intake import Submission
from jointlab_grader.model.scorecard import EVERYONE
from jointlab_grader.model.students import Attempt, Student
from jointlab_grader.platforms import PLATFORMS
from jointlab_grader.platforms.matching import Matcher
from jointlab_grader.platforms.table import Row


def student_of(submission: Submission) -> Student:
    return Student(
        key=submission.student,
        name=submission.name,
        called=submission.name,
        platform=submission.platform,
        ids=submission.ids,
    )


class Identities:
    def __init__(self, store: Store, matcher: Matcher | None) -> None:
        self._matcher = matcher
        self._by_key = {student.key: student for student in store.students(ever=True)}
        self._keys = {EVERYONE, *self._by_key}
        self._taken: set[str] = set()  # by this run
        self._by_id: dict[tuple[str, str], Student] = {}
        self._by_place: dict[tuple[str, str], Student] = {}
        self._by_upload: dict[tuple[float | None, str], Student] = {}
        self._by_old_file: dict[tuple[str, str], Student] = {}
        self._awaited: dict[Row, Student] = {}
        for student in self._by_key.values():
            attempts = store.attempts(student.key)
            for attempt in attempts:
                self._index(student, attempt)
            if matcher and not attempts:
                has_marks = bool(store.marks.of(student.key))
                for row in matcher.rows(student) if has_marks or student.platform else ():
                    self._awaited[row] = student
        self._marked = {s.key for s in self._awaited.values() if store.marks.of(s.key)}

    def _index(self, student: Student, attempt: Attempt) -> None:
        if not attempt.platform:
            self._by_place[attempt.source, attempt.named] = student
        if student.platform and student.ids:
            # Gradescope's students may share an SID, as a placeholder, but not an address.
            own = student.ids[-1:] if student.platform == "gradescope" else student.ids[:1]
            self._by_id[student.platform, own[0]] = student
        if attempt.platform == "canvas" and attempt.order:
            self._by_upload[attempt.order, attempt.work] = student
        if not attempt.received:  # format 1 misread some platforms' names
            self._by_old_file[attempt.file, attempt.work] = student

    def find(self, submission: Submission, attempt: Attempt) -> Student | None:
        new = student_of(submission)
        if not new.platform:
            known = self._by_place.get((attempt.source, attempt.named)) or self._by_key.get(new.key)
            return known or self._awaiting(new)
        own_id = new.ids[-1:] if new.platform == "gradescope" else new.ids[:1]
        candidates = (
            self._by_id.get((new.platform, own_id[0])) if own_id else None,
            self._once_anonymous(new, attempt),
            self._by_key.get(new.key),
            self._by_old_file.get((attempt.file, attempt.work)) if not submission.team else None,
            self._awaiting(new),
        )
        return next((s for s in candidates if s and s.key not in self._taken), None)

    def _once_anonymous(self, new: Student, attempt: Attempt) -> Student | None:
        """Canvas gives an upload the same number before and after names are revealed."""
        old = self._by_upload.get((attempt.order, attempt.work))
        is_anonymous = PLATFORMS[new.platform].is_anonymous
        return old if old and (is_anonymous(old) or is_anonymous(new)) else None

    def _awaiting(self, new: Student) -> Student | None:
        """Whoever stood for this row of the gradebook until the work came."""
        rows = self._matcher.rows(new) if self._matcher else []
        if not rows or not self._matcher or self._matcher.members(new):
            return None
        old = self._awaited.get(rows[0]) if self._matcher.one_person(rows) else None
        if old is None or old.key in self._taken:
            return None
        is_same_platform = new.platform and old.platform == new.platform
        return old if is_same_platform or old.key in self._marked else None

    def new_key(self, submission: Submission, source: PurePath) -> str:
        """Their name or, if that is taken, their name and folder."""
        key = submission.student
        for number in count(1):
            if key not in self._keys:
                break
            key = f"{submission.student} ({source.stem}{f' {number}' if number > 1 else ''})"
        return key

    def taken(self, student: Student) -> None:
        self._keys.add(student.key)
        self._taken.add(student.key)
        self._by_key[student.key] = student
