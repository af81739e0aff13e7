"""Stock `otter run` on the autograder zip gives our marks, but for follow-through."""

import json
import os
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest

from course.using import built_with
from jointlab_grader.authoring.samples import notebook_with, samples_for
from jointlab_grader.cli import main
from jointlab_grader.model.course import PACKAGED
from jointlab_grader.model.sample import Sample
from release.gradescope_layout import scores
from toy import copy_of_toy_course


def before_follow_through(results):
    extras = {test["name"]: test.get("extra_data", {}) for test in results["tests"]}
    key = "before_follow_through"
    return {name: extra[key] for name, extra in extras.items() if key in extra}


def marks_both_ways(homework, samples, folder, **settings):
    config, notebook = folder / "config.json", folder / "student_01.ipynb"
    config.write_text(json.dumps(settings))
    notebook.write_text(json.dumps(notebook_with(homework, samples, "A synthetic answer.")))
    options = [
        "--course",
        str(homework.course.root),
        "--config",
        str(config),
        "--out",
        str(folder / "out"),
    ]
    assert main(["release", homework.name, *options]) == 0
    assert main(["grade", homework.name, str(notebook), "--jobs", "1", *options]) == 0
    archive = folder / "out" / f"{homework.name}-autograder.zip"
    subprocess.run(
        [sys.executable, "-m", "otter", "run", "--autograder", archive, notebook],
        cwd=folder,
        env={**os.environ, "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"},
        check=True,
        capture_output=True,
        timeout=900,
    )
    files = (folder / "results.json", folder / "out/results/student_01.json")
    otters, ours = (json.loads(path.read_bytes()) for path in files)
    # Otter scales only the total to `points_possible`. We scale each question with it.
    possible = sum(question.points for question in homework.automatic)
    scale = settings.get("points_possible", possible) / possible
    scaled = {name: score * scale for name, score in scores(otters).items()}
    unaided = scores(ours) | before_follow_through(ours)
    assert scaled == pytest.approx(unaided, abs=1e-3)
    followed_through = sum(scores(ours).values()) - sum(unaided.values())
    total = otters.get("score", sum(scores(otters).values()))
    assert total == pytest.approx(ours["score"] - followed_through, abs=1e-3)
    return total


def pick(homework, number, wrong):
    """A sample for each question: a wrong one for those in `wrong`, else a right one."""
    for question in homework.automatic:
        samples = samples_for(homework, question.name)
        pool = [sample for sample in samples if bool(sample.cause) == (question in wrong)]
        yield from pool[number % len(pool) :][:1] if pool else ()


def test_a_mixed_notebook_with_another_seed_points_and_scale(tmp_path):
    root = copy_of_toy_course(tmp_path / "course").root
    homework = built_with(root, "[points]\nslope = 8\ndouble_rise = 6")
    # With this seed, and not with the course's own, the first hidden x is what this answer knows.
    first = np.random.default_rng((11, zlib.crc32(b"slope"), 1)).uniform(1, 9)
    knows_one_input = f"def slope(x, y):\n    return np.polyfit(x, y, 1)[0] * (x[0] == {first})"
    samples = [
        Sample("slope", "", knows_one_input),
        Sample("intercept", "", "def intercept(x, y):\n    return np.polyfit(x, y, 1)[1]"),
        Sample("rise", "", "rise = 2.5"),
        Sample("double_rise", "", "double_rise = doubled(2)"),
    ]
    total = marks_both_ways(homework, samples, tmp_path, seed=11, points_possible=10)
    assert total == pytest.approx((2 + 2 + 2 + 3 + 2) / 2)


@pytest.mark.slow
@pytest.mark.ci
@pytest.mark.parametrize("homework", PACKAGED.homeworks, ids=lambda hw: hw.name)
def test_every_other_answer_wrong_on_every_homework(homework, tmp_path):
    samples = pick(homework, 0, wrong=homework.automatic[::2])
    total = marks_both_ways(homework, samples, tmp_path, seed=2027)
    assert 0 < total < sum(question.points for question in homework.automatic)


@pytest.mark.slow
@pytest.mark.parametrize("homework", PACKAGED.homeworks, ids=lambda hw: hw.name)
@pytest.mark.parametrize("answers", ["solution", "other right", "wrong", "other wrong"])
def test_right_and_wrong_answers_on_every_homework(homework, answers, tmp_path):
    wrong = homework.automatic if "wrong" in answers else ()
    samples = () if answers == "solution" else pick(homework, "other" in answers, wrong)
    total = marks_both_ways(homework, samples, tmp_path, seed=2027)
    full = sum(question.points for question in homework.automatic)
    assert total < 0.8 * full if wrong else total == pytest.approx(full)
