"""Who is in the class, and what each has handed in."""

from jointlab_grader.model.results import Record, Result


class Student(Record):
    """A person, or a team that handed in under a name of its own."""

    key: str  # the `student` column of every sheet
    name: str = ""  # to show: the gradebook's, else the download's
    called: str = ""  # the download's name for them
    platform: str = ""
    ids: tuple[str, ...] = ()  # by which a gradebook may know them
    team: str = ""  # the key of the team, or the teammate, whose work is also theirs
    is_team: bool = False


class Attempt(Record):
    """One thing that a student handed in. Its result is in the store, unless it has a `problem`."""

    id: int = 0
    student: str = ""
    source: str  # the folder or file that held it
    named: str = ""  # who the source says that it is from
    platform: str = ""
    file: str
    late: bool | None = None
    submitted: str = ""  # ISO time, if the platform gives it
    order: float | None = None  # greater for a later attempt, if the platform tells
    modified: float = 0  # the file's own time, in seconds since 1970
    received: str = ""  # ISO time of the run that first saw it
    work: str = ""  # its fingerprint, if it could be read
    notebook: str = ""  # the store's key to its cells and pictures; format 1 kept none
    problem: Result | None = None
    note: str = ""  # for staff
    replaces: str = ""  # in format 1, a digest of the work that this copy was sent to replace
