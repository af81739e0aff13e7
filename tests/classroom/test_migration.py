"""A folder that release 0.1.0 wrote opens whole."""

import shutil
import subprocess
import sys

import pytest

from classroom import format_1, imports
from classroom.exports import export
from classroom.week import WRITTEN, Week
from intake.downloads import Upload, canvas
from jointlab_grader.classroom.marks import Slot
from jointlab_grader.classroom.publish import publish
from jointlab_grader.model.errors import UsageError

UPLOAD = {"11": "2.75", "12": "0.75", "13": "10", "14": "5", "15": "1.25"}
# Ends the process, with no clean-up, just before its nth write to the store or a file.
KILLED = """
import os, sys
from pathlib import Path
from jointlab_grader.classroom import database, folder
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import PACKAGED

def dying(function, left):
    def call(self, first, *rest):
        if not str(first).startswith(("SELECT", "PRAGMA")) and not left.pop():
            os._exit(9)
        return function(self, first, *rest)
    return call

for out in sorted(Path(sys.argv[1]).glob("*/out")):
    if not os.fork():
        left = [False] + [True] * int(out.parent.name)
        database.Database.query = dying(database.Database.query, left)
        Path.replace = dying(Path.replace, left)
        with folder.open_store(out, PACKAGED, Config()):
            os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]))
"""


def released(folder):
    week = Week(folder)
    shutil.copytree(format_1.FOLDER, week.out)
    return week


def marks_of(week):
    """Every column of grades.csv that holds a mark or a fact about the work."""
    columns = ["student", "file", "status", "total", "written_due", "late", WRITTEN.name]
    columns += ["why_scale", "project"]
    return [[row[column] for column in columns] for row in week.rows("grades.csv")]


def uploaded(week):
    return {user: mark for (user, _), mark in imports.canvas_marks(week.upload).items()}


def test_it_is_published_again_with_no_download(tmp_path):
    week = released(tmp_path)
    before, typed = marks_of(week), week.upload
    (week.out / "written.csv").unlink()
    (week.out / "overrides.csv").unlink()
    with week.store() as store:
        lines = publish(store).lines
        history = store.marks.get(Slot.written("onea_11", WRITTEN.name)).history
    assert (marks_of(week), uploaded(week)) == (before, UPLOAD)
    assert [(entry.points, entry.comment) for entry in history] == [(5, "Use σ²."), (7, "Use σ².")]
    assert not any("moved" in line for line in lines)
    assert "changed since" in week.by_student("grades.csv")["fivee_15"]["note"]
    assert "From the PDF." in week.text("feedback/threec_13.html")
    assert (week.out / "edited/gradebook-1.csv").read_bytes() == typed
    assert len(imports.files_of(week.feedback)) == 3


def test_the_week_goes_on(tmp_path):
    week = released(tmp_path)
    before = marks_of(week)
    older = [Upload("A One", "11", format_1.notebook("B", "Older."))]
    week.grade(canvas(tmp_path / "older.zip", older, first_upload=100))
    assert marks_of(week) == before

    after_upload = export(week, format_1.EXPORT.replace("S,9,", "S,9,2.75"))
    week.grade(format_1.download(tmp_path / "download.zip"), gradebook=after_upload)
    assert (marks_of(week), uploaded(week)) == (before, UPLOAD)  # the emailed copy still counts
    with week.store() as store:
        assert "First." in store.work(store.attempt("onea_11")).cells[1].source

    week.edit("twob_12", "unmarked-copy.csv", points="6")
    grades = week.regrade(marks=[week.out / "unmarked-copy.csv"])
    assert [grades[s][WRITTEN.name] for s in ("onea_11", "twob_12")] == ["7", "6"]


def test_a_column_that_was_guessed_is_not_filled_again(tmp_path, capsys):
    week = released(tmp_path)
    for path in week.out.glob("jointlab-store/export.*"):
        path.write_bytes(path.read_bytes().replace(b"HW 4", b"Lab 4"))
    week.regrade()
    assert "--column" in capsys.readouterr().out
    assert not (week.out / "gradebook.csv").exists()
    week.regrade(column="Lab 4")
    assert uploaded(week) == UPLOAD


def test_damaged_marks_stop_it_and_stay_as_they_are(tmp_path):
    week = released(tmp_path)
    (week.out / "jointlab-store/marks.json").write_text('{"form')
    with pytest.raises(UsageError, match=r"marks\.json is damaged"):
        week.regrade()
    assert '"format": 1' in week.text("jointlab-store/homework.json")


@pytest.mark.skipif(sys.platform == "win32", reason="forks")
@pytest.mark.parametrize("step", [9, pytest.param(1, marks=pytest.mark.slow)])
def test_it_survives_being_killed_at_any_write(tmp_path, step):
    weeks = [released(tmp_path / f"{writes:03}") for writes in range(0, 100, step)]
    expected = marks_of(weeks[0])
    command = [sys.executable, "-c", KILLED, tmp_path]
    statuses = subprocess.check_output(command, text=True, timeout=200).split()
    assert statuses[0] == "9" and statuses[-1] == "0"
    last_killed = statuses.count("9") - 1
    for week in weeks[: last_killed + 1]:
        for sheet in ("written.csv", "overrides.csv"):
            (week.out / sheet).unlink(missing_ok=True)  # so that only the store can supply marks
        with week.store() as store:
            publish(store)
        assert marks_of(week) == expected
