"""What the zip's run_otter.py calls."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from jointlab_grader.gradescope import PREFIX
from jointlab_grader.gradescope.outputs import Outputs
from jointlab_grader.gradescope.sealing import sealed
from jointlab_grader.gradescope.self_test import shortfalls
from jointlab_grader.grading.grader import Grader
from jointlab_grader.intake import Refusal, read_folder
from jointlab_grader.model.config import FILE_NAME, Config, load_config
from jointlab_grader.model.course import COURSE_FOLDER, Course, Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.results import Result, Status

# `otter grade --pdfs --debug` writes these into the zip's settings. Neither bears on a mark.
_SET_BY_OTTER_GRADE = ("pdf", "debug")
_SECONDS = 540  # of Gradescope's 600; run_autograder ends us at 570


def main(name: str, source: Path, *, self_test: bool) -> None:
    """`source` is the unpacked zip. Its parent is laid out like Gradescope's /autograder."""
    homework = Course(source / "files" / COURSE_FOLDER).homework(name)
    if self_test:
        _self_test(homework, source)
        return
    outputs = Outputs(source.parent / "results", homework)
    try:
        outputs.config = config = load_config(source / FILE_NAME, _SET_BY_OTTER_GRADE)
        result = _grade(
            homework, config, source, source.parent / "submission", outputs.write_so_far
        )
    except UsageError as error:
        result = Result(status=Status.FAULT, message=str(error))
    outputs.write(result)


def _grade(
    homework: Homework,
    config: Config,
    source: Path,
    folder: Path,
    progress: Callable[[Result], None],
) -> Result:
    deadline = time.monotonic() + _SECONDS
    try:
        work = read_folder(folder, homework)
    except Refusal as refusal:
        return Result(status=refusal.status, message=refusal.message)
    root = source.parent
    # Only the image that setup.sh built is ours to change.
    in_image = (root, Path(sys.prefix), os.geteuid()) == (Path("/autograder"), Path(PREFIX), 0)
    with ExitStack() as stack:
        if in_image:
            stack.enter_context(sealed(root, scratch=Path(PREFIX, "scratch")))
        grader = stack.enter_context(
            Grader(config, private=[root], separate_user=in_image, only_for=work)
        )
        return grader.grade(
            homework, work, public_checks=True, pictures=False, deadline=deadline, progress=progress
        )


def _self_test(homework: Homework, source: Path) -> None:
    config = load_config(source / FILE_NAME)
    result = _grade(homework, config, source, homework.solved_notebook.parent, lambda so_far: None)
    possible = sum(question.points for question in homework.automatic)
    problems = shortfalls(homework, result)
    verdict = f"the solution of {homework.name} earns {result.earned:g} of {possible:g}"
    if problems:
        sys.exit("\n".join([f"jointlab: SELF-TEST FAILED: {verdict}", *problems]))
    print(f"jointlab: self-test passed: {verdict} automatic points.")
