"""The cell or call that asks for too much fails, and nothing else does."""

import subprocess
import sys

import pytest

from grading.conftest import TIGHT
from grading.editing import KDE, MIDWAY, answering, grade, inserted, losses, midway, solved
from jointlab_grader.grading import memory
from jointlab_grader.grading.grader import Grader
from jointlab_grader.model.config import Config, Limits

GRID = (
    "xs = np.linspace(0, .9, 6000); diff = xs[:, None] - length; "
    "u = diff / BANDWIDTH; K = np.exp(-u**2 / 2)"
)
TRAPEZOID = """
def kde_interval(a, b, data, h):
    x = np.linspace(a, b, 2000)
    return np.trapezoid(norm.pdf(x[:, None], data, h).mean(axis=1), x)
"""
FILL = "kept = []\nfor _ in range(4000):\n    kept.append(np.ones(2**17))"
# Fills the memory to the brim, lets a few megabytes go, and keeps the rest.
JUST_UNDER = """
kept = []
try:
    for _ in range(4000):
        kept.append(np.ones(2**17))
except MemoryError:
    del kept[-3:]
"""
JUST_OVER = f"{JUST_UNDER}more = np.ones(8 * 2**17)"
NEEDS_ROOM = """
def components_needed(ratios, fraction):
    room = np.ones(100 * 2**17)
    return int(np.sum(np.cumsum(ratios) < fraction)) + 1
"""


def test_what_a_laptop_runs_is_within_the_default(grader):
    work = solved(KDE, kde_interval=TRAPEZOID)
    first_check = next(n for n, cell in enumerate(work.cells) if "check(" in cell.source)
    result = grade(grader, inserted(work, first_check, GRID), KDE, only=None)
    assert (losses(result), result.cell_failures) == ({}, ())


@pytest.mark.parametrize(
    ("cells", "failing"),
    [([JUST_UNDER], []), ([JUST_OVER], [1]), ([FILL, FILL, "np.ones(10**7)"], [1, 2])],
    ids=["just under", "just over", "far over"],
)
def test_what_a_cell_leaves_behind_costs_nothing_later(strict_grader, cells, failing):
    result = grade(strict_grader, answering("components_needed", NEEDS_ROOM, midway(*cells)))
    assert losses(result) == {}
    assert [failure.number - MIDWAY for failure in result.cell_failures] == failing


@pytest.mark.slow
@pytest.mark.parametrize("rivals", [0, 4], ids=["idle", "loaded"])
@pytest.mark.parametrize("cell", [JUST_UNDER, JUST_OVER], ids=["just under", "just over"])
def test_twenty_runs_at_the_default_limit_give_one_result(grader, cell, rivals):
    work = answering("components_needed", NEEDS_ROOM, midway(cell))
    spin = "import time\nend = time.time() + 900\nwhile time.time() < end: bytearray(10**7)"
    load = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(rivals)]
    try:
        first, *others = [grade(grader, work, only=None) for _ in range(20)]
    finally:
        for process in load:
            process.kill()
            process.wait()
    assert losses(first) == {}
    assert others == [first] * 19


def test_an_answer_that_passes_the_limit_itself_loses_its_marks(strict_grader):
    work = answering("components_needed", NEEDS_ROOM.replace("100", f"{TIGHT.memory_mb + 10:g}"))
    (mark,) = grade(strict_grader, work, only=["components_needed"]).marks
    assert (mark.earned, mark.is_open) == (0, False)


def test_an_answer_that_meets_a_containers_lower_ceiling_goes_to_staff(monkeypatch):
    monkeypatch.setattr(memory, "machine_mb", lambda: 768)
    work = answering("components_needed", NEEDS_ROOM.replace("100", "500"), midway(FILL))
    work = answering("scaled_digits", "big = np.ones(10**8)\nscaled_digits = pixels", work)
    work = answering("why_scale", "why_scale = 'BC'", work)
    with Grader(Config()) as grader:
        result = grade(grader, work)
    for_staff = {mark.name for mark in result.marks if mark.unjudged}
    assert for_staff == {"scaled_digits", "components_needed"}
    assert set(losses(result)) == {*for_staff, "why_scale"}


@pytest.mark.parametrize(("megabytes", "jobs"), [(768, 1), (4096, 1), (8192, 3), (32768, 12)])
def test_the_notebooks_that_run_at_once_fit_the_machine(monkeypatch, megabytes, jobs):
    monkeypatch.setattr(memory, "machine_mb", lambda: megabytes)
    assert memory.notebooks_at_once(Limits()) == jobs


@pytest.mark.parametrize("file", ["memory.max", "memory/memory.limit_in_bytes"])
def test_a_containers_limit_is_read_in_either_layout(monkeypatch, tmp_path, file):
    (tmp_path / "memory").mkdir()
    (tmp_path / file).write_text(f"{768 * 2**20}\n")
    (tmp_path / "groups").write_text("4:memory:/docker/abc\n0::/docker/abc\n")
    monkeypatch.setattr(memory, "_CGROUPS", tmp_path)
    monkeypatch.setattr(memory, "_OUR_GROUPS", tmp_path / "groups")
    assert memory.machine_mb.__wrapped__() == 768
