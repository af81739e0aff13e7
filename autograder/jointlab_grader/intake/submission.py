"""Who handed in what."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from jointlab_grader.intake.companions import with_modules
from jointlab_grader.intake.entries import Entry, File
from jointlab_grader.intake.reader import read_work
from jointlab_grader.model.course import Homework
from jointlab_grader.model.work import Work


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
    loose_scripts: Mapping[str, File] = field(default_factory=dict, repr=False, compare=False)

    def read(self) -> Work:
        """The work to grade, or a `Refusal`. Threads may call this at the same time."""
        work = read_work(self.entries, self.file, self.homework)
        return with_modules(work, self.loose_scripts, self.homework) if self.loose_scripts else work
