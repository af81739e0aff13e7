"""From each platform's download to the marks and feedback that the platform would take in."""

import ast
import csv
import io
import re
from datetime import datetime

import nbformat
import pytest

from classroom import imports
from classroom.exports import (
    BLACKBOARD,
    BRIGHTSPACE,
    CANVAS,
    GERMAN_MOODLE,
    MOODLE,
    ROSTER,
    export,
    uploads,
)
from classroom.week import RIGHT, notebook
from intake import downloads
from intake.downloads import Upload, write, zipped


def run(week, download, text, capsys, encoding="utf-8", handed_in=None):
    """Also checks what staff are told, which is alike on every platform."""
    path = download(week.folder / "download.zip", handed_in or uploads())
    grades = week.grade(path, gradebook=export(week, text, encoding))
    [absent] = [row for row in grades.values() if row["status"] == "missing"]
    [stranger] = [row for row in grades.values() if "Matches nobody" in row["note"]]
    assert (len(grades), absent["total"], stranger["total"]) == (5, "", str(RIGHT))
    assert "Four" in absent["name"]
    printed = capsys.readouterr().out
    assert f"Handed in nothing (1):\n  {absent['student']}\n" in printed
    assert f"Match nobody in the gradebook (1):\n  {stranger['file']}\n" in printed
    return grades


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(CANVAS, "utf-8"), ("Autumn\n\n" + CANVAS.replace(",", ";").replace(".", ","), "cp1252")],
    ids=["as exported", "saved by a spreadsheet"],
)
def test_canvas(primed, capsys, text, encoding):
    handed_in = uploads()
    handed_in[1] = Upload("Student Two", "12", zipped({"a.ipynb": notebook("blank")}), "mine.zip")
    handed_in.insert(0, Upload("Zoë One", "11", b"%PDF", "12_notes.pdf", late=True))
    grades = run(primed, downloads.canvas, text, capsys, encoding, handed_in)
    assert (grades["onezoë_11"]["late"], grades["twostudent_12"]["late"]) == ("yes", "no")
    assert imports.canvas_marks(primed.upload) == {("11", "71"): "23", ("12", "71"): "0"}

    held = {(u.id, str(number)): u.file for number, u in enumerate(handed_in, start=90001)}
    delivered = imports.canvas_feedback(primed.feedback, held)
    assert set(delivered) == {"11", "12", "13", "99"}
    name, content = delivered["11"]
    opened = nbformat.reads(content.decode(), 4)
    nbformat.validate(opened)
    assert name == "hw4_pca.ipynb"
    assert "Zoë" in opened.cells[0].outputs[0].data["text/html"]
    name, content = delivered["12"]
    assert name == "mine.zip"
    assert imports.files_of(content) == {"feedback.html": primed.page("twostudent_12")}


@pytest.mark.parametrize(
    ("text", "language", "late"),
    [(MOODLE, imports.ENGLISH, "yes"), (GERMAN_MOODLE, imports.GERMAN, "")],
    ids=["English", "German"],
)
def test_moodle(primed, capsys, text, language, late):
    grades = run(primed, downloads.moodle, text, capsys)
    assert grades["Zoë One_11"]["late"] == late
    assert imports.moodle_marks(primed.upload, language) == {"11": "23", "12": "0"}
    assert imports.moodle_feedback(primed.feedback) == {
        "11": primed.page("Zoë One_11"),
        "12": primed.page("Student Two_12"),
        "13": primed.page("Student Three_13"),
    }


def test_blackboard(primed, capsys):
    earlier = Upload("Zoë One", "11", notebook("blank"), time=datetime(2030, 2, 1))
    grades = run(primed, downloads.blackboard, BLACKBOARD, capsys, "utf-16", [*uploads(), earlier])
    assert grades["11"]["submitted"] == "2030-03-01T12:00:00"
    assert imports.blackboard_marks(primed.upload) == {("11", "6"): "23", ("12", "6"): "0"}
    files = imports.files_of(primed.feedback)
    assert files["11.html"] == primed.page("11")
    assert "11,One Zoë,,11.html" in files["index.csv"].decode()


def test_brightspace(primed, capsys):
    """Its user numbers are nobody's student ids, and April sorts before March."""
    later = Upload("Zoë One", "11", notebook(), time=datetime(2030, 4, 2, 9, 5))
    handed_in = [Upload("Zoë One", "11", notebook("blank")), later, *uploads()[1:]]
    grades = run(primed, downloads.brightspace, BRIGHTSPACE, capsys, handed_in=handed_in)
    assert grades["Zoë One_11"]["submitted"] == "2030-04-02T09:05:00"
    marks = imports.brightspace_marks(primed.upload)
    assert marks == {("0012", "HW 4"): "23", ("0011", "HW 4"): "0"}
    downloaded = imports.files_of((primed.folder / "download.zip").read_bytes())
    delivered = imports.brightspace_feedback(primed.feedback, downloaded)
    assert set(delivered) == {"11", "12", "13", "99"}
    assert delivered["11"] == primed.page("Zoë One_11")
    with primed.store() as store:
        assert len(store.attempts("Zoë One_11")) == 2


def test_gradescope_into_canvas(primed, capsys):
    run(primed, downloads.gradescope, CANVAS, capsys, "utf-8-sig")
    assert imports.canvas_marks(primed.upload) == {("11", "71"): "23", ("12", "71"): "0"}
    files = imports.files_of(primed.feedback)
    index = list(csv.DictReader(io.StringIO(files["index.csv"].decode("utf-8-sig"))))
    assert len(index) == 4
    assert all(files[row["file"]] == primed.page(row["email"]) for row in index)


@pytest.mark.parametrize(
    "text", [ROSTER, ROSTER.replace(" (25 points)", "\r\nOut of;;25")], ids=["heading", "row"]
)
def test_a_table_of_your_own_changes_only_in_the_marks(primed, capsys, text):
    run(primed, downloads.gradescope, text, capsys, "cp1252")
    assert primed.upload == text.format(23, 0).encode("cp1252")


def test_canvas_feedback_suits_a_script_and_cannot_pose_as_a_pdf(primed, capsys):
    handed_in = [Upload("A B", "1", notebook(), "a.py"), Upload("C D", "2", b"%PDF", "a.pdf")]
    primed.grade(downloads.canvas(primed.folder / "download.zip", handed_in))
    [(_, script)] = imports.canvas_feedback(primed.feedback, {("1", "90001"): "a.py"}).values()
    assert f"# {RIGHT} of 100 points" in script.decode() and not ast.parse(script).body
    assert re.search(r"Not reachable through Canvas.*\n  dc_2\n", capsys.readouterr().out)


def test_a_moodle_participant_gets_one_page_or_none(primed):
    download = downloads.moodle(primed.folder / "download.zip", uploads())
    primed.grade(download, gradebook=export(primed, MOODLE))
    primed.grade(write(primed.folder / "mail", {"b.ipynb": notebook(), "c.ipynb": notebook()}))
    delivered = imports.moodle_feedback(primed.feedback)
    assert delivered == {"11": primed.page("Zoë One_11"), "13": primed.page("c")}


def test_a_bonus_above_moodles_maximum_is_not_skipped(primed):
    path = downloads.moodle(primed.folder / "download.zip", uploads())
    primed.grade(path, gradebook=export(primed, MOODLE))
    primed.override("Zoë One_11,adjustment,+20")
    assert "in place of 28" in primed.regrade()["Zoë One_11"]["note"]
    assert imports.moodle_marks(primed.upload)["11"] == "25"


def test_marks_given_while_canvas_is_anonymous_reach_the_right_rows(primed, capsys):
    hidden = [Upload("", f"x{number}", u.data) for number, u in enumerate(uploads()[:2])]
    anonymous = downloads.canvas(primed.folder / "anonymous.zip", hidden, anonymous=True)
    grades = primed.grade(anonymous, gradebook=export(primed, CANVAS))
    printed = capsys.readouterr().out
    assert set(grades) == {"anon_x0", "anon_x1"}
    assert "turn anonymous grading off" in printed and "Handed in nothing" not in printed
    assert imports.canvas_marks(primed.upload) == {}
    held = {("anon_x0", "90001"): "a.ipynb", ("anon_x1", "90002"): "a.ipynb"}
    assert len(imports.canvas_feedback(primed.feedback, held)) == 2

    primed.edit("anon_x0", points="8")
    named = downloads.canvas(primed.folder / "named.zip", uploads()[:2])
    for given in (named, anonymous):
        assert primed.grade(given)["anon_x0"]["name"] == "One, Zoë"
        assert imports.canvas_marks(primed.upload) == {("11", "71"): "25", ("12", "71"): "0"}
        held = {("11", "90001"): "a.ipynb", ("12", "90002"): "a.ipynb"}
        assert len(imports.canvas_feedback(primed.feedback, held)) == 2
