"""Who handed in what."""

from dataclasses import dataclass, field

from jointlab_grader.course import Homework
from jointlab_grader.intake.entries import Entry
from jointlab_grader.intake.reader import read_work
from jointlab_grader.work import Work


@dataclass(frozen=True, kw_only=True)
class Submission:
    student: str  # unique in the class, even when case-folded
    name: str = ""
    platform: str = ""
    ids: tuple[str, ...] = ()  # how the platform's gradebook knows the student
    late: bool | None = None
    submitted: str = ""  # ISO time
    file: str  # several files are joined by "; "
    homework: Homework = field(repr=False, compare=False)
    entries: tuple[Entry, ...] = field(default=(), repr=False, compare=False)

    def read(self) -> Work:
        """The work to grade, or a `Refusal`. Threads may call this at the same time."""
        return read_work(self.entries, self.file, self.homework)
