"""The one place that decides where a class is graded."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from jointlab_grader.container.host import Container
from jointlab_grader.container.image import ready_image
from jointlab_grader.container.program import running_program
from jointlab_grader.grading import confinement
from jointlab_grader.grading.this_machine import ThisMachine
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import Homework

if TYPE_CHECKING:
    from jointlab_grader.grading.grader import Grader

Machine = ThisMachine | Container
AnyGrader: TypeAlias = "Grader | Container"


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
