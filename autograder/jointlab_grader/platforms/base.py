"""What a platform's module supplies. The defaults serve plain files."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from jointlab_grader.intake.entries import Entry
from jointlab_grader.intake.roster import Download
from jointlab_grader.intake.submission import Submission
from jointlab_grader.model.course import Homework
from jointlab_grader.model.students import Student
from jointlab_grader.platforms.gradebook import Gradebook
from jointlab_grader.platforms.table import Table

Named = list[tuple[re.Match[str], Entry]]


@dataclass(frozen=True)
class Recipient:
    student: Student
    stem: str  # of the student's file in feedback/
    files: Sequence[str]  # of their attempts on this platform, the latest first
    number: str  # the platform's own for this person, if that is known


class Platform:
    name = ""
    needs = ""  # its gradebook, if that alone can be matched with its download
    has_bulk_feedback = False
    feedback_reaches_teams = False  # it hands a team's one file to each member
    how_to_upload = "Upload {file}"
    how_to_return = (
        "{file} holds a page for each student, and index.csv, which lists them for a mail merge."
    )

    def download(self, entries: Sequence[Entry], homework: Homework) -> Download:
        return [], list(entries)

    def gradebook(self, table: Table) -> Gradebook | None:
        return None

    def ids_are_people(self, book: Gradebook, students: Collection[Student]) -> bool:
        """Whether the ids in the download are people's, and not teams'."""
        return True

    def is_anonymous(self, student: Student) -> bool:
        """Whether the platform hides who it is, and takes no marks meanwhile."""
        return False

    def has_teams(self, book: Gradebook, students: Collection[Student]) -> bool:
        """Whether the download shows that it holds the work of teams."""
        return False

    def feedback(self, recipient: Recipient, page: bytes) -> tuple[str, bytes] | None:
        """The name and content of the file in feedback.zip, if the platform can deliver one."""
        return f"{recipient.stem}.html", page


def by_id(
    entries: Iterable[Entry], pattern: re.Pattern[str]
) -> tuple[dict[str, Named], list[Entry]]:
    """The entries whose names fit, by the pattern's `id`, and the rest."""
    students: dict[str, Named] = defaultdict(list)
    rest = []
    for entry in entries:
        if match := pattern.fullmatch(entry.name):
            students[match["id"]].append((match, entry))
        else:
            rest.append(entry)
    return students, rest


def originals(files: Named) -> tuple[Entry, ...]:
    """The files under the names that the student gave them."""
    return tuple(replace(entry, name=match["original"] or entry.name) for match, entry in files)


def time_order(iso_time: str) -> float | None:
    try:
        time = datetime.fromisoformat(iso_time)
        return time.replace(tzinfo=time.tzinfo or UTC).timestamp()
    except ValueError, OverflowError:
        return None


def latest(attempts: Iterable[Submission]) -> Submission:
    """One student's latest attempt, which carries the earlier ones."""
    # Gradescope numbers its folders in order, which settles a tie.
    *earlier, last = sorted(attempts, key=lambda a: (a.order or 0, len(a.file), a.file))
    return replace(last, earlier=tuple(earlier))
