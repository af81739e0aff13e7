"""Tells our own trouble, and our blind spots, from a student's mistake."""

import re
import shutil
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from jointlab.advice import lacks_a_library
from jointlab.verdict import CANNOT_JUDGE, FAULT, WrongAnswer
from jointlab_grader.grading import memory
from jointlab_grader.model.config import Limits

_NO_SPACE = re.compile(r"No space left on device|Disk quota exceeded")
_WRITE_FAILED = re.compile(r"\b(OSError|EOFError)\b")
_NO_MEMORY = re.compile(r"MemoryError|MB of memory")
_CRASH = "crashed Python"


def fault(problem: str) -> WrongAnswer:
    return WrongAnswer(FAULT, problem, "This is not your mistake. The answer will be graded again.")


def for_staff(problem: str) -> WrongAnswer:
    return WrongAnswer(CANNOT_JUDGE, problem, "Staff will mark this answer themselves.")


def missing_library() -> WrongAnswer:
    return for_staff("This answer needs a library or module that the grader does not have.")


@dataclass(frozen=True)
class Troubles:
    """For one notebook, since the kernel's kills are counted from its start."""

    limits: Limits
    scratch: Path
    kills: int = field(default_factory=memory.kills_so_far)

    def behind_verdict(self, verdict: WrongAnswer) -> WrongAnswer | None:
        """What to say in place of a call's failure, if that was not the student's doing."""
        if verdict.cause == FAULT:
            return fault("The grader failed while it read this answer's result.")
        if lacks_a_library(verdict.problem):
            return missing_library()
        return self.of_disk([verdict.problem]) or self.of_memory([verdict.problem])

    def of_disk(self, errors: Iterable[str]) -> WrongAnswer | None:
        """Not every library says that the disk is full, so we look for ourselves."""
        for error in errors:
            if _NO_SPACE.search(error) or (_WRITE_FAILED.search(error) and self._disk_is_short()):
                return fault("The grader's disk was full.")
        return None

    def of_memory(self, errors: Iterable[str]) -> WrongAnswer | None:
        ceiling = memory.ceiling_mb(self.limits)
        for error in errors:
            was_killed = _CRASH in error and memory.kills_so_far() > self.kills
            if ceiling < self.limits.memory_mb and (was_killed or _NO_MEMORY.search(error)):
                return for_staff(
                    f"This answer needs more memory than the {ceiling:g} MB that the grader had "
                    f"here. The course allows {self.limits.memory_mb:g} MB."
                )
            if was_killed:
                return fault("The grader's machine ran out of memory.")
        return None

    def _disk_is_short(self) -> bool:
        return shutil.disk_usage(self.scratch).free < self.limits.disk_mb * 2**20
