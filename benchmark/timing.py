"""What is timed, and how."""

import json
import random
import shutil
import sys
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from statistics import mean, median
from typing import Any

from benchmark.commands import Run, compile_bytecode, run
from jointlab_grader.authoring.synthetic import write_class
from jointlab_grader.model.course import Course, Homework
from jointlab_grader.worker.launch import ENVIRONMENT


@dataclass(frozen=True)
class Comparison:
    """In seconds per notebook, except that `rerun` and `regrade` are for the whole class."""

    ours: float
    rerun: float
    regrade: float
    otter: float
    gradescope: float
    jupyter: float
    slowest_check: float
    floor: float
    all_cells: float


def compare(homework: Homework, folder: Path, size: int, sample: int, seed: int) -> Comparison:
    print(f"Timing {homework.name}", file=sys.stderr)
    ours = whole_class(homework, folder, size, seed).seconds / size
    rerun = _grade(homework, folder).seconds
    notebooks = random.Random(seed).sample(sorted((folder / "class").iterdir()), sample)
    run("jointlab", "release", homework.name, "--out", folder)
    archive = folder / f"{homework.name}-autograder.zip"
    regrade = _regrade_one_question(homework, folder)
    desk = shutil.copytree(homework.blank_notebook.parent, folder / "desk")

    otter = mean(_otter(archive, notebook, folder) for notebook in notebooks)
    gradescope = mean(_gradescope(archive, notebook, folder) for notebook in notebooks)
    jupyter = mean(_jupyter(homework, notebook, desk).seconds for notebook in notebooks)
    slowest_check = _slowest_check(homework, desk)
    floor_script = Path(__file__).with_name("floor.py")
    run(sys.executable, floor_script, *notebooks, cwd=desk, watch_memory=False, **ENVIRONMENT)
    floor, all_cells = json.loads((desk / "floor.json").read_bytes())
    return Comparison(
        ours, rerun, regrade, otter, gradescope, jupyter, slowest_check, floor, all_cells
    )


def whole_class(homework: Homework, folder: Path, size: int, seed: int) -> Run:
    write_class(homework, folder / "class", size, seed)
    return _grade(homework, folder)


def help_seconds() -> float:
    return median(run("jointlab", "--help").seconds for _ in range(5))


def _regrade_one_question(homework: Homework, folder: Path) -> float:
    """After a change to the hidden test of the first question that has the most points."""
    run("jointlab", "init", folder / "course")
    question = max(homework.automatic, key=lambda question: question.points)
    test = Course(folder / "course").hidden_tests(homework.name) / f"{question.name}.py"
    test.write_bytes(test.read_bytes() + b"# mended\n")
    return _grade(homework, folder, "--course", folder / "course").seconds


def _grade(homework: Homework, folder: Path, *options: object) -> Run:
    where = (folder / "class", "--out", folder / "out", *options)
    return run("jointlab", "grade", homework.name, *where, "--jobs", 1, watch_memory=True)


def _otter(archive: Path, notebook: Path, folder: Path) -> float:
    timed = run("otter", "run", "--autograder", archive, notebook, cwd=folder)
    _require_same_score(folder / "results.json", notebook, folder)
    return timed.seconds


def _gradescope(archive: Path, notebook: Path, folder: Path) -> float:
    root = folder / notebook.stem
    shutil.unpack_archive(archive, root / "source")
    compile_bytecode(root / "source")  # as setup.sh's self-test does
    (root / "submission").mkdir()
    shutil.copy(notebook, root / "submission")
    entry = root / "source" / "run_autograder"
    timed = run("bash", entry, cwd=root, JOINTLAB_ROOT=str(root), JOINTLAB_PYTHON=sys.executable)
    _require_same_score(root / "results" / "results.json", notebook, folder)
    return timed.seconds


def _require_same_score(results: Path, notebook: Path, folder: Path) -> None:
    """A ratio means nothing unless both sides did the same work."""
    theirs, ours = (
        sum(_before_follow_through(test) for test in json.loads(path.read_bytes())["tests"])
        for path in (results, folder / "out" / "results" / f"{notebook.stem}.json")
    )
    if abs(theirs - ours) > 0.01:
        sys.exit(f"{notebook.name} has {theirs} in {results}, but {ours} from jointlab grade")


def _before_follow_through(test: dict[str, Any]) -> float:
    """Stock otter gives no such marks."""
    return float(test.get("extra_data", {}).get("before_follow_through", test.get("score", 0)))


def _jupyter(homework: Homework, notebook: Path, desk: Path) -> Run:
    copy = shutil.copy(notebook, desk / homework.blank_notebook.name)
    return run("jupyter", "execute", "--allow-errors", "--inplace", copy, cwd=desk)


def _slowest_check(homework: Homework, desk: Path) -> float:
    """Of the solved notebook, in a real kernel."""
    _jupyter(homework, homework.solved_notebook, desk)
    cells = json.loads((desk / homework.blank_notebook.name).read_bytes())["cells"]
    stamps = [
        cell["metadata"]["execution"]
        for cell in cells
        if "".join(cell["source"]).startswith("grader.check(")
    ]
    return max(
        datetime.fromisoformat(stamp["iopub.status.idle"])
        - datetime.fromisoformat(stamp["iopub.status.busy"])
        for stamp in stamps
    ).total_seconds()
