"""What is timed, and how."""

import json
import math
import random
import shutil
import sys
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from statistics import mean, median, stdev
from typing import Any

from benchmark.classes import Classes
from benchmark.commands import Run, compile_bytecode, run
from jointlab_grader.model.course import Course, Homework
from jointlab_grader.worker.launch import ENVIRONMENT

_FEW = 3  # notebooks, for the figures that are only for orientation
_STEADY = 0.1  # the standard error of otter's mean time, as a share of that mean


@dataclass(frozen=True)
class Comparison:
    """In seconds per notebook, except that `full`, `rerun` and `regrades` are for the class."""

    size: int
    full: float
    rerun: float
    regrades: dict[str, float]  # by the question whose test changed
    otter_runs: list[float]
    gradescope: float
    jupyter: float
    slowest_check: float
    floor: float
    all_cells: float

    @property
    def ours(self) -> float:
        return self.full / self.size

    @property
    def otter(self) -> float:
        return mean(self.otter_runs)


def compare(
    homework: Homework, folder: Path, classes: Classes, size: int, samples: range
) -> Comparison:
    """`samples` holds the numbers of notebooks that otter may be timed on."""
    print(f"Timing {homework.name}", file=sys.stderr)
    # The machine's speed drifts, so the class is graded before, between and after the rest.
    full = [whole_class(homework, folder, classes, size).seconds]
    rerun = _grade(homework, folder).seconds
    shuffled = random.Random(classes.seed).sample(sorted((folder / "class").iterdir()), size)
    notebooks = shuffled[:_FEW]
    run("jointlab", "release", homework.name, "--out", folder)
    archive = folder / f"{homework.name}-autograder.zip"
    desk = shutil.copytree(homework.blank_notebook.parent, folder / "desk")

    otter_runs, entry_runs = [], []
    for notebook in shuffled[: samples[-1]]:
        otter_runs.append(_otter(archive, notebook, folder))
        entry_runs.append(_gradescope(archive, notebook, folder))
        if len(otter_runs) in samples and uncertainty(otter_runs, size) <= _STEADY:
            break
    full.append(_grade_afresh(homework, folder))
    regrades = _regrades(homework, folder)
    full.append(_grade_afresh(homework, folder))
    jupyter = mean(_jupyter(homework, notebook, desk).seconds for notebook in notebooks)
    slowest_check = _slowest_check(homework, desk)
    floor_script = Path(__file__).with_name("floor.py")
    run(sys.executable, floor_script, *notebooks, cwd=desk, watch_memory=False, **ENVIRONMENT)
    floors = json.loads((desk / "floor.json").read_bytes())
    return Comparison(
        size,
        mean(full),
        rerun,
        regrades,
        otter_runs,
        mean(entry_runs),
        jupyter,
        slowest_check,
        *floors,
    )


def uncertainty(times: list[float], size: int) -> float:
    """The standard error of their mean as that of a class of `size`, as a share of the mean."""
    return stdev(times) / mean(times) * math.sqrt(1 / len(times) - 1 / size)


def whole_class(homework: Homework, folder: Path, classes: Classes, size: int) -> Run:
    classes.write(homework, folder / "class", size)
    return _grade(homework, folder)


def help_seconds() -> float:
    return median(run("jointlab", "--help").seconds for _ in range(5))


def _regrades(homework: Homework, folder: Path) -> dict[str, float]:
    """After a change to each hidden test in turn."""
    run("jointlab", "init", folder / "course")
    seconds = {}
    for question in homework.automatic:
        test = Course(folder / "course").hidden_tests(homework.name) / f"{question.name}.py"
        test.write_bytes(test.read_bytes() + b"# mended\n")
        seconds[question.name] = _grade(homework, folder, "--course", folder / "course").seconds
    return seconds


def _grade_afresh(homework: Homework, folder: Path) -> float:
    shutil.rmtree(folder / "out")
    return _grade(homework, folder).seconds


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
