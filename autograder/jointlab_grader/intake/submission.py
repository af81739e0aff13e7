"""Who handed in what."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from jointlab_grader.intake.companions import with_modules
from jointlab_grader.intake.entries import Entry, File, files_in
from jointlab_grader.intake.reader import read_work
from jointlab_grader.model.course import Homework
from jointlab_grader.model.work import Work


@dataclass(frozen=True, kw_only=True)
class Submission:
    student: str  # unique in its section, even when case-folded
    name: str = ""
    platform: str = ""
    ids: tuple[str, ...] = ()  # how the platform's gradebook knows the student
    team: str = ""  # the same for all who handed in this work together
    section: str = ""  # the subfolder, where the class has one for each section
    alone: bool = False  # the instructor pointed at this very submission
    late: bool | None = None
    submitted: str = ""  # ISO time
    order: float | None = None  # greater for a later attempt, if the platform tells
    earlier: tuple[Submission, ...] = ()  # the other attempts in the same download
    note: str = ""  # for staff
    file: str  # several files are joined by "; "
    homework: Homework = field(repr=False, compare=False)
    entries: tuple[Entry, ...] = field(default=(), repr=False, compare=False)
    loose_scripts: Mapping[str, File] = field(default_factory=dict, repr=False, compare=False)

    def read(self) -> Work:
        """The work to grade, or a `Refusal`. Threads may call this at the same time."""
        work = read_work(self.entries, self.file, self.homework)
        return with_modules(work, self.loose_scripts, self.homework) if self.loose_scripts else work

    def modified(self) -> float:
        return max((file.modified for file in files_in(self.entries)), default=0)
