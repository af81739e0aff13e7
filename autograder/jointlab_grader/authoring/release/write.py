"""Checks the homeworks, and only then writes their zips."""

from collections.abc import Sequence
from pathlib import Path

from jointlab_grader.authoring.release.archive import zipped
from jointlab_grader.authoring.release.contents import autograder_files, student_files
from jointlab_grader.authoring.release.leaks import leaks
from jointlab_grader.marking.loading import load_test_file
from jointlab_grader.model.config import load_config
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.whole_file import write_whole


def write_release(homeworks: Sequence[Homework], config_file: Path, out: Path) -> list[Path]:
    load_config(config_file)  # a setting that Gradescope would refuse is refused now
    zips = {}
    for homework in homeworks:
        _require_built(homework)
        for_students = student_files(homework)
        if found := leaks(homework, for_students):
            named = "; ".join(found[:3]) + (f"; {len(found) - 3} more" if found[3:] else "")
            raise UsageError(f"nothing was released, as answers would reach students: {named}")
        zips[out / f"{homework.name}-student.zip"] = for_students
        zips[out / f"{homework.name}-autograder.zip"] = autograder_files(homework, config_file)
    out.mkdir(parents=True, exist_ok=True)
    for path, files in zips.items():
        write_whole(path, zipped(files))
    return list(zips)


def _require_built(homework: Homework) -> None:
    """Otter scores every file in `tests/`, so they must be just what the notebook announces."""
    tests = homework.hidden_tests.glob("*.py")
    hidden = {path.stem: round(load_test_file(homework.course, path).possible, 6) for path in tests}
    if hidden != {question.name: question.points for question in homework.automatic}:
        raise UsageError(
            f"the hidden tests of {homework.name} and its notebook differ in their questions "
            f"or points; run `jointlab build {homework.name}`"
        )
