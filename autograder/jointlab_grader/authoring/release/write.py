"""Checks the homeworks, and only then writes their zips."""

import json
from collections.abc import Sequence
from pathlib import Path

from jointlab_grader.authoring.build import build
from jointlab_grader.authoring.release.archive import Files, zipped
from jointlab_grader.authoring.release.contents import autograder_files, course_files, student_files
from jointlab_grader.authoring.release.leaks import leaks
from jointlab_grader.authoring.release.requirements import require_listed
from jointlab_grader.authoring.samples import as_work
from jointlab_grader.gradescope.self_test import shortfalls
from jointlab_grader.grading.confinement import obstacle
from jointlab_grader.grading.grader import Grader
from jointlab_grader.model.config import load_config
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.whole_file import write_whole


def write_release(homeworks: Sequence[Homework], config_file: Path, out: Path) -> list[Path]:
    config = load_config(config_file)  # a setting that Gradescope would refuse is refused now
    zips: dict[Path, Files] = {}
    for homework in homeworks:
        _require_built(homework)
        for_students = student_files(homework)
        if found := leaks(homework, _authors_own(homework, for_students)):
            raise _refusal("answers would reach students", found)
        zips[out / f"{homework.name}-student.zip"] = for_students
        zips[out / f"{homework.name}-autograder.zip"] = autograder_files(homework, config_file)
    with Grader(config, confined=obstacle() is None) as grader:
        for homework in homeworks:
            _require_full_marks(grader, homework)
    out.mkdir(parents=True, exist_ok=True)
    for path, files in zips.items():
        write_whole(path, zipped(files))
    return list(zips)


def _authors_own(homework: Homework, files: Files) -> Files:
    """An installed helper package is older than the course, and not its author's to change."""
    if (homework.course.root / "assignments" / "jointlab" / "check.py").exists():
        return files
    helper = f"{homework.name}/jointlab/"
    return {name: content for name, content in files.items() if not name.startswith(helper)}


def _require_built(homework: Homework) -> None:
    if stale := build(homework, check=True).stale:
        raise UsageError(
            f"nothing was released, as {stale[0].as_posix()} does not match its sources; "
            f"run `jointlab build {homework.name}`"
        )


def _require_full_marks(grader: Grader, homework: Homework) -> None:
    work = as_work(json.loads(homework.solved_notebook.read_bytes()))
    code = [cell.source for cell in work.cells if cell.kind == "code"]
    require_listed(homework, course_files(homework), code)
    result = grader.grade(homework, work, public_checks=True, pictures=False)
    if found := shortfalls(homework, result):
        raise _refusal(f"the solution of {homework.name} does not earn full marks", found)


def _refusal(reason: str, found: list[str]) -> UsageError:
    named = "; ".join(" ".join(each.split()).rstrip(".") for each in found[:3])
    more = f"; {len(found) - 3} more" if found[3:] else ""
    return UsageError(f"nothing was released, as {reason}: {named}{more}")
