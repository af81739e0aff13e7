"""What grading one submission found. Results are data; pages and sheets are made from them."""

from enum import StrEnum

from pydantic import BaseModel, ConfigDict


class Status(StrEnum):
    GRADED = "graded"
    UNREADABLE = "unreadable"
    OTHER_HOMEWORK = "another homework"
    AMBIGUOUS = "ambiguous"
    TOO_LARGE = "too large"
    MISSING = "missing"
    FAULT = "grader fault"


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Step(Record):
    """One test case. A failed one has a cause, what went wrong and what to try.

    The texts are plain, except that `backticks` mark code. They may quote a student's text.
    """

    title: str
    possible: float
    passed: bool
    cause: str = ""
    problem: str = ""
    advice: str = ""


class Mark(Record):
    """The automatic mark for one question."""

    name: str
    steps: tuple[Step, ...]
    # A base64 PNG of a plot that lost marks, drawn from sample inputs and not the hidden ones.
    picture: str = ""

    @property
    def earned(self) -> float:
        return sum(step.possible for step in self.steps if step.passed)

    @property
    def possible(self) -> float:
        return sum(step.possible for step in self.steps)


class CellFailure(Record):
    number: int  # among all the notebook's cells, from 1
    source: str
    error: str


class PublicCheck(Record):
    name: str
    problems: tuple[str, ...]  # none if it passed


class Result(Record):
    status: Status
    message: str = ""  # why it was not graded
    file: str = ""
    marks: tuple[Mark, ...] = ()
    cell_failures: tuple[CellFailure, ...] = ()
    public_checks: tuple[PublicCheck, ...] = ()
    written: dict[str, str] = {}  # each written question's answer; "" if left blank
    versions: dict[str, str] = {}

    @property
    def earned(self) -> float:
        return sum(mark.earned for mark in self.marks)
