"""The machine that this process runs on, as a place to grade a class."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from jointlab_grader.grading.fingerprint import bases, grading_fingerprint
from jointlab_grader.grading.memory import notebooks_at_once
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import Homework
lazy from jointlab_grader.grading.grader import Grader

_MOST_JOBS = 8  # past this, the grader's own process is what they wait for


@dataclass(frozen=True)
class ThisMachine:
    homework: Homework
    config: Config
    private: Sequence[Path]
    confined: bool = True
    separate_user: bool = False
    own_code: bool = False

    def fingerprint(self) -> str:
        return grading_fingerprint(self.homework, self.config, confined=self.confined)

    def bases(self) -> dict[str, str]:
        return bases(self.homework, self.config, confined=self.confined)

    def jobs(self) -> int:
        return default_jobs(self.config)

    def grader(self) -> Grader:
        return Grader(
            self.config,
            private=self.private,
            confined=self.confined,
            separate_user=self.separate_user,
            own_code=self.own_code,
        )


def default_jobs(config: Config) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_JOBS, notebooks_at_once(config.limits))
