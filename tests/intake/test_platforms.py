"""The bulk downloads of Canvas, Moodle, Blackboard and Gradescope."""

from datetime import datetime
from functools import partial

import pytest

from intake.downloads import (
    Upload,
    blackboard,
    brightspace,
    canvas,
    gradescope,
    moodle,
    write,
    zipped,
)
from intake.handins import BLANK, GOOD, HOMEWORK, RIVAL, SCRATCH, outcomes
from jointlab_grader.model.errors import UsageError
from jointlab_grader.platforms import find_submissions

NAME = "hw4_pca.ipynb"
LATER = datetime(2030, 3, 2, 9, 30, 5)
CLASS = [
    Upload("Student One", "0042", GOOD),
    Upload("Student One", "0042", b"x = 1", "helpers.py"),
    Upload("Student One", "0042", SCRATCH, "Untitled.ipynb"),
    Upload("Student One", "42", zipped({NAME: RIVAL}), "hw4_pca_2030_03_01T10_00_00_000001.zip"),
    Upload("Zoë हिंदी", "7", b"%PDF", "12_34_answers.pdf"),
]
PLATFORMS = {
    "canvas": (canvas, ["onestudent_0042", "onestudent_42", "हदzoë_7"]),
    "moodle": (moodle, ["Student One_0042", "Student One_42", "Zoë हिंदी_7"]),
    "blackboard": (blackboard, ["0042", "42", "7"]),
    "gradescope": (gradescope, ["0042@example.edu", "42@example.edu", "7@example.edu"]),
}
PLATFORMS["moodle old"] = partial(moodle, separator="_/"), PLATFORMS["moodle"][1]
PLATFORMS["moodle flat"] = partial(moodle, separator="_"), PLATFORMS["moodle"][1]
PLATFORMS["blackboard bare"] = partial(blackboard, receipts=False), PLATFORMS["blackboard"][1]


def find(path):
    return find_submissions(path, HOMEWORK)


@pytest.mark.parametrize("target", ["download", "download.zip"])
@pytest.mark.parametrize("enclosed", [False, True])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_each_download(tmp_path, platform, target, enclosed):
    download, students = PLATFORMS[platform]
    path = download(tmp_path / target, CLASS)
    found = find(tmp_path if enclosed else path)
    assert outcomes(found) == dict(zip(students, ["good", "rival", "unreadable"], strict=True))
    assert [s.ids[0] for s in found] == ["0042", "42", "7"]
    assert {s.platform for s in found} == {platform.split()[0]}
    assert found[0].read().helpers == {"helpers.py": b"x = 1"}
    assert found[0].read().file.endswith(NAME)


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_notebook_added_by_hand_gets_its_own_row(tmp_path, platform):
    download, students = PLATFORMS[platform]
    download(tmp_path, CLASS[:1])
    root = next(tmp_path.glob("*_export"), tmp_path)
    write(root, {"emailed.ipynb": RIVAL, "grades.csv": ""})
    assert outcomes(find(tmp_path)) == {students[0]: "good", "emailed": "rival"}


@pytest.mark.parametrize("download", [canvas, blackboard, brightspace, gradescope])
@pytest.mark.parametrize(("latest", "outcome"), [(BLANK, "blank"), (RIVAL, "rival")], ids=[1, 2])
def test_the_latest_attempt_counts_whole(tmp_path, download, latest, outcome):
    uploads = [*CLASS[:2], Upload("Student One", "0042", latest, "hw4_pca-1.ipynb", time=LATER)]
    (submission,) = find(download(tmp_path, uploads))
    assert outcomes([submission]) == {submission.student: outcome}
    assert submission.read().helpers == {}
    assert submission.submitted.startswith("" if download is canvas else "2030-03-02T09:30")
    assert list(outcomes(submission.earlier).values()) == ["good"]


def test_canvas_lateness(tmp_path):
    uploads = [Upload("A B", "1", GOOD), Upload("C D", "2", GOOD)]
    found = find(canvas(tmp_path, [*uploads, Upload("C D", "2", RIVAL, "mine.ipynb", late=True)]))
    assert outcomes(found) == {"ba_1": "good", "dc_2": "rival"}
    assert [s.late for s in found] == [False, True]


def test_canvas_anonymous_grading(tmp_path):
    uploads = [Upload("", "12345", GOOD), Upload("", "aB3x9", RIVAL, late=True)]
    found = find(canvas(tmp_path, uploads, anonymous=True))
    assert [(s.student, s.late) for s in found] == [("anon_12345", False), ("anon_aB3x9", True)]


def test_canvas_text_entries_renumbered_modules_and_names_with_marks(tmp_path):
    files = {"a_1_text.html": "<html>", f"हिंदी_2_51_{NAME}": GOOD, "हिंदी_2_52_helpers-3.py": ""}
    found = find(write(tmp_path, files))
    assert outcomes(found) == {"a_1": "unreadable", "हिंदी_2": "good"}
    assert found[1].read().helpers == {"helpers.py": b""}


def test_canvas_where_everyone_uploads_two_notebooks(tmp_path):
    uploads = [
        Upload(name, user, data, file)
        for name, user in [("A B", "1"), ("C D", "2")]
        for data, file in [(GOOD, NAME), (SCRATCH, "notes.ipynb")]
    ]
    assert outcomes(find(canvas(tmp_path, uploads))) == {"ba_1": "good", "dc_2": "good"}


@pytest.mark.parametrize(
    ("name", "user"),
    [
        ("team_1_501_9001_hw.ipynb", "501"),
        ("team_1_LATE_501_9001_hw.ipynb", "501"),
        ("doejo_501_9001_20301234_hw.ipynb", "501"),
        ("doejo_7_9001_4_hw.ipynb", "7"),
    ],
)
def test_canvas_names_with_a_third_number(tmp_path, name, user):
    assert [s.ids for s in find(write(tmp_path, {name: GOOD}))] == [(user,)]


@pytest.mark.parametrize("separator", ["/", " - "])
@pytest.mark.parametrize(
    ("folder", "submitted"),
    [
        ("7-50 - Ann Lee-Wu - Jan 3, 2030 1159 PM", "2030-01-03T23:59:00"),
        ("7-50 - Ann Lee-Wu - Jan 3, 2030 1205 AM", "2030-01-03T00:05:00"),
        ("7-50 - Ann Lee-Wu - 13 September 2030 310 PM", "2030-09-13T15:10:00"),
        ("7-50 - al12 - Ann Lee-Wu- 13 September, 2030 15_10", "2030-09-13T15:10:00"),
        ("7-50 - Ann Lee-Wu - 3 février 2030 1510", ""),
    ],
)
def test_brightspace_names(tmp_path, folder, submitted, separator):
    files = {f"{folder}{separator}my - hw4.ipynb": GOOD, "index.html": "<html>"}
    (submission,) = find(write(tmp_path, files))
    assert (submission.submitted, submission.ids[-1]) == (submitted, "Ann Lee-Wu")
    assert list(outcomes([submission]).values()) == ["good"]


def test_a_file_name_cannot_claim_to_be_a_classmates(tmp_path):
    forged = Upload("A B", "1", RIVAL, "D_2_assignsubmission_file_x.ipynb")
    found = find(canvas(tmp_path, [forged, Upload("C D", "2", GOOD)]))
    assert outcomes(found) == {"ba_1": "rival", "dc_2": "good"}


def test_moodle_online_text_belongs_to_the_same_student(tmp_path):
    write(tmp_path, {"Student One_0042_assignsubmission_onlinetext/onlinetext.html": "<html>"})
    (submission,) = find(moodle(tmp_path, CLASS[:1]))
    assert (submission.name, submission.late) == ("Student One", None)
    assert outcomes([submission]) == {"Student One_0042": "good"}


@pytest.mark.parametrize("receipts", [True, False])
def test_blackboard_underscores_in_assignment_and_username(tmp_path, receipts):
    uploads = [Upload("A (B) C", "ab_c", GOOD), Upload("D E", "de", RIVAL)]
    found = find(blackboard(tmp_path, uploads, "HW_4_12", receipts))
    assert outcomes(found) == {"ab_c": "good", "de": "rival"}
    assert found[0].name == ("A (B) C" if receipts else "")


def test_blackboard_file_that_only_its_receipt_names(tmp_path):
    blackboard(tmp_path, [Upload("A B", "ab", GOOD, "é#.ipynb"), Upload("C D", "cd", RIVAL)])
    (notebook,), (receipt,) = tmp_path.glob("*#.ipynb"), tmp_path.glob("*_ab_*.txt")
    receipt.write_bytes(receipt.read_bytes().replace(notebook.name.encode(), b"x91.ipynb"))
    notebook.rename(tmp_path / "x91.ipynb")
    assert outcomes(find(tmp_path)) == {"ab": "good", "cd": "rival"}


METADATA = """\
---
submission_1:
  :submitters:
  - :name: 'No'
    :sid: 00123
    :email: one@example.edu
  - :name: Student Two
    :sid:
    :email: two@example.edu
  :created_at: 2030-03-01 12:00:00.123456000 -08:00
  :results:
    output: |+
      :submitters:

...
submission_2:
  :history:
  - :submitters:
    - :email: one@example.edu
    :created_at: 2031-01-01 00:00:00.000000000 Z
  :submitters:
  - :name: Student Three
    :sid: '3'
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_gradescope_groups_stored_results_and_lost_folders(tmp_path, newline):
    files = {f"submission_1/{NAME}": GOOD, f"submission_3/{NAME}": RIVAL}
    files["submission_metadata.yml"] = METADATA.replace("\n", newline)
    found = find(write(tmp_path, files))
    assert outcomes(found) == {
        "3": "missing",
        "one@example.edu": "good",
        "submission_3": "rival",
        "two@example.edu": "good",
    }
    assert (found[1].name, found[1].ids) == ("No", ("00123", "one@example.edu"))
    assert found[1].submitted == "2030-03-01T12:00:00-08:00"


@pytest.mark.parametrize("text", ["a: [", "- a", "[" * 10**6, "a: b\n" * 10**6], ids=range(4))
def test_damaged_gradescope_metadata(tmp_path, text):
    with pytest.raises(UsageError, match=r"submission_metadata\.yml is damaged or too large"):
        find(write(tmp_path, {f"submission_1/{NAME}": GOOD, "submission_metadata.yml": text}))
