"""Marks that staff type in written.csv and overrides.csv."""

import pytest

from classroom.week import HOSTILE, RIGHT, WRITTEN, notebook
from jointlab_grader.classroom import run
from jointlab_grader.model.errors import UsageError


def test_the_sheet_shows_each_answer_as_text_beside_the_rubric(graded):
    rows = graded.by_student("written.csv")
    assert list(rows["007"])[:5] == ["student", "question", "answer", "points", "comment"]
    assert rows["007"]["rubric"] == WRITTEN.rubric
    assert rows["wrong"]["answer"] == f"'{HOSTILE}"
    assert rows["blank"]["flag"].startswith("left blank")
    assert "cut" not in rows


def test_a_mark_joins_the_total_the_feedback_and_the_results(week, capsys):
    week.edit("007", points="6.5", comment="- Clear; <b>but</b> give a number.")
    row = week.grade()["007"]
    assert (float(row["total"]), row["written_due"]) == (RIGHT + 6.5, "0")
    assert "2 written answers await" in capsys.readouterr().out
    for _ in range(2):  # the second time, from the sheet that the first wrote
        assert ">Clear; &lt;b&gt;but" in week.text("feedback/007.html")
        assert "staff: - Clear; <b>but" in week.text("results/007.json")
        week.grade()


@pytest.mark.parametrize(
    ("encoding", "delimiter", "above"),
    [
        ("utf-8-sig", ",", ""),
        ("cp1252", ";", ""),
        ("utf-16", "\t", ""),
        ("utf-8", ";", "sep=;\r\n"),
        ("utf-8", ",", "Homework 4, written answers\r\n,,,\r\n"),
    ],
)
def test_a_round_trip_through_a_spreadsheet(week, encoding, delimiter, above):
    rows = week.rows("written.csv")[::-1]
    for row in rows:
        row.update(points="2,5", comment="Très bien", marker="TA")
        row["student"] = row["student"].lstrip("0")
    rows.insert(2, dict.fromkeys(rows[0], ""))
    week.save("written.csv", rows, encoding, delimiter, above)
    grades = week.grade()
    assert {grades[s][WRITTEN.name] for s in ("007", "blank", "wrong", "Zoë Ψ")} == {"2.5"}
    kept = {(row["comment"], row["flag"], row["marker"]) for row in week.rows("written.csv")}
    assert kept == {("Très bien", "", "TA")}


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_code_page_does_not_spoil_an_earlier_comment(week, encoding):
    week.edit("007", points="3", comment="Use σ².")
    week.grade()
    week.save("written.csv", week.rows("written.csv"), encoding)
    week.grade()
    assert week.by_student("written.csv")["007"]["comment"] == "Use σ²."


def test_a_comment_in_an_unknown_encoding_is_refused(week):
    rows = week.rows("written.csv")
    rows[0]["comment"] = "Хорошо"
    week.save("written.csv", rows, "cp1251")
    with pytest.raises(UsageError, match=r"row 2: .* CSV UTF-8"):
        week.grade()


@pytest.mark.parametrize("points", ["8.5", "-1", "nan", "1e1", "good", "3-Apr", "1,000.0"])
def test_bad_points_are_refused_by_row_and_nothing_is_lost(week, points):
    week.edit("007", points="5")
    week.edit("blank", points=points)
    before = week.files()
    with pytest.raises(UsageError, match=r"written.csv, row 3: points must be .* 0 to 8"):
        week.grade()
    assert week.files() == before


@pytest.mark.parametrize("loss", ["file", "row", "cell", "old copy"])
def test_a_mark_is_never_erased(week, loss):
    sheet, unmarked = week.out / "written.csv", week.rows("written.csv")
    week.edit("007", points="5", comment="Good.")
    week.grade()
    {
        "file": sheet.unlink,
        "row": lambda: week.save(sheet.name, week.rows(sheet.name)[1:]),
        "cell": lambda: week.edit("007", points="", comment=""),
        "old copy": lambda: week.save(sheet.name, unmarked),
    }[loss]()
    assert week.grade()["007"][WRITTEN.name] == "5"
    assert week.by_student(sheet.name)["007"]["comment"] == "Good."


def test_a_mark_can_be_changed_changed_back_and_withdrawn(week):
    for typed, expected in [("5", "5"), ("0", "0"), ("5", "5"), ("Clear", "")]:
        week.edit("007", points=typed)
        assert week.grade()["007"][WRITTEN.name] == expected


def test_an_old_copy_adds_its_new_marks_and_undoes_none(week, capsys):
    week.edit("007", points="5")
    week.grade()
    copy = week.rows("written.csv")
    week.edit("007", points="7")
    week.grade()
    week.save("written.csv", copy)
    week.edit("wrong", points="2")
    grades = week.grade()
    assert (grades["007"][WRITTEN.name], grades["wrong"][WRITTEN.name]) == ("7", "2")
    assert "holds an earlier mark for 007" in capsys.readouterr().out


@pytest.mark.parametrize("answer_to_flag", [{"flag": ""}, {"points": "6"}])
def test_a_changed_answer_keeps_its_mark_and_a_flag_until_staff_look(week, answer_to_flag):
    week.edit("007", points="5")
    week.hand_in("007", notebook("wrong"))
    for _ in range(2):
        row = week.grade()["007"]
        assert row[WRITTEN.name] == "5"
        assert "changed since" in row["note"]
        assert "changed since" in week.by_student("written.csv")["007"]["flag"]
    week.edit("007", **answer_to_flag)
    row = week.grade()["007"]
    assert (row[WRITTEN.name], row["note"]) == (answer_to_flag.get("points", "5"), "")


def test_marks_saved_during_a_run_are_taken_in(week, monkeypatch):
    grade = run.grade_waiting
    monkeypatch.setattr(run, "grade_waiting", lambda *a: week.edit("007", points="4") or grade(*a))
    assert week.grade()["007"][WRITTEN.name] == "4"


def test_overrides_last_and_are_flagged_when_the_work_changes(week):
    week.override("007,project,1,Agreed in office hours.")
    week.override("cut,Total,40")
    week.grade()
    (week.out / "overrides.csv").unlink()
    grades = week.grade()
    assert (grades["007"]["project"], grades["cut"]["total"]) == ("1", "40")
    assert float(grades["007"]["total"]) < RIGHT
    assert "Agreed in office hours." in week.text("feedback/007.html")
    week.hand_in("cut", notebook())
    row = week.grade()["cut"]
    assert (row["total"], row["note"]) == ("40", "The work has changed since staff marked total.")
    week.edit("cut", "overrides.csv", points="clear")
    assert week.grade()["cut"]["total"] == str(RIGHT)


def test_a_sheet_typed_afresh_is_taken_at_its_word(week):
    for points in ("1", "2", "1"):
        week.save("overrides.csv", [{"Student": "007", "Question": "project", "Points": points}])
        assert week.grade()["007"]["project"] == points


def test_an_override_beats_a_written_mark_and_gives_no_total_to_ungraded_work(week):
    week.edit("007", points="5")
    week.override(f"007,{WRITTEN.name},7")
    week.override("cut,project,3")
    grades = week.grade()
    assert (grades["007"]["total"], grades["cut"]["total"]) == (str(RIGHT + 7), "")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("nobody,project,1", "row 2: no student is called 'nobody'"),
        ("007,projection,1", "row 2: 'projection' is not a question"),
        ("007,total,101", "row 2: points must be a number from 0 to 100"),
        ("007,project,2,5", "row 2: its cells are out of line"),
        ("007,project,1\n007,project,2", "rows 2 and 3 disagree"),
        ('007,project,1,"open', "row 2: a quotation mark"),
    ],
)
def test_a_senseless_override_is_refused(week, lines, message):
    week.override(lines)
    with pytest.raises(UsageError, match=message):
        week.grade()
