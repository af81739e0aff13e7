"""Moodle: `<name>_<id>_assignsubmission_file/`, the grading worksheet, and feedback files."""

import re
from collections.abc import Collection, Sequence

from jointlab_grader.intake.entries import Entry, labels
from jointlab_grader.intake.roster import Download
from jointlab_grader.intake.submission import Submission
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.students import Student
from jointlab_grader.platforms.base import Platform, Recipient, by_id, originals
from jointlab_grader.platforms.gradebook import ID_HEADING, Column, Gradebook, address_columns
from jointlab_grader.platforms.spelling import letters, words
from jointlab_grader.platforms.table import Row, Table, parse_number

# The number is a participant's or a group's. The group of those who are in none has no number.
_FILE = re.compile(
    r"(?P<id>(?P<name>.*?)(?:_(?P<number>\d+))?)_assignsubmission_[a-z]+(?:_(?P<original>.*))?"
)
_PARTICIPANT = re.compile(r"(?P<word>\D+)(?P<number>\d+)")  # "Participant 12", "Teilnehmer/in12"
_DATE = re.compile(r"-|.{0,40}\d{4}.{0,30}\d[:.]\d\d.{0,10}")


class Moodle(Platform):
    name = "moodle"
    needs = "grading worksheet"
    has_bulk_feedback = True
    how_to_upload = "In Moodle, give {file} to Upload grading worksheet."
    how_to_return = "In Moodle, give {file} to Upload multiple feedback files in a zip."

    def download(self, entries: Sequence[Entry], homework: Homework) -> Download:
        students, rest = by_id(entries, _FILE)
        found = []
        for student, files in students.items():
            first, own = files[0][0], originals(files)
            submission = Submission(
                student=student,
                name=first["name"],
                platform=self.name,
                ids=(first["number"],) if first["number"] else (),
                file=labels(own),
                homework=homework,
                entries=own,
            )
            found.append(submission)
        return found, rest

    def gradebook(self, table: Table) -> Gradebook | None:
        """The worksheet's headings are localised, so it is known by its shape."""
        key = (table.called("identifier") or [0])[0]
        rows = [row for row in table.body if _PARTICIPANT.fullmatch(row[key])]
        if not rows or len({letters(row[key].rstrip("0123456789")) for row in rows}) > 1:
            return None
        if table.called("grade") and table.called("scale") and not table.called("maximum grade"):
            raise UsageError(f"{table.path} is graded on a scale; set the assignment to points")
        found = _grade_and_maximum(table, rows, key)
        if not found:
            return None
        grade, maximum = found
        names = table.called("full name")
        # The name follows the identifier, unless marking is anonymous and a status stands there.
        if not table.called("identifier") and 2 * len({row[key + 1] for row in rows}) > len(rows):
            names = [key + 1] if grade > key + 2 else []
        # Students write in the columns after the grade, so an address there is nobody's id.
        addresses = [column for column in address_columns(table, rows) if column < grade]
        ids = sorted({key, *table.called(ID_HEADING), *addresses})
        # The upload needs the time of the last grade. It must not bring back old comments.
        dates = table.called("last modified.*") or [
            column
            for column in range(maximum + 1, len(table.header.cells))
            if all(_DATE.fullmatch(row[column]) for row in rows)
        ]
        others = [column for column in range(grade) if column not in (*ids, *names)]
        status = table.called("status") if table.called("identifier") else []
        return Gradebook(
            table=table,
            platform=self.name,
            rows=rows,
            columns=[Column(grade, table.header[grade], table.header[grade], rows[0][maximum])],
            key_column=key,
            name_columns=names,
            id_columns=ids,
            team_columns=table.called("group") or others,
            kept_before=list(dict.fromkeys([key, *names, *ids, *table.called("group")])),
            kept_after=[maximum, *dates],
            bare_id=_number,
            late_rows={r for r in rows if re.search(r"\blate\b", r[status[0]])} if status else None,
            is_for_one_assignment=True,
            has_private_key=True,
            has_ceiling=True,
        )

    def ids_are_people(self, book: Gradebook, students: Collection[Student]) -> bool:
        """A team's folder looks like a student's, and its number may be some participant's.

        An assignment is for teams or it is not, so one name that agrees with its number settles it.
        """
        rows = {book.key(row): row for row in book.rows}
        for student in students:
            row = rows.get(student.ids[0]) if student.ids else None
            if row is None:
                continue
            while_anonymous = letters(row[book.key_column].rstrip("0123456789"))
            if letters(student.called) in (while_anonymous, letters(book.name(row))):
                return True
            if words(student.called) == words(book.name(row)):
                return True
        return False

    def has_teams(self, book: Gradebook, students: Collection[Student]) -> bool:
        return not self.ids_are_people(book, students)

    def feedback(self, recipient: Recipient, page: bytes) -> tuple[str, bytes] | None:
        if not recipient.number:
            return None
        name = re.sub(r"[\W_]+", " ", recipient.student.name).strip()[:80] or "Participant"
        return f"{name}_{recipient.number}_assignsubmission_file/feedback.html", page


def _number(cell: str) -> str:
    found = _PARTICIPANT.fullmatch(cell)
    return found["number"] if found else cell


def _grade_and_maximum(table: Table, rows: Sequence[Row], key: int) -> tuple[int, int] | None:
    grades, maxima = table.called("grade"), table.called("maximum grade")
    if grades and maxima:
        return grades[0], maxima[0]
    # The maximum follows the grade, is the same for everyone, and has words after it.
    for column in reversed(range(key + 3, len(table.header.cells) - 2)):
        is_constant = len({row[column] for row in rows}) == 1 and parse_number(rows[0][column])
        follows_marks = all(parse_number(row[column - 1] or "0") is not None for row in rows)
        if is_constant and follows_marks and parse_number(rows[0][column + 1]) is None:
            return column - 1, column
    return None
