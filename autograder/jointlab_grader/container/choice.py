"""The one place that decides where a class is graded."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Protocol

from jointlab_grader.container.host import Container
from jointlab_grader.container.image import ready_image
from jointlab_grader.container.program import running_program
from jointlab_grader.grading import confinement
from jointlab_grader.grading.this_machine import ThisMachine
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import Homework
from jointlab_grader.model.results import Mark, Result
from jointlab_grader.model.work import Work


class Grades(Protocol):
    def grade(
        self, homework: Homework, work: Work, *, only: Sequence[str], before: Mark | None
    ) -> Result: ...


class Machine(Protocol):
    """What a class's run needs to know of where it is graded."""

    def fingerprint(self) -> str: ...
    def bases(self) -> dict[str, str]: ...
    def jobs(self) -> int: ...
    def grader(self) -> AbstractContextManager[Grades]: ...


@contextmanager
def machine_for(
    homework: Homework,
    config: Config,
    *,
    private: Sequence[Path],
    confined: bool,
    own_code: bool = False,
) -> Iterator[Machine]:
    if confined and (obstacle := confinement.obstacle()):
        program = running_program(obstacle)
        image = ready_image(program, homework)
        with closing(Container(program, image, homework, config)) as container:
            yield container
    else:
        yield ThisMachine(homework, config, private, confined, own_code=own_code)
