"""What grading one submission found. Results are data; pages and sheets are made from them."""

from enum import StrEnum

from pydantic import BaseModel, ConfigDict

from jointlab.verdict import CANNOT_JUDGE, FAULT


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
    parts: tuple[tuple[str, str, str], ...] = ()  # see WrongAnswer


class Mark(Record):
    """The automatic mark for one question."""

    name: str
    steps: tuple[Step, ...]
    # A base64 PNG of a plot that lost marks, drawn from sample inputs and not the hidden ones.
    picture: str = ""
    right_picture: str = ""  # what the solution draws from the same inputs
    code: str = ""  # the student's cell that gives the answer
    # Follow-through: the earlier answers for which right ones stood in, and the points without.
    given: tuple[str, ...] = ()
    unaided: float | None = None
    uses: tuple[str, ...] = ()  # the earlier questions whose tests or solutions could change it
    alters_arguments: bool = False  # so it can spoil a later answer, even with full marks

    def out_of(self, points: float) -> Mark:
        """The same verdicts, scaled to these points."""
        scale = points / self.possible
        if abs(scale - 1) < 1e-6:
            return self
        steps = (step.model_copy(update={"possible": step.possible * scale}) for step in self.steps)
        unaided = None if self.unaided is None else self.unaided * scale
        return self.model_copy(update={"steps": tuple(steps), "unaided": unaided})

    @property
    def is_right(self) -> bool:
        return all(step.passed for step in self.steps)

    @property
    def faulted(self) -> bool:
        return any(step.cause == FAULT for step in self.steps)

    @property
    def unjudged(self) -> bool:
        return any(step.cause == CANNOT_JUDGE for step in self.steps)

    @property
    def is_open(self) -> bool:
        """Whether the question has no mark until it is graded again, or staff give one."""
        return self.faulted or self.unjudged

    @property
    def follow_through(self) -> str:
        """What the student is told about it."""
        if not self.given:
            return ""
        names = " and ".join(f"`{name}`" for name in self.given)
        verdict = "right" if self.is_right else "marked"
        return f"This answer is {verdict}, given a right {names}. A mistake costs only once."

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
    marks: tuple[Mark, ...] = ()  # after a fault, those that were reached
    cell_failures: tuple[CellFailure, ...] = ()
    public_checks: tuple[PublicCheck, ...] = ()
    written: dict[str, str] = {}  # each written question's answer; "" if left blank
    versions: dict[str, str] = {}
    bases: dict[str, str] = {}  # what its marks rest on; see grading/fingerprint.py

    @property
    def earned(self) -> float:
        return sum(mark.earned for mark in self.marks)
