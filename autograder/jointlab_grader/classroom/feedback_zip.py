"""feedback.zip: each page under the name by which the platform hands it to its student."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from jointlab_grader.classroom.outcome import Outcome
from jointlab_grader.classroom.store import Store
from jointlab_grader.model.students import Student
from jointlab_grader.platforms import PLATFORMS
from jointlab_grader.platforms.base import Recipient
from jointlab_grader.platforms.matching import Matcher
from jointlab_grader.platforms.table import to_csv


class FeedbackZip:
    def __init__(self, store: Store, matcher: Matcher | None, file: IO[bytes]) -> None:
        self._store = store
        self._matcher = matcher
        counting = store.counting()
        senders = [student for student in store.students() if student.key in counting]
        sources = Counter(student.platform for student in senders if student.platform)
        self.platform = PLATFORMS[sources.most_common(1)[0][0] if sources else ""]
        # Only a team's folder can lack Moodle's number.
        self._has_teams = any(
            student.platform == "moodle" and not student.ids for student in senders
        )
        self._zip = ZipFile(file, "w")
        self._index = [["student", "name", "email", "file"]]
        # Where two students fit one row, its person gets a page only if just one can be theirs.
        self._readable = {s.key: self._number(s) for s in senders if counting[s.key].work}
        self._claims = Counter(self._readable.values())
        self.undelivered: list[str] = []

    def add(self, outcome: Outcome, page: bytes) -> None:
        student = outcome.student
        is_member = outcome.handin is not None and outcome.handin.student != student.key
        if is_member if self.platform.feedback_reaches_teams else student.is_team:
            return  # so that each member gets it once
        attempts = [outcome.handin, *reversed(self._store.attempts(student.key))]
        files = [a.file for a in attempts if a and a.platform == self.platform.name]
        number = self._number(student)
        if self._claims[number] > (student.key in self._readable):
            number = ""
        found = self.platform.feedback(Recipient(student, outcome.stem, files, number), page)
        if found is None:
            self.undelivered.append(student.key)
            return
        self._write(*found)
        self._index.append([student.key, student.name, self._address(outcome), found[0]])

    def close(self) -> None:
        if not self.platform.has_bulk_feedback:
            self._write("index.csv", to_csv(self._index, for_excel=True))
        self._zip.close()

    def how_to_return(self, file: Path) -> Iterator[str]:
        if len(self._index) > 1:
            yield self.platform.how_to_return.format(file=file)
        if self.platform.needs and not self._matcher:
            yield (
                f"If the assignment is for teams, first give its {self.platform.needs} to "
                "--gradebook: the download does not say who is in a team."
            )

    def _write(self, name: str, data: bytes) -> None:
        # With no date, the same pages give the same zip.
        self._zip.writestr(ZipInfo(name), data, ZIP_DEFLATED, compresslevel=1)

    def _number(self, student: Student) -> str:
        matcher = self._matcher
        if matcher is None:
            is_known = student.platform == self.platform.name and not self._has_teams
            return student.ids[0] if is_known and student.ids else ""
        rows = matcher.rows(student)
        return matcher.book.key(rows[0]) if rows and matcher.one_person(rows) else ""

    def _address(self, outcome: Outcome) -> str:
        cells = list(outcome.student.ids)
        if self._matcher and self._matcher.one_person(rows := self._matcher.rows(outcome.student)):
            cells += [rows[0][column] for column in self._matcher.book.id_columns]
        return next((cell for cell in cells if "@" in cell), "")
