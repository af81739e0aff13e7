"""Checks the homeworks, and only then writes their files."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

from jointlab_grader.authoring.build import build
from jointlab_grader.authoring.master.cells import cell_failure
from jointlab_grader.authoring.release.archive import zipped
from jointlab_grader.authoring.release.colab import LARGEST, colab_notebook
from jointlab_grader.authoring.release.contents import autograder_files, student_files
from jointlab_grader.authoring.release.leaks import leaks
from jointlab_grader.authoring.release.requirements import require_listed
from jointlab_grader.authoring.samples import as_work
from jointlab_grader.gradescope.bundle import course_files
from jointlab_grader.gradescope.self_test import shortfalls
from jointlab_grader.grading.confinement import obstacle
from jointlab_grader.grading.grader import Grader
from jointlab_grader.model.config import load_config
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.files import Files
from jointlab_grader.model.whole_file import write_whole


def write_release(homeworks: Sequence[Homework], config_file: Path, out: Path) -> list[Path]:
    config = load_config(config_file)  # a setting that Gradescope would refuse is refused now
    contents: dict[Path, bytes] = {}
    for homework in homeworks:
        _require_built(homework)
        for_students = student_files(homework)
        colab_name, colab = f"{homework.name}-colab.ipynb", colab_notebook(homework, for_students)
        # What the Colab notebook has packed is the student zip's own files.
        if found := leaks(homework, {**_authors_own(homework, for_students), colab_name: colab}):
            raise _refusal("answers would reach students", found)
        for_grading = autograder_files(homework, config_file)
        contents[out / f"{homework.name}-student.zip"] = zipped(for_students)
        contents[out / f"{homework.name}-autograder.zip"] = zipped(for_grading)
        if len(colab) <= LARGEST:
            contents[out / colab_name] = colab
        else:
            problem = f"its data would take it past {LARGEST // 2**20} MB"
            print(f"{colab_name} is not written, as {problem}", file=sys.stderr)
    with Grader(config, confined=obstacle() is None, own_code=True) as grader:
        for homework in homeworks:
            _require_full_marks(grader, homework)
    out.mkdir(parents=True, exist_ok=True)
    for path, content in contents.items():
        write_whole(path, content)
    return list(contents)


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
    failures = [cell_failure(homework, failure) for failure in result.cell_failures]
    if found := failures or shortfalls(homework, result):
        raise _refusal(f"the solution of {homework.name} does not earn full marks", found)


def _refusal(reason: str, found: list[str]) -> UsageError:
    named = "; ".join(" ".join(each.split()).rstrip(".") for each in found[:3])
    more = f"; {len(found) - 3} more" if found[3:] else ""
    return UsageError(f"nothing was released, as {reason}: {named}{more}")
