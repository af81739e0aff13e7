"""Which column and which row a total goes into, and when the command refuses to guess."""

import pytest

from classroom import imports
from classroom.exports import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, export, uploads
from classroom.week import HOMEWORK, RIGHT, notebook
from intake import downloads
from intake.downloads import Upload
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.platforms import read_gradebook
from jointlab_grader.platforms.columns import choose_column
from jointlab_grader.platforms.table import parse_table


@pytest.fixture
def canvas(primed):
    return downloads.canvas(primed.folder / "download.zip", uploads())


def marks(week):
    return {user: mark for (user, _), mark in imports.canvas_marks(week.upload).items()}


def test_later_marks_reach_the_gradebook_without_naming_it_again(primed, canvas):
    primed.grade(canvas, gradebook=export(primed, CANVAS))
    primed.edit("onezoë_11", points="2")
    primed.override('"Four, Student (14)",total,50')
    for _ in range(2):
        assert primed.grade(canvas)["Four, Student (14)"]["total"] == "50"
        assert marks(primed) == {"11": "23.5", "12": "0", "14": "12.5"}


def test_a_mended_file_fills_the_row_but_two_totals_do_not(primed, canvas):
    primed.grade(canvas, gradebook=export(primed, CANVAS))
    for login in ("s13", "s12"):
        (primed.folder / f"{login}.ipynb").write_bytes(notebook())
        grades = primed.grade(primed.folder / f"{login}.ipynb")
    assert marks(primed) == {"11": "23", "13": "23"}
    assert "Shares gradebook row 5 with twostudent_12" in grades["s12"]["note"]
    assert "s12" not in primed.grade(canvas, remove=["s12"])
    assert marks(primed) == {"11": "23", "12": "0", "13": "23"}


def test_a_copy_sent_apart_stands_until_the_download_has_later_work(primed, canvas):
    primed.grade(canvas, gradebook=export(primed, CANVAS))
    sent = primed.folder / "threestudent_13.ipynb"
    sent.write_bytes(notebook())
    for given in (sent, canvas, sent, canvas):
        assert primed.grade(given)["threestudent_13"]["total"] == str(RIGHT)
    assert marks(primed)["13"] == "23"
    assert primed.grade(canvas, on_clash="replace")["threestudent_13"]["status"] == "unreadable"
    primed.grade(sent, on_clash="replace")
    downloads.canvas(canvas, [Upload("Student Three", "13", notebook("blank"))], first_upload=99999)
    assert primed.grade(canvas)["threestudent_13"]["total"] == "0"


def test_marks_follow_a_student_who_changes_name_or_hands_in_at_last(primed, canvas):
    before = primed.grade(canvas, gradebook=export(primed, CANVAS))
    primed.edit("onezoë_11", points="8")
    primed.override('"Four, Student (14)",total,50')
    downloads.canvas(
        canvas,
        [Upload("Zoë Wed", "11", notebook()), *uploads()[1:], Upload("S Four", "14", notebook())],
    )
    for _ in range(2):
        grades = primed.grade(canvas)
        assert set(grades) == set(before)
        assert "changed since staff marked total" in grades["Four, Student (14)"]["note"]
        assert marks(primed) == {"11": "25", "12": "0", "14": "12.5"}


def test_an_adjustment_for_an_absent_student_follows_them_to_an_emailed_file(primed, canvas):
    primed.grade(canvas, gradebook=export(primed, CANVAS))
    primed.override('"Four, Student (14)",adjustment,-50%')
    (primed.folder / "s14.ipynb").write_bytes(notebook())
    primed.grade(primed.folder / "s14.ipynb")
    assert marks(primed)["14"] == "11.5"


def test_marks_that_we_did_not_write_are_replaced_only_if_the_column_is_named(primed, canvas):
    primed.grade(canvas, gradebook=export(primed, CANVAS))
    uploaded = CANVAS.replace("9.50,,", "9.50,23.00,")
    primed.edit("onezoë_11", points="8")
    primed.regrade(gradebook=export(primed, uploaded))
    before = primed.files()
    changed_there = export(primed, uploaded.replace("EX,,", "EX,7.00,"))
    with pytest.raises(UsageError, match=r'holds 1 mark .* row 5; .* --column "HW 4: PCA"'):
        primed.regrade(gradebook=changed_there)
    primed.regrade()
    assert primed.files() == before
    primed.regrade(gradebook=changed_there, column="HW 4")
    assert marks(primed) == {"11": "25", "12": "0"}


def test_a_named_column_is_remembered(primed, canvas):
    path = export(primed, CANVAS.replace("HW 4: PCA", "Notebook"))
    primed.grade(canvas, gradebook=path, column="Notebook")
    primed.grade(canvas, gradebook=path)
    assert set(imports.canvas_marks(primed.upload)) == {("11", "71"), ("12", "71")}


def test_the_settings_name_a_column_but_do_not_allow_replacing_marks(primed, canvas, monkeypatch):
    monkeypatch.setattr(Homework, "column", "HW 3")
    with pytest.raises(UsageError, match=r"'HW 3 \(70\)' holds 2 marks"):
        primed.grade(canvas, gradebook=export(primed, CANVAS))
    primed.grade(canvas, gradebook=export(primed, CANVAS), column="HW 4")
    assert set(imports.canvas_marks(primed.upload)) == {("11", "71"), ("12", "71")}


def test_marks_typed_into_the_upload_are_kept_and_reported(primed, canvas, capsys):
    primed.grade(canvas, gradebook=export(primed, CANVAS))
    typed = primed.upload + b"Four,14,,,A,20\r\n"
    (primed.out / "gradebook.csv").write_bytes(typed)
    primed.regrade()
    assert (primed.out / "edited/gradebook-1.csv").read_bytes() == typed
    assert "Put them in overrides.csv" in capsys.readouterr().out
    primed.edit("onezoë_11", points="8")
    primed.regrade()
    assert "Moved aside" not in capsys.readouterr().out


def test_a_student_id_is_not_taken_for_canvass_own_number(primed):
    text = CANVAS.replace(",0011,", ",501,").replace(",0012,", ",14,")
    handed_in = [Upload("Stranger", "11", notebook()), Upload("Student Two", "14", notebook())]
    zipped = downloads.gradescope(primed.folder / "download.zip", handed_in)
    primed.grade(zipped, gradebook=export(primed, text))
    assert marks(primed) == {"12": "23"}


def test_an_excused_student_stays_excused(primed, canvas):
    text = CANVAS.replace("9.50,,", "9.50,EX,")
    grades = primed.grade(canvas, gradebook=export(primed, text))
    assert marks(primed) == {"12": "0"}
    assert "The gradebook says EX" in grades["onezoë_11"]["note"]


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


def test_a_line_of_totals_or_units_is_no_student(primed):
    text = "Name,ID,HW4\n,(no.),(points)\nA,7,\nTotal,7,\n"
    grades = primed.grade(gradebook=export(primed, text))
    assert "missing" not in {row["status"] for row in grades.values()}
    assert primed.text("gradebook.csv") == text.replace("A,7,", f"A,7,{RIGHT}")


def test_another_platforms_gradebook_is_refused(primed, canvas):
    with pytest.raises(UsageError, match="the submissions are from Canvas"):
        primed.grade(canvas, gradebook=export(primed, MOODLE))


def column_among(tmp_path, titles, wanted=None):
    headings = [f"{title} ({number})" for number, title in enumerate(titles, 70)]
    text = f"Student,ID,Section,{','.join(headings)}\nPoints Possible,,{',10' * len(titles)}\nA,1,S"
    book = read_gradebook(parse_table(text.encode(), tmp_path / "export.csv"))
    return choose_column(book, HOMEWORK, wanted).title


@pytest.mark.parametrize(
    ("titles", "wanted", "chosen"),
    [
        (["HW 14", "hw04", "HW 4.5", "Quiz 4", "HW 40"], None, "hw04"),
        (["PCA quiz", "Homework #4 - PCA"], None, "Homework #4 - PCA"),
        (["HW 3", HOMEWORK.title], None, HOMEWORK.title),
        (["HW4", "HW4 resubmission"], None, "HW4"),
        (["HW4", "HW4 resubmission"], "hw4", "HW4"),
        (["HW4", "HW4 resubmission"], "71", "HW4 resubmission"),
        (["Lab 4.5", "Lab 4: notebook"], "Lab 4", "Lab 4: notebook"),
    ],
)
def test_the_column_is_found(tmp_path, titles, wanted, chosen):
    assert column_among(tmp_path, titles, wanted) == chosen


@pytest.mark.parametrize(
    ("titles", "wanted", "message"),
    [
        (["HW4", "Homework 4"], None, r"more than one column .* --column: 'HW4 \(70\)'"),
        (["HW 1", "HW 2", "Lab 4"], None, "no column is plainly hw4_pca"),
        (["HW 3: PCA warm-up"], None, "no column is plainly"),
        (["HW 4: KDE", "HW 5: PCA", "Assignment 4", "HW 4 quiz"], None, "no column is plainly"),
        (["Notebook"], None, "no column is plainly"),
        (["HW4"], "Midterm", "no column is 'Midterm'"),
        (["HW4"], "Student", "no column is 'Student'"),
    ],
)
def test_a_doubtful_column_is_refused(tmp_path, titles, wanted, message):
    with pytest.raises(UsageError, match=message):
        column_among(tmp_path, titles, wanted)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("PK\x03\x04", "save it as CSV"),
        ("", "is empty"),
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
        (BRIGHTSPACE.replace("OrgDefinedId,Username", "A,B"), "no OrgDefinedId or Username"),
    ],
    ids=lambda value: value[:20],
)
def test_a_gradebook_that_cannot_be_filled_is_refused_at_once(ungraded, text, message):
    with pytest.raises(UsageError, match=message):
        ungraded.grade(gradebook=export(ungraded, text))
    assert not ungraded.out.exists()
