"""The store keeps the class: whose work counts, what is kept of it, and the record of marks."""

import json
import os
import shutil
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from classroom.week import CONFIG, RIGHT, WRITTEN, Week, notebook
from intake import downloads
from intake.downloads import Upload, write
from jointlab_grader.classroom.marks import Entry, Moved, Slot
from jointlab_grader.classroom.publish import publish
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError

SLOT = Slot.written("007", WRITTEN.name)


def totals(grades):
    return {student: row["total"] for student, row in grades.items()}


def saved_at(folder, time):
    for path in folder.rglob("*"):
        os.utime(path, (time.timestamp(), time.timestamp()))
    return folder


@pytest.mark.parametrize("order", ["newer first", "older first"])
@pytest.mark.parametrize(
    "platform", ["canvas", "moodle", "blackboard", "brightspace", "gradescope"]
)
def test_older_work_never_replaces_newer(primed, capsys, platform, order):
    def download(name, data, day):
        time = datetime(2030, 3, day)
        options = {"first_upload": 1000 * day} if platform == "canvas" else {}
        uploads = [Upload("A B", "1", data, time=time)]
        return saved_at(
            getattr(downloads, platform)(primed.folder / name, uploads, **options), time
        )

    older, newer = download("older", notebook("blank"), 1), download("newer", notebook(), 2)
    for given in (newer, older) if order == "newer first" else (older, newer, older):
        grades = primed.grade(given)
    assert list(totals(grades).values()) == [str(RIGHT)]
    assert "Have later work here" in capsys.readouterr().out
    with primed.store() as store:
        assert len(store.attempts(*grades)) == 2
    assert list(totals(primed.grade(older, on_clash="replace")).values()) == ["0"]


def test_the_due_date_tells_lateness_where_the_platform_gives_a_time(primed, monkeypatch):
    monkeypatch.setattr(Homework, "due", datetime(2030, 3, 1, 12, tzinfo=UTC))
    uploads = [Upload("A B", f"{n}", notebook(), time=datetime(2030, 3, 1, 12, n)) for n in (0, 1)]
    for platform in (downloads.blackboard, downloads.gradescope):
        grades = primed.grade(platform(primed.folder / f"{platform.__name__}.zip", uploads))
    assert [row["late"] for row in grades.values()] == ["no", "no", "yes", "yes"]


def test_a_moodle_download_that_was_seen_before_does_not_come_back(primed):
    older, newer = (
        downloads.moodle(primed.folder / f"{kind}.zip", [Upload("A B", "1", notebook(kind))])
        for kind in ("blank", "right")
    )
    for given in (older, newer, older):
        grades = primed.grade(given)
    assert totals(grades) == {"A B_1": str(RIGHT)}


def test_a_file_that_is_mended_or_put_back_in_its_folder_counts(week):
    for kind, total in [("cut", ""), ("right", str(RIGHT)), ("blank", "0"), ("right", str(RIGHT))]:
        week.hand_in("007", notebook(kind))
        assert week.grade()["007"]["total"] == total


@pytest.fixture
def sections(primed):
    files = {"A/john_smith.ipynb": notebook(), "A/amy.ipynb": notebook("wrong")}
    files |= {"B/john_smith.ipynb": notebook("blank"), "B/bo.ipynb": notebook()}
    return write(primed.folder / "sections", files)


def test_a_namesake_in_another_folder_is_not_guessed(primed, sections):
    primed.grade(sections / "A")
    primed.edit("john_smith", points="8")
    with pytest.raises(UsageError, match=r"work of john_smith, .* --replace; .* --keep-both"):
        primed.grade(sections / "B")
    assert set(primed.regrade()) == {"amy", "john_smith"}
    expected = totals(primed.grade(sections / "B", on_clash="keep both"))
    assert (expected["john_smith"], expected["john_smith (B)"], len(expected)) == ("100", "0", 4)
    for section in "BA":
        assert totals(primed.grade(sections / section)) == expected
    assert totals(primed.grade(sections, layout="sections")) == expected


def test_another_folder_replaces_work_when_told_to(primed, sections):
    primed.grade(sections / "A")
    assert primed.grade(sections / "B", on_clash="replace")["john_smith"]["total"] == "0"
    assert primed.grade(sections / "A")["john_smith"]["total"] == "0"


def test_a_folder_that_has_moved_is_the_same_class(week):
    before = week.by_student("grades.csv")
    moved = shutil.move(week.submissions, week.folder / "moved")
    assert week.grade(moved) == before
    (moved / "007.ipynb").write_bytes(notebook("blank"))
    assert week.grade(moved)["007"]["total"] == "0"


def test_the_parent_of_two_sections(primed, sections):
    with pytest.raises(UsageError, match="--layout sections"):
        primed.grade(sections)
    (sections / "B/john_smith.ipynb").write_bytes(notebook())  # namesakes, even if work is equal
    for _ in range(2):
        grades = primed.grade(sections, layout="sections")
        assert set(grades) == {"amy", "bo", "john_smith", "john_smith (B)"}


def test_a_regrade_needs_no_download(tmp_path, capsys):
    week = Week(tmp_path)
    week.hand_in("007", notebook("blank"))
    before = week.grade()
    shutil.rmtree(week.submissions)
    capsys.readouterr()
    assert week.regrade(CONFIG.model_copy(update={"seed": 1})) == before
    assert capsys.readouterr().out.startswith("Graded 1 of 1 submission.\n")


def test_publishing_needs_only_the_store(week):
    before = week.files()
    shutil.rmtree(week.submissions)
    for path in before:
        (week.out / path).unlink()
    with week.store() as store:
        publish(store)
    assert week.files() == before


def test_another_courses_notebook_gets_no_mark(week):
    cell = {"cell_type": "code", "source": "def plot_embedding(Z, y):\n    plt.scatter(*Z.T, c=y)"}
    week.hand_in("other", json.dumps({"cells": [cell]}).encode())
    row = week.grade()["other"]
    assert (row["status"], row["total"]) == ("another homework", "")


def test_work_is_kept_as_each_student_saw_it(week):
    seen = json.loads(notebook())
    code = next(cell for cell in seen["cells"] if cell["cell_type"] == "code")
    code["outputs"] = [{"output_type": "stream", "name": "stdout", "text": ["a\n", "\ud83d"]}]
    seen["cells"][0] |= {"id": "mine", "attachments": {"a.png": {"image/png": ["AA", "BB"]}}}
    week.hand_in("007", json.dumps(seen).encode())
    week.grade()
    with week.store() as store:
        work, twins = (store.work(store.attempt(student)) for student in ("007", "Zoë Ψ"))
        earlier = store.work(store.attempts("007")[0])
    assert (work.cells[0].id, work.cells[0].attachments) == (
        "mine",
        {"a.png": {"image/png": "AABB"}},
    )
    assert [output["text"] for cell in work.cells for output in cell.outputs] == ["a\n\ud83d"]
    assert work.fingerprint() == twins.fingerprint() == earlier.fingerprint()
    assert not any(cell.outputs or cell.attachments for cell in twins.cells + earlier.cells)


def test_a_write_is_refused_if_the_mark_has_moved_and_can_be_undone(week):
    with week.store() as first, week.store() as second:
        first.marks.save(SLOT, Entry(points=5, who="A"), seen=0)
        with pytest.raises(Moved) as moved:
            second.marks.save(SLOT, Entry(points=2, who="B"), seen=0)
        assert moved.value.record.entry.who == "A"
        assert len(second.marks.contest(SLOT, Entry(points=2, who="B")).conflict) == 2
        assert first.marks.save(SLOT, Entry(points=4), seen=2).entry.points == 4
        assert [e.points for e in first.marks.restore(SLOT, to=2, seen=3).conflict] == [5, 2]
        undone = first.marks.restore(SLOT, to=1, seen=5, who="C")
        assert (undone.entry.points, undone.entry.who, undone.revision) == (5, "C", 6)


def test_a_transaction_is_all_or_nothing(week):
    with week.store() as store:
        with pytest.raises(Moved), store.transaction():
            store.marks.save(SLOT, Entry(points=5), seen=0)
            store.marks.save(Slot.override("007", "total"), Entry(points=5), seen=7)
        assert store.marks.all() == {}


COUNTER = """
import os, sys
from pathlib import Path
from jointlab_grader.classroom.folder import open_store
from jointlab_grader.classroom.marks import Entry, Moved, Slot
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import PACKAGED

slot, saved = Slot.override("007", "total"), 0
with open_store(Path(sys.argv[1]), PACKAGED, Config()) as store:
    for _ in range(10_000):
        seen = store.marks.get(slot)
        try:
            store.marks.save(slot, Entry(points=(seen.entry.points or 0) + 1), seen.revision)
        except Moved:
            continue
        if (saved := saved + 1) == 30:
            os._exit(0)
"""


def test_writers_beside_a_run_lose_nothing_even_if_they_never_close(week):
    writers = [subprocess.Popen([sys.executable, "-c", COUNTER, week.out]) for _ in range(2)]
    for _ in range(10):
        week.grade()
        if all(writer.poll() is not None for writer in writers):
            break
    assert [writer.wait(120) for writer in writers] == [0, 0]
    assert week.grade()["007"]["total"] == "60"


def test_an_edited_page_or_grades_file_is_kept(week, capsys):
    for name in ("grades.csv", "feedback/007.html", "feedback/wrong.html"):
        (week.out / name).write_text(f"My own {name}")
    week.grade(remove=["wrong"])
    kept = {path.read_text() for path in (week.out / "edited").iterdir()}
    assert kept == {"My own grades.csv", "My own feedback/007.html", "My own feedback/wrong.html"}
    assert "Moved aside, as they may hold edits of yours (3)" in capsys.readouterr().out
