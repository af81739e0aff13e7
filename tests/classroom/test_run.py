"""The files of a run, and how later runs build on them."""

import dataclasses
import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from classroom.week import CLASS, CONFIG, HOMEWORK, RIGHT, WRITTEN, Week, notebook
from jointlab_grader.classroom.folder import open_for_run
from jointlab_grader.classroom.run import grade_class
from jointlab_grader.grading.examiner import Examiner
from jointlab_grader.model.errors import UsageError


def command(week):
    return ["grade", "hw4", "--out", str(week.out), str(week.submissions), "--jobs", "1"]


def test_every_student_has_a_row_and_only_graded_work_has_a_total(graded):
    grades = graded.by_student("grades.csv")
    lost = sum(q.points for q in HOMEWORK.questions if q.name == "project")
    assert graded.status == 0
    assert set(grades) == set(CLASS)
    assert [grades["007"][c] for c in ("file", "status", "total", "possible", "written_due")] == [
        *("007.ipynb", "graded", str(RIGHT), "100", "1")
    ]
    assert grades["Zoë Ψ"]["file"] == "Zoë Ψ.ipynb"  # though it is the same notebook
    assert (grades["blank"]["total"], grades["blank"]["written_due"]) == ("0", "0")
    assert grades["wrong"]["project"] == "0"
    assert 0 < float(grades["wrong"]["total"]) < RIGHT - lost
    assert grades["cut"]["status"] == "unreadable"
    assert {grades["cut"][c] for c in ("total", *(q.name for q in HOMEWORK.questions))} == {""}


def test_results_agree_with_the_grades(graded):
    for student, row in graded.by_student("grades.csv").items():
        results = json.loads(graded.text(f"results/{student}.json"))
        entries = {entry["name"]: entry for entry in results["tests"]}
        for name, points in [("total", results.get("score"))] + [
            (q.name, entries[q.name].get("score")) for q in HOMEWORK.questions
        ]:
            assert points == (float(row[name]) if row[name] else None)


def test_feedback_has_the_cause_the_cell_and_the_plot(graded):
    page = graded.text("feedback/wrong.html")
    assert "What went wrong" in page
    assert "undefined_name < 1" in BeautifulSoup(page, "html.parser").text
    assert page.count("data:image/png") == 2  # the plot, and the right one
    assert "data:image/png" not in graded.text("feedback/007.html")
    assert "cut short" in graded.text("feedback/cut.html")


def test_an_unchanged_run_rewrites_nothing_and_loads_nothing_heavy(week):
    def times():
        return {path: (week.out / path).stat().st_mtime_ns for path in week.files()}

    before = times()
    script = (
        "import sys; from jointlab_grader.cli import main; main(sys.argv[1:]);"
        "print({'numpy', 'otter', 'jointlab_grader.grading.grader'} & set(sys.modules))"
    )
    arguments = [sys.executable, "-c", script, *command(week)]
    printed = subprocess.run(arguments, capture_output=True, text=True, timeout=60).stdout
    assert printed.splitlines()[-2:] == [f"Open the report: {week.out / 'report.html'}", "set()"]
    assert "3 written answers await marking" in printed
    assert times() == before


def test_only_changed_work_is_graded_and_the_marks_that_moved_are_listed(week, capsys):
    week.hand_in("blank", notebook(written="Handed in again."))
    week.grade()
    printed = capsys.readouterr().out
    assert "Graded 4 of 5 submissions (3 unchanged" in printed
    assert f"Marks that moved (1):\n  blank: total 0 -> {RIGHT}" in printed
    week.grade()
    assert "moved" not in capsys.readouterr().out
    moved = {row["question"]: row for row in week.rows("changes.csv")}
    assert list(moved["total"].values()) == ["blank", "total", "0", str(RIGHT)]


def test_a_fault_is_no_zero_and_is_tried_again(week, monkeypatch, capsys):
    week.edit("007", points="5")
    week.hand_in("007", notebook(written="Handed in again."))
    with monkeypatch.context() as patch:
        patch.setattr(Examiner, "first_marks", lambda *args, **options: 1 / 0)
        row = week.grade()["007"]
    assert (week.status, row["status"], row["total"]) == (1, "grader fault", "")
    assert "not your mistake" in week.text("feedback/007.html")
    grades = week.regrade()
    assert (week.status, grades["007"]["total"]) == (0, str(RIGHT + 5))


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_run_stopped_halfway_and_resumed_gives_the_same_files(
    ungraded, graded, capsys, stop, status
):
    def has_a_result():
        with suppress(UsageError), ungraded.store() as store:
            return bool(store.query("SELECT 1 FROM results"))

    arguments = [sys.executable, "-m", "jointlab_grader", *command(ungraded)]
    with subprocess.Popen(
        arguments, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        deadline = time.monotonic() + 120
        while not has_a_result() and process.poll() is None and time.monotonic() < deadline:
            time.sleep(0.02)
        process.send_signal(stop)
    assert process.returncode == status
    assert not (ungraded.out / "grades.csv").exists()
    ungraded.grade()
    assert "unchanged since an earlier run" in capsys.readouterr().out
    assert ungraded.files() == graded.files()


def test_a_disk_that_fills_at_any_write_loses_nothing(week, tmp_path, monkeypatch):
    week.edit("007", points="5", comment="Kept.")
    week.override("wrong,project,4")
    unbroken = Week(tmp_path / "unbroken")
    shutil.copytree(week.out, unbroken.out)
    unbroken.grade(week.submissions)
    for failing in count():
        trial, writes, replace = Week(tmp_path / f"trial{failing}"), count(), Path.replace
        shutil.copytree(week.out, trial.out)

        def full(path, target, failing=failing, writes=writes, replace=replace):
            if next(writes) >= failing:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return replace(path, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", full)
            try:
                trial.grade(week.submissions)
                break
            except UsageError as error:
                assert "No space left" in str(error)
        trial.grade(week.submissions)
        assert trial.files() == unbroken.files()
    assert failing > 8


def test_grading_one_late_file_keeps_the_class(week, tmp_path, capsys):
    before = week.by_student("grades.csv")
    (tmp_path / "late.ipynb").write_bytes(notebook())
    after = week.grade(tmp_path / "late.ipynb")
    assert after.pop("late")["total"] == str(RIGHT)
    assert after == before
    assert "Kept 5 results" in capsys.readouterr().out


def test_a_student_leaves_only_when_named(week):
    week.edit("007", points="5")
    before = week.grade()
    shutil.rmtree(week.out / "results")
    shutil.rmtree(week.submissions)
    week.hand_in("late", notebook())
    after = week.grade()
    assert after.pop("late")["total"] == str(RIGHT)
    assert after == before

    assert set(week.grade(remove=["007", "late"])) == set(before) - {"007"}
    assert not (week.out / "feedback/007.html").exists()
    assert "late" not in week.grade()
    week.hand_in("007", notebook())
    assert week.grade(week.submissions / "007.ipynb")["007"]["total"] == str(RIGHT + 5)
    with pytest.raises(UsageError, match="no student is called 'nobody'"):
        week.grade(remove=["nobody"])


def test_points_possible_scales_the_automatic_points_only(week):
    week.edit("007", points="5")
    row = week.grade(config=CONFIG.model_copy(update={"points_possible": 10}))["007"]
    assert (row["total"], float(row["possible"])) == ("15", 10 + WRITTEN.points)


def test_odd_names_stay_text(week):
    names = ["=1+1", "<img src=x>", "a#b?c%d", "con"]
    for name in names:
        week.hand_in(name, notebook())
    assert {"'=1+1", *names[1:]} < set(week.grade())
    assert len(list((week.out / "feedback").iterdir())) == len(CLASS) + len(names)
    assert "<img src=x>" not in week.text("report.html")
    week.edit("'=1+1", points="1")
    assert week.grade()["'=1+1"][WRITTEN.name] == "1"


@pytest.mark.parametrize("name", ["absent", "empty"])
def test_a_wrong_path_is_refused_before_anything_is_written(tmp_path, name):
    (tmp_path / "empty").mkdir()
    with pytest.raises(UsageError, match=name):
        Week(tmp_path).grade(tmp_path / name)
    assert not (tmp_path / "out").exists()


def test_a_folder_of_another_homework_is_refused(week):
    before, other = week.files(), dataclasses.replace(HOMEWORK, name="hw9_other")
    with pytest.raises(UsageError, match="holds the grades of hw4_pca"):
        grade_class(other, week.submissions, week.out, CONFIG, jobs=1)
    assert week.files() == before


def test_somebody_elses_grades_are_not_overwritten(ungraded):
    ungraded.out.mkdir()
    (ungraded.out / "grades.csv").write_text("student,midterm\n007,80\n")
    with pytest.raises(UsageError, match="is not from hw4_pca"):
        ungraded.grade()


def test_a_second_run_at_once_is_refused(week):
    with open_for_run(week.out, HOMEWORK, CONFIG):
        arguments = [sys.executable, "-m", "jointlab_grader", *command(week)]
        second = subprocess.run(arguments, capture_output=True, text=True, timeout=60)
    assert second.returncode == 2
    assert "another run is writing" in second.stderr


def test_a_newer_format_is_refused_and_left_alone(week):
    path = week.out / "jointlab-store/homework.json"
    path.write_text('{"format": 99}')
    with pytest.raises(UsageError, match="has format 99"):
        week.grade()
    assert path.read_text() == '{"format": 99}'


def test_damaged_marks_are_refused_and_come_back_from_the_sheets(week, graded):
    week.edit("007", points="5")
    week.grade()
    database = week.out / "jointlab-store/class.sqlite"
    database.write_text("damaged " * 1000)
    with pytest.raises(UsageError, match="is damaged"):
        week.grade()
    database.unlink()
    assert week.prime(graded).grade()["007"]["total"] == str(RIGHT + 5)
