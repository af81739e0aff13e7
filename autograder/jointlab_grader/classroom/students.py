"""Who is in the class, and what the last finished run said about each of them."""

from jointlab_grader.model.results import Record, Result


class Student(Record):
    key: str  # the `student` column of every sheet
    name: str = ""
    platform: str = ""
    ids: tuple[str, ...] = ()


class Roll(Record):
    """Everyone ever seen, so that a mark for someone absent from this download has an owner."""

    students: dict[str, Student]


class Handin(Record):
    """What one student handed in. Its result is in the store, unless there was a `problem`."""

    source: str  # the folder or file that the command was given
    file: str
    late: bool | None = None
    submitted: str = ""
    work: str = ""  # its fingerprint, if it could be read
    problem: Result | None = None
    replaces: str = ""  # in a copy sent apart, a digest of what the download held


class Standing(Record):
    handin: Handin | None
    points: dict[str, float | None]  # by question, and the total
    bases: dict[str, str]  # a digest of each written answer
    stem: str  # of the student's files; empty if none were written


class Published(Record):
    students: dict[str, Standing]
