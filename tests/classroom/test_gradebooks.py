"""From each platform's download to a gradebook that differs only in this homework's cells."""

from datetime import datetime

import pytest

from classroom.week import HOMEWORK, RIGHT, notebook
from intake import downloads
from intake.downloads import Upload
from jointlab_grader.classroom.gradebook import read_gradebook
from jointlab_grader.model.errors import UsageError

# In each, {0} is the cell of a right notebook and {1} of a blank one. The column is worth 25.
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,HW 3 (70),HW 4: PCA (71),Current Score\n"
    ",,,,,,Manual Posting,\n"
    "    Points Possible,,,,,10.00,25.00,(read only)\n"
    '"One, Zoë",11,0011,s11,A,9.50,{0},95.00\n'
    '"Two, Student",12,0012,s12,A,EX,{1},\n'
    '"Three, Student",13,0013,s13,A,8.00,3.00,80.00\n'
    '"Four, Student",14,0014,s14,"A, B",,,\n'
)
MOODLE = (
    '\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum grade",'
    '"Grade can be changed","Last modified (submission)","Last modified (grade)"\n'
    '"Participant 11","Zoë One",a@example.edu,"Submitted - 2 hours late",{0},25.00,Yes,-,-\n'
    '"Participant 12","Student Two",b@example.edu,"Submitted for grading",{1},25.00,Yes,-,-\n'
    '"Participant 13","Student Three",c@example.edu,"Submitted for grading",3.00,25.00,Yes,-,-\n'
    '"Participant 14","Student Four",d@example.edu,"No submission",,25.00,Yes,-,-\n'
)
GERMAN_MOODLE = (
    (MOODLE.replace("Participant ", "Teilnehmer/in").replace("25.00", '"25,00"'))
    .replace('Identifier,"Full name"', 'ID,"Vollständiger Name"')
    .replace('Grade,"Maximum grade"', "Bewertung,Bestwertung")
    .replace("3.00", '"3,00"')
)
BLACKBOARD = (
    '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t'
    '"Total [Total Pts: up to 1,025 Score] |5"\t"Homework 4 [Total Pts: 25 Score] |6"\r\n'
    '"One"\t"Zoë"\t"11"\t"0011"\t"1.00"\t"{0}"\r\n'
    '"Two"\t"Student"\t"12"\t"0012"\t""\t"{1}"\r\n'
    '"Three"\t"Student"\t"13"\t"0013"\t""\t"Needs Grading"\r\n'
    '"Four"\t"Student"\t"14"\t"0014"\t""\t""\r\n'
)
ROSTER = (
    "Autumn term;;\r\n\r\nName;SID;Homework 4 (25 points)\r\n"
    "Zoë One;0011;{0}\r\nStudent Two;0012;{1}\r\nStudent Three;0013;\r\nStudent Four;0014;"
)


def uploads():
    return [
        Upload("Student One", "11", notebook(), late=True),
        Upload("Student Two", "12", notebook("blank")),
        Upload("Student Three", "13", notebook("cut")),
        Upload("Student Unlisted", "99", notebook()),
    ]


def export(week, text, encoding="utf-8"):
    path = week.folder / "export.csv"
    path.write_bytes(text.format("", "").encode(encoding))
    return path


@pytest.mark.parametrize(
    ("download", "text", "encoding", "late"),
    [
        (downloads.canvas, CANVAS, "utf-8", "yes"),
        (downloads.canvas, CANVAS.replace(",", ";").replace(".", ","), "cp1252", "yes"),
        (downloads.moodle, MOODLE, "utf-8", "yes"),
        (downloads.moodle, GERMAN_MOODLE, "utf-8", ""),
        (downloads.blackboard, BLACKBOARD, "utf-16", ""),
        (downloads.gradescope, CANVAS, "utf-8-sig", ""),
        (downloads.gradescope, ROSTER, "cp1252", ""),
        (downloads.gradescope, ROSTER.replace(" (25 points)", "\r\nOut of;;25"), "utf-8", ""),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_round_trip(primed, capsys, download, text, encoding, late):
    zipped = download(primed.folder / "download.zip", uploads())
    grades = primed.grade(zipped, gradebook=export(primed, text, encoding))
    assert (primed.out / "gradebook.csv").read_bytes() == text.format(23, 0).encode(encoding)
    by_name = {key: row for key, row in grades.items() for key in [key.partition("@")[0][-2:]]}
    assert (by_name["11"]["total"], by_name["11"]["late"]) == (str(RIGHT), late)
    assert by_name["99"]["note"] == "Matches nobody in the gradebook."
    [absent] = [row for row in grades.values() if row["status"] == "missing"]
    assert "Four" in absent["name"]
    assert absent["total"] == ""
    printed = capsys.readouterr().out
    assert f"Handed in nothing (1):\n  {absent['student']}\n" in printed
    assert f"Match nobody in the gradebook (1):\n  {by_name['99']['file']}\n" in printed


def test_the_latest_attempt_reaches_the_gradebook(primed):
    earlier = Upload("Student One", "11", notebook("blank"), time=datetime(2030, 2, 1))
    zipped = downloads.blackboard(primed.folder / "download.zip", [*uploads(), earlier])
    grades = primed.grade(zipped, gradebook=export(primed, BLACKBOARD))
    assert grades["11"]["submitted"] == "2030-03-01T12:00:00"
    assert (primed.out / "gradebook.csv").read_bytes() == BLACKBOARD.format(23, 0).encode()


@pytest.fixture
def canvas(primed):
    return downloads.canvas(primed.folder / "download.zip", uploads())


def test_later_marks_reach_the_gradebook_without_naming_it_again(primed, canvas):
    text = CANVAS.replace(",", ";").replace(".", ",")
    primed.grade(canvas, gradebook=export(primed, text))
    primed.edit("onestudent_11", points="2")
    primed.override("Four; Student (14),total,50")
    for _ in range(2):
        assert primed.grade(canvas)["Four; Student (14)"]["total"] == "50"
        assert primed.text("gradebook.csv") == text.format("23,5", 0).replace('B";;', 'B";;12,5')


def test_a_mended_file_fills_the_row_but_two_totals_do_not(primed, canvas):
    primed.grade(canvas, gradebook=export(primed, CANVAS))
    for login in ("s13", "s12"):
        (primed.folder / f"{login}.ipynb").write_bytes(notebook())
        grades = primed.grade(primed.folder / f"{login}.ipynb")
    assert primed.text("gradebook.csv") == CANVAS.format(23, "").replace("3.00,80", "23,80")
    assert "Shares gradebook row 5 with twostudent_12" in grades["s12"]["note"]
    (primed.out / "results/s12.json").unlink()
    assert "s12" not in primed.grade(canvas)
    assert primed.text("gradebook.csv") == CANVAS.format(23, 0).replace("3.00,80", "23,80")


def test_a_file_named_for_a_student_replaces_their_work(primed, canvas):
    primed.grade(canvas, gradebook=export(primed, CANVAS))
    (primed.folder / "twostudent_12.ipynb").write_bytes(notebook())
    primed.grade(primed.folder / "twostudent_12.ipynb")
    assert primed.text("gradebook.csv") == CANVAS.format(23, 23)


def test_a_copy_sent_apart_stands_until_the_download_has_other_work(primed, canvas):
    primed.grade(canvas, gradebook=export(primed, CANVAS))
    sent = primed.folder / "threestudent_13.ipynb"
    sent.write_bytes(notebook())
    for given in (sent, canvas, sent, canvas):
        assert primed.grade(given)["threestudent_13"]["total"] == str(RIGHT)
    (primed.out / "results/threestudent_13.json").unlink()
    assert primed.grade(canvas)["threestudent_13"]["status"] == "unreadable"
    primed.grade(sent)
    downloads.canvas(canvas, [*uploads()[:2], Upload("Student Three", "13", notebook("blank"))])
    assert primed.grade(canvas)["threestudent_13"]["total"] == "0"


def test_marks_follow_a_student_who_changes_name_or_hands_in_at_last(primed, canvas):
    before = primed.grade(canvas, gradebook=export(primed, CANVAS))
    primed.edit("onestudent_11", points="8")
    primed.override('"Four, Student (14)",total,50')
    newer = [Upload("Student Wed", "11", notebook()), Upload("Student Four", "14", notebook())]
    downloads.canvas(canvas, [*newer, *uploads()[1:]])
    for _ in range(2):
        grades = primed.grade(canvas)
        assert set(grades) == set(before)
        assert "changed since staff marked total" in grades["Four, Student (14)"]["note"]
        assert primed.text("gradebook.csv") == CANVAS.format(25, 0).replace('B",,', 'B",,12.5')


def test_a_student_id_is_not_taken_for_canvass_own_number(primed):
    text = CANVAS.replace(",0011,", ",501,").replace(",0012,", ",14,")
    handed_in = [Upload("Stranger", "11", notebook()), Upload("Student Two", "14", notebook())]
    zipped = downloads.gradescope(primed.folder / "download.zip", handed_in)
    primed.grade(zipped, gradebook=export(primed, text))
    assert primed.text("gradebook.csv") == text.format("", 23)


def test_an_excused_student_stays_excused(primed, canvas):
    text = CANVAS.replace("{0}", "EX")
    grades = primed.grade(canvas, gradebook=export(primed, text))
    assert primed.text("gradebook.csv") == text.format("", 0)
    assert "The gradebook says EX" in grades["onestudent_11"]["note"]


def test_plain_files_match_by_id_or_name_and_namesakes_are_not_guessed(primed):
    text = 'Name,ID,HW4\nA,7,{0}\n"Ψ, Zoë",8,{0}\nBlank,9,\nBlank,10,\n'
    grades = primed.grade(gradebook=export(primed, text))
    assert primed.text("gradebook.csv") == text.format(RIGHT)
    assert "Fits gradebook rows 4, 5" in grades["blank"]["note"]


def test_accents_and_a_browsers_number_do_not_hide_a_plain_files_student(primed):
    text = "Name,Login,HW4\nZoe Ψ,z,{0}\nA,again,{0}\nB,wrong,\n"
    for name in ("again (1)", "wrong (1)"):
        primed.hand_in(name, notebook())
    grades = primed.grade(gradebook=export(primed, text))
    assert primed.text("gradebook.csv") == text.format(RIGHT)
    assert "Shares gradebook row 4 with wrong (1)" in grades["wrong"]["note"]


def test_a_moodle_student_named_in_anothers_row_keeps_the_mark(primed):
    text = (
        'Identifier,"Full name",Grade,"Maximum grade","Online text"\n'
        '"Participant 11","Student One",{0},25.00,\n'
        '"Participant 12","Student Two",,25.00,"Student One"\n'
    )
    zipped = downloads.moodle(primed.folder / "download.zip", uploads()[:1])
    primed.grade(zipped, gradebook=export(primed, text))
    assert primed.text("gradebook.csv") == text.format(23)


@pytest.mark.parametrize("team", ["Team A", "Team_A", "Team: A"])
def test_a_moodle_teams_number_is_not_taken_for_a_participants(primed, team):
    text = (
        'Identifier,"Full name",Group,Grade,"Maximum grade"\n'
        '"Participant 11","Student One","Team B",,25.00\n'
        '"Participant 12","Student Two","Team A",{0},25.00\n'
    ).replace("Team A", team)
    zipped = downloads.moodle(primed.folder / "download.zip", [Upload("Team A", "11", notebook())])
    primed.grade(zipped, gradebook=export(primed, text))
    assert primed.text("gradebook.csv") == text.format(23)


def test_another_platforms_gradebook_is_refused(primed, canvas):
    with pytest.raises(UsageError, match="the submissions are from Canvas"):
        primed.grade(canvas, gradebook=export(primed, MOODLE))


def column_among(tmp_path, titles, wanted=None):
    headings = [f"{title} ({number})" for number, title in enumerate(titles, 70)]
    path = tmp_path / "export.csv"
    path.write_text(
        f"Student,ID,Section,{','.join(headings)}\nPoints Possible,,{',10' * len(titles)}\nA,1,S\n"
    )
    return read_gradebook(path, HOMEWORK, wanted).heading.rpartition(" ")[0]


@pytest.mark.parametrize(
    ("titles", "wanted", "chosen"),
    [
        (["HW 14", "hw04", "HW 4.5", "Quiz 4"], None, "hw04"),
        (["PCA quiz", "PCA notebook"], None, "PCA notebook"),
        (["Assignment 3", "Assignment #4"], None, "Assignment #4"),
        (["Notebook"], None, "Notebook"),
        (["HW4", "HW4 resubmission"], "hw4", "HW4"),
        (["HW4", "HW4 resubmission"], "71", "HW4 resubmission"),
    ],
)
def test_the_column_is_found(tmp_path, titles, wanted, chosen):
    assert column_among(tmp_path, titles, wanted) == chosen


@pytest.mark.parametrize(
    ("titles", "wanted", "message"),
    [
        (["HW4", "HW4 resubmission"], None, r"more than one column .* --column: 'HW4 \(70\)'"),
        (["HW 4: KDE", "HW 5: PCA"], None, "more than one column"),
        (["HW 3"], None, "no column is hw4_pca"),
        (["HW4"], "Midterm", "no column is 'Midterm'"),
        (["HW4"], "Student", "is worth 'Points Possible'"),
    ],
)
def test_a_doubtful_column_is_refused(tmp_path, titles, wanted, message):
    with pytest.raises(UsageError, match=message):
        column_among(tmp_path, titles, wanted)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("PK\x03\x04", "save it as CSV"),
        ("", "no header row"),
        ("Name,ID,HW4\n", "lists no students"),
        (CANVAS.replace("25.00", "0.00"), "give it points"),
        (CANVAS.replace("25.00", "1.000"), "reads two ways"),
        (
            CANVAS.replace("    Points Possible,,,,,10.00,25.00,(read only)\n", ""),
            "Points Possible",
        ),
        (CANVAS.replace('"One, Zoë"', "One, Zoë"), "row 4: it has more cells"),
        (BLACKBOARD.replace("25 Score] |6", "25 Letter] |6"), "displayed as Letter"),
        (BLACKBOARD.replace("Username", "Child Course ID"), "no Username column"),
        (MOODLE.replace("Maximum grade", "Scale"), "graded on a scale"),
    ],
    ids=lambda value: value[:20],
)
def test_a_gradebook_that_cannot_be_filled_is_refused_at_once(ungraded, text, message):
    with pytest.raises(UsageError, match=message):
        ungraded.grade(gradebook=export(ungraded, text))
    assert not ungraded.out.exists()
