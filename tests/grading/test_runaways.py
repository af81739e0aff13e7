"""Code that fails or runs away costs only the answers that it touches.

Each runaway stops by itself, well past the limit that it tests.
"""

import os
import subprocess
import sys
import time
from textwrap import dedent, indent

import psutil
import pytest

from grading.conftest import TIGHT
from grading.editing import MIDWAY, SOLVED, answering, grade, losses, midway
from jointlab_grader.grading.grader import Grader
from jointlab_grader.grading.meter import Budget, Meter
from jointlab_grader.model.config import Config

CLOCK = "import os, signal, time\nend = time.time() + 60\n"
LOOP = CLOCK + "while time.time() < end: pass"

# The code, and a word from what the student is told.
RUNAWAYS = {
    "exception": ("1 / 0", "ZeroDivisionError"),
    "insisting on input": ("for _ in range(1000): input('Your name? ')", "input"),
    "exit": ("exit()", "SystemExit"),
    "sys.exit": ("import sys\nsys.exit(3)", "SystemExit"),
    "os._exit": ("import os\nos._exit(0)", "crashed"),
    "crash": ("import ctypes\nctypes.string_at(0)", "crashed"),
    "loop": (LOOP, "time allowed"),
    "sleep": (CLOCK + "time.sleep(60)", "time allowed"),
    "swallowed interrupts": (
        CLOCK + "while time.time() < end:\n  try: time.sleep(1)\n  except BaseException: pass",
        "time allowed",
    ),
    "loop inside C": ("sum(range(5 * 10**9))", "time allowed"),
    "recursion": ("def down(n): return down(n + 1)\ndown(0)", "RecursionError"),
    "printing": ("for _ in range(10**5): print('x' * 1000)", "printed"),
    "one huge array": ("np.ones(10**8)", "MemoryError"),
    "growing memory": ("kept = [bytearray(10**6) for _ in range(800)]", "MemoryError"),
    "one huge file": ("with open('big', 'wb') as f: f.write(bytes(20 * 2**20))", "MB"),
    "many files": ("for n in range(3000): open(f'{n}', 'w').close()", "files"),
    "child processes": (
        CLOCK + "for _ in range(20):\n  if not os.fork():\n    time.sleep(60)\n    os._exit(0)\n"
        "time.sleep(60)",
        "processes",
    ),
    "closed descriptors": ("import os\nos.closerange(0, 100)", "crashed"),
}


@pytest.mark.parametrize(("source", "word"), RUNAWAYS.values(), ids=RUNAWAYS)
def test_a_bad_cell_costs_nothing_else_and_is_named(strict_grader, source, word):
    result = grade(strict_grader, midway(source))
    (failure,) = result.cell_failures
    assert losses(result) == {}
    assert (failure.number, failure.source) == (MIDWAY + 1, source)
    assert word in failure.error


@pytest.mark.parametrize(("source", "word"), RUNAWAYS.values(), ids=RUNAWAYS)
def test_a_bad_function_costs_only_its_own_marks(strict_grader, source, word):
    function = "def components_needed(ratios, fraction):\n" + indent(source, "    ")
    result = grade(strict_grader, answering("components_needed", function))
    assert list(losses(result)) == ["components_needed"]
    step = next(mark for mark in result.marks if mark.name == "components_needed").steps[0]
    assert word in step.problem + step.advice


def test_killed_processes_do_not_count_against_the_next_answer(tmp_path):
    """The parent never collects its child, so the killed child lingers, as a dying one does."""
    code = "import os, time\nif os.fork(): print(flush=True)\ntime.sleep(60)"
    command = [sys.executable, "-c", code]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as worker:
        meter = Meter(worker.pid, tmp_path, Budget(TIGHT, None))
        try:
            worker.stdout.readline()
            assert len(meter.members()) == 2
            meter.kill_strays()
            assert meter.members() == {worker.pid}
        finally:
            meter.kill_all()


def test_a_syntax_error_costs_the_answer_in_its_cell(strict_grader):
    result = grade(strict_grader, answering("components_needed", "def components_needed(r, f)"))
    assert list(losses(result)) == ["components_needed"]
    assert "SyntaxError" in result.cell_failures[0].error


@pytest.mark.parametrize("ending", ["1 / 0", "import os\nos._exit(1)", LOOP])
def test_an_answer_above_the_bad_line_of_its_cell_counts(strict_grader, ending):
    result = grade(strict_grader, answering("why_scale", f"why_scale = 'AD'\n{ending}"))
    assert (losses(result), len(result.cell_failures)) == ({}, 1)


def test_many_crashes_cost_nothing(strict_grader):
    result = grade(strict_grader, midway(*["import os\nos._exit(1)"] * 6))
    assert (losses(result), len(result.cell_failures)) == ({}, 6)


def test_loops_cannot_starve_the_answers_below_them():
    limits = TIGHT.model_copy(update={"cell_seconds": 60, "submission_seconds": 10})
    with Grader(Config(limits=limits)) as grader:
        result = grade(grader, midway(LOOP, LOOP))
    assert (losses(result), len(result.cell_failures)) == ({}, 2)


def test_a_busy_machine_changes_no_mark(strict_grader):
    """The cell needs 0.6 s of its 1 s, on a core that it shares with four other processes."""
    work = answering(
        "why_scale",
        """
        import time
        end = time.process_time() + 0.6
        while time.process_time() < end: pass
        why_scale = "AD"
        """,
    )
    core = [min(os.sched_getaffinity(0))]
    warm = [child for child in psutil.Process().children() if "launch" in str(child.cmdline())]
    rivals = [subprocess.Popen([sys.executable, "-c", LOOP]) for _ in range(4)]
    try:
        for process in (*warm, *(psutil.Process(rival.pid) for rival in rivals)):
            process.cpu_affinity(core)
        assert losses(grade(strict_grader, work, only=["why_scale"])) == {}
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
        for process in warm:
            process.cpu_affinity(sorted(os.sched_getaffinity(0)))


def test_a_deadline_gives_the_marks_reached_so_far(grader):
    function = "def project(X, k):\n" + indent(LOOP, "    ")
    result = grade(grader, answering("project", function), deadline=time.monotonic() + 8)
    assert list(losses(result)) == ["project"]


def test_nothing_is_left_when_the_grader_is_killed(tmp_path):
    """A worker that has forked a child is in mid-cell when its grader dies."""
    cell = CLOCK + "if not os.fork(): open('begun', 'w'); time.sleep(60)\ntime.sleep(60)"
    script = dedent(f"""
        from grading.editing import *
        from jointlab_grader.model.config import Config
        from jointlab_grader.grading.grader import Grader
        with Grader(Config()) as grader:
            grade(grader, midway({cell!r}))
    """)
    environment = {**os.environ, "TMPDIR": str(tmp_path), "PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen([sys.executable, "-c", script], env=environment) as process:
        while not list(tmp_path.glob("*/*/begun")):
            assert process.poll() is None
            time.sleep(0.1)
        family = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    _, alive = psutil.wait_procs(family, timeout=20)
    assert len(family) >= 3
    assert [member for member in alive if member.status() != psutil.STATUS_ZOMBIE] == []
    assert list(tmp_path.iterdir()) == []


def test_grading_twice_gives_the_same_result(strict_grader):
    unseeded = "def components_needed(r, f):\n    return np.random.randint(1, 4)"
    work = answering("components_needed", unseeded, SOLVED)
    assert grade(strict_grader, work) == grade(strict_grader, work)
