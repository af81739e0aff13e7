"""Adjustments, credit to the class, markers' copies and conflicts."""

import json
from dataclasses import replace

import pytest

from classroom import imports
from classroom.exports import CANVAS, export, uploads
from classroom.week import HOMEWORK, RIGHT, WRITTEN, notebook
from intake import downloads
from jointlab.verdict import CANNOT_JUDGE
from jointlab_grader.classroom.marks import Entry, Slot
from jointlab_grader.classroom.publish import publish
from jointlab_grader.classroom.rubric import Rubric
from jointlab_grader.cli import main
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.results import Step

PROJECT = next(question for question in HOMEWORK.questions if question.name == "project")


def copy_for(week, marker, sheet="written.csv"):
    path = week.out / f"{marker}.csv"
    path.write_bytes((week.out / sheet).read_bytes())
    return path


@pytest.mark.parametrize(
    ("typed", "total"),
    [("+5", 97), ("15", 107), ("'-10", 82), ("−2.5", 89.5), ("-10.00 %", 82.8), ("-100", 0)],
)
def test_an_adjustment(week, typed, total):
    week.override(f"007,Adjustment,{typed},Two days late.")
    for _ in range(2):  # the second time, from the sheet that the first wrote
        row = week.grade()["007"]
        assert (float(row["total"]), float(row["adjustment"])) == (total, round(total - RIGHT, 4))
    results = json.loads(week.text("results/007.json"))
    assert results["score"] == total and "Two days late." in results["tests"][-1]["output"]
    assert "Two days late." in week.text("feedback/007.html")


def test_adjustments_add_up_and_follow_later_marks(week):
    for line in ("007,adjustment,+5", "007,adjustment late,-10%", "*,adjustment,+1"):
        week.override(line)
    week.grade()
    week.edit("007", points="8")
    grades = week.grade()
    assert [grades[s]["total"] for s in ("007", "blank", "cut")] == ["96", "1", ""]
    assert grades["007"]["note"] == ""


def test_credit_raises_everyone_who_was_graded_and_lowers_nobody(week):
    week.override("Zoë Ψ,project,1")
    week.grade()
    week.override("*,project,3,The prompt was unclear.")
    week.override(f"*,{WRITTEN.name},8")
    grades = week.grade()
    points = {student: row["project"] for student, row in grades.items()}
    full = f"{PROJECT.points:g}"
    assert points == {"007": full, "blank": "3", "cut": "", "wrong": "3", "Zoë Ψ": "1"}
    assert (grades["007"]["total"], grades["007"]["written_due"]) == ("100", "0")
    assert "hides a later mark" in grades["Zoë Ψ"]["note"]
    week.hand_in("late", notebook("blank"))
    assert week.grade()["late"]["total"] == "11"
    assert "The prompt was unclear." in week.text("feedback/late.html")


def test_several_copies_are_taken_in_at_once(week):
    first, second = copy_for(week, "first"), copy_for(week, "second")
    week.edit("007", first.name, points="8", comment="Clear.")
    week.edit("007", second.name, points="8", comment="Well argued.")
    week.edit("wrong", second.name, points="2")
    for _ in range(2):
        assert (
            main(["grade", "hw4", "--out", str(week.out), "--marks", str(first), str(second)]) == 0
        )
        rows = week.by_student("written.csv")
        assert (rows["007"]["points"], rows["wrong"]["points"]) == ("8", "2")
        assert rows["007"]["comment"] == "Clear.\n\nWell argued."


@pytest.mark.parametrize("way", ["at once", "in turn", "pasted together"])
def test_two_different_marks_are_a_conflict(week, capsys, way):
    first, second = copy_for(week, "first"), copy_for(week, "second")
    week.edit("007", first.name, points="8", comment="Clear.")
    week.edit("007", second.name, points="2")
    if way == "at once":
        week.regrade(marks=[first, second])
    elif way == "in turn":
        for path in (first, second):
            (week.out / "written.csv").write_bytes(path.read_bytes())
            week.regrade()
    else:
        week.save("written.csv", week.rows(first.name) + week.rows(second.name))
    row = week.regrade()["007"]
    assert (row[WRITTEN.name], row["written_due"]) == ("", "1")
    sources = ["first.csv", "second.csv"] if way == "at once" else ["written.csv"]
    flag = week.by_student("written.csv")["007"]["flag"]
    for shown in (row["note"], flag, capsys.readouterr().out):
        assert all(part in shown for part in ("8 (", "2 (", "Clear.", *sources))

    week.edit("007", points="2")
    row = week.regrade(marks=[first, second])["007"]
    assert (row[WRITTEN.name], row["note"]) == ("2", "")
    assert "Clear." not in week.text("feedback/007.html")


def test_a_conflict_keeps_the_student_out_of_the_upload(primed):
    download = downloads.canvas(primed.folder / "download.zip", uploads())
    primed.grade(download, gradebook=export(primed, CANVAS))
    copy = copy_for(primed, "second")
    primed.edit("onezoë_11", points="8")
    primed.edit("onezoë_11", copy.name, points="2")
    primed.regrade(marks=[copy])
    assert imports.canvas_marks(primed.upload) == {("12", "71"): "0"}


def test_a_sheet_neither_undoes_nor_silently_replaces_a_mark_from_elsewhere(week):
    with week.store() as store:
        Rubric(store, WRITTEN).follow_master()
        for student in ("007", "wrong", "Zoë Ψ"):
            entry = Entry(points=6, items=(1, 2), who="A", source="review")
            store.marks.save(Slot.written(student, WRITTEN.name), entry, seen=0)
        week.edit("wrong", points="1")
        week.edit("Zoë Ψ", comment="See me.")
        by_key = {outcome.student.key: outcome for outcome in publish(store).outcomes}
    assert by_key["007"].points[WRITTEN.name] == 6
    assert "6 (A, review) or 1 (written.csv)" in by_key["wrong"].concerns[0]
    mark = by_key["Zoë Ψ"].staff[WRITTEN.name]
    assert (mark.points, mark.items, mark.comment) == (6, (1, 2), "See me.")


def test_a_bad_copy_stops_the_run_and_changes_nothing(week):
    first, second = copy_for(week, "first"), copy_for(week, "second")
    week.edit("007", first.name, points="8")
    week.edit("wrong", second.name, points="80")
    with pytest.raises(UsageError, match=r"second\.csv, row 4"):
        week.regrade(marks=[first, second])
    assert week.regrade()["007"][WRITTEN.name] == ""


@pytest.mark.parametrize("question", ["total", WRITTEN.name])
def test_an_override_that_hides_a_later_mark_is_flagged_until_staff_look(week, question):
    week.override(f"007,{question},7")
    assert week.grade()["007"]["note"] == ""
    week.edit("007", points="5")
    for _ in range(2):
        assert f"hides a later mark for {WRITTEN.name}" in week.grade()["007"]["note"]
        assert "hides a later mark" in week.by_student("overrides.csv")["007"]["flag"]
    week.edit("007", "overrides.csv", flag="")
    row = week.grade()["007"]
    assert (row[question], row["note"]) == ("7", "")


def test_marks_keep_their_share_when_a_question_gets_other_points(week):
    copy = copy_for(week, "slow")
    week.edit("007", points="6")
    week.override(f"wrong,{WRITTEN.name},8")
    week.grade()
    halved = tuple(replace(q, points=4) if q.written else q for q in HOMEWORK.questions)
    week.homework = replace(HOMEWORK, questions=halved)
    week.edit("Zoë Ψ", copy.name, points="2")
    for _ in range(2):
        grades = week.regrade(marks=[copy])
        assert [grades[s][WRITTEN.name] for s in ("007", "wrong", "Zoë Ψ")] == ["3", "4", "1"]


def test_an_answer_that_we_cannot_judge_is_listed_and_is_no_zero(week, capsys):
    with week.store() as store:
        attempt = store.attempt("007")
        result = store.result(attempt)
        passed = Step(title="", possible=PROJECT.points - 1, passed=True)
        step = Step(title="", possible=1, passed=False, cause=CANNOT_JUDGE)
        marks = [
            mark.model_copy(update={"steps": (passed, step)}) if mark.name == "project" else mark
            for mark in result.marks
        ]
        unjudged = result.model_copy(update={"marks": tuple(marks)})
        store.save_result(attempt.work, store.grading(attempt), unjudged)
    row = week.grade()["007"]
    assert (row["project"], row["total"]) == ("", str(RIGHT - 1))
    assert "cannot judge project" in row["note"]
    assert "no mark until staff give one" in capsys.readouterr().out
    week.override(f"007,project,{PROJECT.points}")
    row = week.grade()["007"]
    assert (row["total"], row["note"]) == (str(RIGHT), "")
