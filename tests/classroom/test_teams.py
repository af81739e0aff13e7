"""A team's mark and feedback reach each of its members once, and nobody else."""

import pytest

from classroom import imports
from classroom.exports import BLACKBOARD, BRIGHTSPACE, CANVAS, export
from classroom.week import RIGHT, notebook
from intake import downloads
from intake.downloads import Upload, write

BLIND = (
    'Identifier,Status,Group,Grade,"Maximum grade","Last modified (grade)","Online text"\n'
    '"Participant 11",Submitted,Red,,25.00,-,\n'
    '"Participant 12",Submitted,Red,,25.00,-,\n'
    '"Participant 13",Submitted,Blue,,25.00,-,Red\n'
    '"Participant 14",Submitted,Blue,,25.00,-,\n'
)
BY_TEAM = {"11": "23", "12": "23", "13": "0", "14": "0"}


def red_and_blue(week, red="Red_13"):
    """Each team's number is that of a participant in the other."""
    folders = {red: notebook(), "Blue_12": notebook("blank")}
    files = {f"{name}_assignsubmission_file/hw4_pca.ipynb": data for name, data in folders.items()}
    return write(week.folder / "download.zip", files)


@pytest.mark.parametrize(
    ("group", "folder"),
    [
        ("Red", "Red_13"),
        ("Red/A", "RedA_13"),
        ("Team_A: 1", "Team A 1_13"),
        ("Default group", "Default group"),
    ],
)
def test_moodle_teams(primed, group, folder):
    worksheet = export(primed, BLIND.replace("Red", group))
    grades = primed.grade(red_and_blue(primed, folder), gradebook=worksheet)
    assert imports.moodle_marks(primed.upload) == BY_TEAM
    assert [(row["team"], row["status"]) for row in grades.values()] == [
        *[(folder, "graded")] * 2,
        *[("Blue_12", "graded")] * 2,
    ]
    delivered = imports.moodle_feedback(primed.feedback)
    assert delivered == {number: primed.page(f"Participant {number}") for number in BY_TEAM}


def test_a_team_is_marked_once_and_a_member_can_be_adjusted(primed):
    primed.grade(red_and_blue(primed), gradebook=export(primed, BLIND))
    assert set(primed.by_student("written.csv")) == {"Red_13", "Blue_12"}
    primed.edit("Red_13", points="8")
    primed.override("Blue_12,adjustment,+4")
    primed.override("Participant 12,adjustment,-20%")
    primed.regrade()
    assert imports.moodle_marks(primed.upload) == {"11": "25", "12": "20", "13": "1", "14": "1"}


def test_a_worksheet_without_groups_fills_nothing_until_the_teams_are_given(primed, capsys):
    text = BLIND.replace("Group,", "").replace("Red,,", ",").replace("Blue,,", ",")
    primed.grade(red_and_blue(primed), gradebook=export(primed, text))
    assert imports.moodle_marks(primed.upload) == imports.moodle_feedback(primed.feedback) == {}
    printed = capsys.readouterr().out
    assert "give --teams" in printed and "Handed in nothing" not in printed
    listed = "Team,Member\nRed,11\nRed,Participant 12\nBlue,13\nBlue,14\n"
    primed.regrade(teams=export(primed, listed, name="teams.csv"))
    assert imports.moodle_marks(primed.upload) == BY_TEAM


def test_two_moodle_teams_of_one_name_are_not_guessed(primed):
    grades = primed.grade(red_and_blue(primed, "Blue_11"), gradebook=export(primed, BLIND))
    assert imports.moodle_marks(primed.upload) == {}
    assert "Another team has its members" in grades["Blue_11"]["note"]


def test_blind_moodle_participants_are_people(primed):
    handed_in = [Upload("Participant", "12", notebook())]
    download = downloads.moodle(primed.folder / "download.zip", handed_in)
    primed.grade(download, gradebook=export(primed, BLIND))
    assert imports.moodle_marks(primed.upload) == {"12": "23"}


def test_canvas_groups(primed, capsys):
    files = {"team_1_12_9001_hw.ipynb": notebook(), "2_13_9002_hw.ipynb": notebook("blank")}
    download = write(primed.folder / "download.zip", files)
    primed.grade(download, gradebook=export(primed, CANVAS))
    assert imports.canvas_marks(primed.upload) == {("12", "71"): "23", ("13", "71"): "0"}
    printed = capsys.readouterr().out
    assert "Canvas's export of the group set" in printed and "Handed in nothing" not in printed

    groups = "name,canvas_user_id,user_id,login_id,sections,group_name\n"
    groups += "A,11,,s11,A,Team_1\nB,12,,s12,A,Team_1\nC,13,,s13,A,2\nD,14,,s14,A,2\n"
    grades = primed.grade(download, teams=export(primed, groups, name="groups.csv"))
    assert imports.canvas_marks(primed.upload) == {(key, "71"): m for key, m in BY_TEAM.items()}
    assert [row["status"] for row in grades.values()] == ["graded"] * 4
    held = {("12", "9001"): "hw.ipynb", ("13", "9002"): "hw.ipynb"}
    assert set(imports.canvas_feedback(primed.feedback, held)) == {"12", "13"}


def test_a_late_canvas_group_under_the_name_of_its_absent_member(primed):
    first = write(primed.folder / "first.zip", {"blue_13_9001_hw.ipynb": notebook("blank")})
    primed.grade(first, gradebook=export(primed, CANVAS))
    primed.grade(write(primed.folder / "second.zip", {"red_12_9002_hw.ipynb": notebook()}))
    teams = export(primed, "team,member\nRed,s11\nRed,s12\nBlue,s13\nBlue,s14", name="teams.csv")
    for _ in range(2):
        assert len(primed.regrade(teams=teams)) == 4
        assert imports.canvas_marks(primed.upload) == {(k, "71"): m for k, m in BY_TEAM.items()}


def test_blackboard_groups(primed):
    download = downloads.blackboard(primed.folder / "d.zip", [Upload("Red", "Red", notebook())])
    teams = export(primed, "team,member\nRed,11\nRed,Student Four\n", name="teams.csv")
    primed.grade(download, gradebook=export(primed, BLACKBOARD, "utf-16"), teams=teams)
    assert imports.blackboard_marks(primed.upload) == {("11", "6"): "23", ("14", "6"): "23"}
    assert len(imports.files_of(primed.feedback)) == 3  # two pages and their index


def test_brightspace_namesakes_wait_until_staff_say_who_is_who(primed):
    download = downloads.brightspace(
        primed.folder / "d.zip", [Upload("Student Two", "7", notebook())]
    )
    grades = primed.grade(download, gradebook=export(primed, BRIGHTSPACE.replace("Four", "Two")))
    assert "Fits gradebook rows 3, 5" in grades["Student Two_7"]["note"]
    assert imports.brightspace_marks(primed.upload) == {}
    primed.regrade(teams=export(primed, "team,member\nStudent Two_7,s14\n", name="teams.csv"))
    assert imports.brightspace_marks(primed.upload) == {("99", "HW 4"): "23"}


def test_a_gradescope_group_is_marked_once(primed):
    members = "".join(f"  - :email: {name}@example.edu\n" for name in "ab")
    files = {
        "submission_metadata.yml": f"submission_1:\n  :submitters:\n{members}",
        "submission_1/hw4_pca.ipynb": notebook(),
    }
    download = write(primed.folder / "download.zip", files)
    primed.grade(download)
    assert list(primed.by_student("written.csv")) == ["a@example.edu"]
    primed.edit("a@example.edu", points="5")
    primed.override("a@example.edu,adjustment,-1")
    totals = [row["total"] for row in primed.grade(download).values()]
    assert totals == [str(RIGHT + 4), str(RIGHT + 5)]
