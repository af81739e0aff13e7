"""Who is in the class, and what the last finished run said about each of them."""

from jointlab_grader.results import Record


class Student(Record):
    key: str  # the `student` column of every sheet
    name: str = ""
    platform: str = ""
    ids: tuple[str, ...] = ()


class Roll(Record):
    """Everyone ever seen, so that a mark for someone absent from this download has an owner."""

    students: dict[str, Student] = {}


class Standing(Record):
    status: str
    points: dict[str, float | None]  # by question, and the total
    work: str  # the fingerprint of what was handed in
    answers: dict[str, str]  # a digest of each written answer
    stem: str  # of the student's files; empty if none were written


class Published(Record):
    students: dict[str, Standing] = {}
