"""The zip's run_autograder, run on a folder of our own as an ordinary process."""

import json
import os
import pickle
import subprocess
import sys
import time
import zipfile

import psutil
import pytest

from jointlab_grader.model.course import PACKAGED
from release.gradescope_layout import hand_in, read_results, scores, seen_at_once, solved


@pytest.fixture(scope="module")
def root(toy_released, toy, tmp_path_factory):
    folder = tmp_path_factory.mktemp("autograder")
    with zipfile.ZipFile(toy_released / f"{toy.name}-autograder.zip") as archive:
        archive.extractall(folder / "source")
    return folder


def start(root, content, python=sys.executable, **settings):
    packaged = root / "source/files/jointlab_course/otter_config.json"
    config = json.loads(packaged.read_bytes()) | settings
    (root / "source/otter_config.json").write_text(json.dumps(config))
    hand_in(root, content)
    environment = {**os.environ, "JOINTLAB_ROOT": str(root), "JOINTLAB_PYTHON": python}
    return psutil.Popen(["bash", root / "source/run_autograder"], env=environment)


def run(root, content, **settings):
    assert start(root, content, **settings).wait(300) == 0
    return read_results(root)


def for_otter(root):
    pickled = (root / "results/results.pkl").read_bytes()
    assert b"jointlab_" not in pickled
    return pickle.loads(pickled)


def test_students_see_their_file_cells_and_checks_but_no_mark(root, toy):
    notebook = solved(
        toy,
        f"open({str(root / 'source/files/jointlab_course/reference/lines.py')!r})",
        why_squares="why_squares = 'BD'",
        intercept="def intercept(x, y):\n    return y[0]",
        written="A synthetic <b>answer</b>.",
    )
    results = run(root, notebook, points_possible=6)
    visible = seen_at_once(results)
    for expected in ("Read work.ipynb", "Cell 2 failed", "PermissionError", "intercept: failed"):
        assert expected in visible
    assert "why_squares: passed" in visible and "should not be chosen" not in visible

    later = {t["name"]: t for t in results["tests"] if t["visibility"] == "after_published"}
    assert scores(results).keys() <= later.keys()
    assert "should not be chosen" in later["why_squares"]["output"]
    assert "A synthetic <b>answer</b>." in later["outliers"]["output"]
    assert scores(results)["why_squares"] == scores(results)["intercept"] == 0
    assert results["score"] == sum(scores(results).values()) == 4
    assert sum(test.get("max_score", 0) for test in results["tests"]) == 6
    assert (for_otter(root).total, for_otter(root).possible) == (results["score"], 6)


def test_a_crashing_function_costs_only_its_own_marks_and_a_threshold_forgives_it(root, toy):
    crash = "def intercept(x, y):\n    import os; os._exit(0)"
    colab_start = "!unzip -qo /content/a.zip\n%cd /content/toy1_lines\n%pip install -q corner"
    notebook = solved(toy, colab_start, intercept=crash)
    results = run(root, notebook, score_threshold=0.8, show_hidden=False)
    assert "Cell 2" not in seen_at_once(results)
    assert sum(scores(results).values()) == 12 - 2
    assert results["score"] == for_otter(root).total == 12
    assert {t["visibility"] for t in results["tests"] if "score" in t} == {"hidden"}


def test_an_unreadable_file_is_named_at_once(root):
    results = run(root, '{"cells": [')
    assert results["score"] == 0
    assert "not graded (unreadable)" in seen_at_once(results)
    assert "work.ipynb" in str(for_otter(root).catastrophic_error)


def test_a_message_is_left_even_if_python_cannot_start(root, toy):
    results = run(root, solved(toy), python="false")
    assert "this is not your score" in seen_at_once(results)


def test_a_refused_setting_is_a_fault_that_staff_can_read(root, toy):
    results = run(root, solved(toy), plugins=["x"])
    assert "not your final score" in seen_at_once(results)
    assert "'plugins'" in results["extra_data"]["cause"]


def test_the_options_of_otter_grade_cost_no_marks(root, toy):
    results = run(root, solved(toy), pdf=True, debug=True, zips=True)
    assert results["score"] == for_otter(root).total == 12


def test_the_manuals_otter_grade_command_reaches_docker(tmp_path, monkeypatch):
    from otter.cli import cli

    class Launched(Exception):
        pass

    def launch(autograder, submissions, **options):
        raise Launched(*submissions)

    manual = (PACKAGED.root / "docs/gradescope.md").read_text(encoding="utf-8")
    [command] = [line for line in manual.splitlines() if line.startswith("otter grade ")]
    for folder in ("release", "submissions"):
        (tmp_path / folder).mkdir()
    (tmp_path / "release/hw4_pca-autograder.zip").touch()
    (tmp_path / "submissions/export.zip").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys.modules["otter.grade"], "launch_containers", launch)
    with pytest.raises(Launched, match=r"export\.zip"):
        cli.main(command.split()[1:], standalone_mode=False)


def test_a_killed_grader_leaves_the_work_graded_so_far(root, toy):
    # Slow only on hidden inputs: the public check has three points.
    slow = "def intercept(x, y):\n    import time\n    time.sleep(20 * (len(x) == 6))"
    script = start(root, solved(toy, intercept=slow))
    results, give_up = {}, time.monotonic() + 200
    while "slope" not in scores({"tests": [], **results}):
        assert script.poll() is None and time.monotonic() < give_up
        time.sleep(0.05)
        if (root / "results/results.json").exists():
            results = read_results(root)  # whole and valid whenever we look
    (timeout,) = script.children()
    (grader,) = timeout.children()
    workers = grader.children(recursive=True)
    grader.kill()
    assert script.wait(60) == 0
    assert not psutil.wait_procs(workers, timeout=60)[1]

    results = read_results(root)
    assert "not your final score" in seen_at_once(results)
    assert results["extra_data"]["status"] == "grader fault"
    assert 0 < results["score"] == sum(scores(results).values())
    assert "intercept" not in scores(results)
    assert for_otter(root).has_catastrophic_failure()


def self_test(released, homework, folder, **replaced):
    with zipfile.ZipFile(released / f"{homework.name}-autograder.zip") as archive:
        archive.extractall(folder / "source")
    for question, text in replaced.items():
        (
            folder / f"source/files/jointlab_course/autograder/{homework.name}/{question}.py"
        ).write_text(text)
    command = [sys.executable, folder / "source/run_otter.py", "--self-test"]
    return subprocess.run(command, capture_output=True, text=True, timeout=500)


@pytest.mark.slow
@pytest.mark.parametrize("homework", PACKAGED.homeworks, ids=lambda hw: hw.name)
def test_every_zip_passes_its_self_test(released, homework, tmp_path):
    run = self_test(released, homework, tmp_path)
    assert run.returncode == 0 and "self-test passed" in run.stdout, run.stderr


def test_a_wrong_key_fails_the_self_test(toy_released, toy, tmp_path):
    test = (toy.hidden_tests / "why_squares.py").read_text().replace('right="AC"', 'right="ACE"')
    run = self_test(toy_released, toy, tmp_path, why_squares=test)
    assert run.returncode == 1 and "SELF-TEST FAILED" in run.stderr
    assert "why_squares: A true option is left out" in run.stderr
