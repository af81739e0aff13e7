"""What the zip's run_otter.py calls."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from jointlab_grader.gradescope import PREFIX
from jointlab_grader.gradescope.outputs import Outputs
from jointlab_grader.gradescope.sealing import sealed
from jointlab_grader.grading.grader import Grader
from jointlab_grader.intake import Refusal, read_folder
from jointlab_grader.model.config import FILE_NAME, Config, load_config
from jointlab_grader.model.course import PACKAGED, Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.results import Result, Status

_SECONDS = 540  # of Gradescope's 600; run_autograder ends us at 570


@dataclass(frozen=True)
class _Unpacked(Homework):
    """A homework whose hidden tests are where otter's layout has them."""

    source: Path

    @property
    def hidden_tests(self) -> Path:
        return self.source / "tests"


def main(name: str, source: Path, *, self_test: bool) -> None:
    """`source` is the unpacked zip. Its parent is laid out like Gradescope's /autograder."""
    known = PACKAGED.homework(name)
    homework = _Unpacked(known.course, known.name, known.title, known.questions, source)
    if self_test:
        _self_test(homework)
        return
    outputs = Outputs(source.parent / "results", homework)
    try:
        outputs.config = config = load_config(source / FILE_NAME)
        result = _grade(homework, config, source.parent / "submission", outputs.write_so_far)
    except UsageError as error:
        result = Result(status=Status.FAULT, message=str(error))
    outputs.write(result)


def _grade(
    homework: _Unpacked, config: Config, folder: Path, progress: Callable[[Result], None]
) -> Result:
    deadline = time.monotonic() + _SECONDS
    try:
        work = read_folder(folder, homework)
    except Refusal as refusal:
        return Result(status=refusal.status, message=refusal.message)
    root = homework.source.parent
    # Only the image that setup.sh built is ours to change.
    in_image = (root, Path(sys.prefix), os.geteuid()) == (Path("/autograder"), Path(PREFIX), 0)
    with ExitStack() as stack:
        if in_image:
            stack.enter_context(sealed(root, scratch=Path(PREFIX, "scratch")))
        grader = stack.enter_context(Grader(config, private=[root], separate_user=in_image))
        return grader.grade(
            homework, work, public_checks=True, pictures=False, deadline=deadline, progress=progress
        )


def _self_test(homework: _Unpacked) -> None:
    config = load_config(homework.source / FILE_NAME)
    result = _grade(homework, config, homework.solved_notebook.parent, lambda so_far: None)
    possible = sum(question.points for question in homework.automatic)
    problems = [
        *([result.message] if result.message else []),
        *(f"cell {failure.number}: {failure.error}" for failure in result.cell_failures),
        *(problem for check in result.public_checks for problem in check.problems),
        *(f"{m.name}: {step.problem}" for m in result.marks for step in m.steps if not step.passed),
    ]
    verdict = f"the solution of {homework.name} earns {result.earned:g} of {possible:g}"
    if problems or abs(result.earned - possible) > 1e-6:
        sys.exit("\n".join([f"jointlab: SELF-TEST FAILED: {verdict}", *problems]))
    print(f"jointlab: self-test passed: {verdict} automatic points.")
