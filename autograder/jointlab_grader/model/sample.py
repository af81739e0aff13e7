"""A synthetic answer, right or wrong."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sample:
    question: str
    title: str
    code: str
    cause: str | None = None  # the hint that a wrong answer must get
