"""Weeks played at random against a model. No work or mark is lost, and none changes hands."""

import csv
import json
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from classroom import imports
from classroom.week import Week
from intake.downloads import write
from jointlab_grader.authoring.samples import notebook_with
from jointlab_grader.classroom.database import Database
from jointlab_grader.classroom.marks import Entry, Slot
from jointlab_grader.model.errors import UsageError
from toy import toy_homework

QUESTION, AUTOMATIC, VERSIONS = "far_away", 12, 2
ON_CANVAS = {"ann_7": "7", "ann_70": "70", "bo_8": "8"}
SECTIONS = "AB"  # each has a student called sam
PEOPLE = [*ON_CANVAS, *SECTIONS]
EXPORT = "Student,ID,Section,Toy 1 (9)\nPoints Possible,,,20\nAnn,7,S,\nAnn,70,S,\nBo,8,S,\n"

picks, points = st.integers(0, 20), st.integers(0, 5)
# Whether the run is first tried and stopped, and before which of its writes.
stops = st.none() | st.integers(0, 120)


def answer(person, version):
    return f"Version {version} by {person}."


@cache
def notebook(text):
    return json.dumps(notebook_with(toy_homework(), written=text)).encode()


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    week = Week(tmp_path_factory.mktemp("toy"), toy_homework())
    texts = [answer(person, version) for person in PEOPLE for version in range(VERSIONS)]
    texts += [answer(person, "by email") for person in ON_CANVAS]
    for number, text in enumerate(texts):
        week.hand_in(f"s{number}", notebook(text))
    week.grade()
    return week


class Stopped(BaseException):
    pass


class Weeks(RuleBasedStateMachine):
    def __init__(self, graded):
        super().__init__()
        self.week = Week(Path(tempfile.mkdtemp()), toy_homework()).prime(graded)
        self.names = count()
        self.keys = {}  # each person's name in the sheets
        self.seen = {person: set() for person in PEOPLE}
        self.counting, self.latest = {}, {}
        self.marks = {}  # the points that count; several while they conflict
        self.adjustments = {}
        self.edits = {}  # how often each person's mark has moved
        self.copies = []

    def teardown(self):
        shutil.rmtree(self.week.folder)

    def run(self, given, stop, **options):
        def grade():
            return self.week.grade(given, **options) if given else self.week.regrade(**options)

        if stop is not None:
            writes = count()

            def stopping(function):
                def call(owner, first, *rest):
                    is_write = not str(first).startswith(("SELECT", "PRAGMA"))
                    if is_write and next(writes) >= stop:
                        raise Stopped
                    return function(owner, first, *rest)

                return call

            with (
                mock.patch.object(Database, "query", stopping(Database.query)),
                mock.patch.object(Path, "replace", stopping(Path.replace)),
                suppress(Stopped),
            ):
                grade()
        self.check(grade())

    def someone(self, pick):
        return sorted(self.keys)[pick % len(self.keys)]

    def arrive(self, person, text, counts):
        self.seen[person].add(text)
        if counts:
            self.counting[person] = text

    @initialize()
    def first_download(self):
        gradebook = self.week.folder / "export.csv"
        gradebook.write_text(EXPORT)
        self.download({"ann_7": 0}, None, gradebook=gradebook)

    @rule(
        versions=st.dictionaries(
            st.sampled_from(list(ON_CANVAS)), st.integers(0, VERSIONS - 1), min_size=1
        ),
        stop=stops,
    )
    def a_download_of_any_age(self, versions, stop):
        self.download(versions, stop)

    def download(self, versions, stop, **options):
        files = {}
        for person, version in versions.items():
            user, text = ON_CANVAS[person], answer(person, version)
            files[f"{person}_{version + 1}00{user:0>2}_toy1.ipynb"] = notebook(text)
            self.arrive(person, text, version > self.latest.get(person, -1))
            self.latest[person] = max(version, self.latest.get(person, -1))
            # Whoever was absent from the first download keeps the gradebook's name.
            self.keys.setdefault(person, f"{person.partition('_')[0].title()} ({user})")
        self.keys["ann_7"] = "ann_7"
        self.run(write(self.week.folder / f"{next(self.names)}.zip", files), stop, **options)

    @rule(person=st.sampled_from(list(ON_CANVAS)), stop=stops)
    def an_emailed_notebook(self, person, stop):
        if person in self.keys:
            text = answer(person, "by email")
            self.arrive(person, text, text not in self.seen[person])
            name = f"{self.keys[person]}.ipynb"
            folder = write(self.week.folder / f"mail{next(self.names)}", {name: notebook(text)})
            self.run(folder / name, stop)

    @rule(section=st.sampled_from(SECTIONS), version=st.integers(0, VERSIONS - 1), stop=stops)
    def a_sections_folder(self, section, version, stop):
        text, options = answer(section, version), {}
        folder = write(self.week.folder / section, {"sam.ipynb": notebook(text)})
        if section not in self.keys and "sam" in self.keys.values():
            with pytest.raises(UsageError, match="--keep-both"):
                self.week.grade(folder)
            self.keys[section], options = f"sam ({section})", {"on_clash": "keep both"}
        self.keys.setdefault(section, "sam")
        self.arrive(section, text, True)
        self.run(folder, stop, **options)

    def mark(self, person, value):
        if self.marks.get(person) != {value}:
            self.marks[person] = {value}
            self.edits.setdefault(person, []).append(value)

    def type_in(self, sheet, person, value):
        rows = self.week.rows(sheet)
        for row in rows:
            if (row["student"], row["question"]) == (self.keys[person], QUESTION):
                row.update(points=str(value), comment=f"For {person}.")
        self.week.save(sheet, rows[::-1])

    @rule(pick=picks, value=points, stop=stops)
    def a_mark_in_the_sheet(self, pick, value, stop):
        self.type_in("written.csv", self.someone(pick), value)
        self.mark(self.someone(pick), value)
        self.run(None, stop)

    @rule(pick=picks, value=points, stop=stops)
    def a_mark_from_the_desk(self, pick, value, stop):
        person = self.someone(pick)
        slot = Slot.written(self.keys[person], QUESTION)
        if self.marks.get(person) != {value}:
            with self.week.store() as store:
                entry = Entry(points=value, comment=f"For {person}.")
                store.marks.save(slot, entry, store.marks.get(slot).revision)
            self.mark(person, value)
        self.run(None, stop)

    @rule(pick=picks, value=points)
    def a_marker_takes_a_copy(self, pick, value):
        name, person = f"copy{next(self.names)}.csv", self.someone(pick)
        shutil.copy(self.week.out / "written.csv", self.week.out / name)
        self.type_in(name, person, value)
        shown = self.marks.get(person, set())
        self.copies.append((name, person, value, shown, len(self.edits.get(person, []))))

    @precondition(lambda self: self.copies)
    @rule(pick=picks, stop=stops)
    def a_copy_comes_back_perhaps_again(self, pick, stop):
        name, person, value, shown, edits = self.copies[pick % len(self.copies)]
        since, present = self.edits.get(person, [])[edits:], self.marks.get(person, set())
        if shown != {value} and value not in since:
            if not since or (present == shown and len(present) < 2):
                self.mark(person, value)
            else:
                self.marks[person] = present | {value}
                self.edits[person].append(value)
        self.run(None, stop, marks=[self.week.out / name])

    @rule(pick=picks, value=points, stop=stops)
    def two_markers_disagree(self, pick, value, stop):
        self.a_marker_takes_a_copy(pick, value)
        self.a_marker_takes_a_copy(pick, (value + 1) % 6)
        for copy in (-2, -1):
            self.a_copy_comes_back_perhaps_again(copy, stop)

    @rule(pick=picks, value=st.integers(-3, 3), stop=stops)
    def an_adjustment(self, pick, value, stop):
        person = self.someone(pick)
        with (self.week.out / "overrides.csv").open("a", newline="") as file:
            csv.writer(file).writerow([self.keys[person], "adjustment", f"{value:+}"])
        self.adjustments[person] = value
        self.run(None, stop)

    @rule(name=st.sampled_from(["results", "feedback", "written.csv", "overrides.csv"]), stop=stops)
    def a_file_is_deleted(self, name, stop):
        path = self.week.out / name
        shutil.rmtree(path) if path.is_dir() else path.unlink()
        self.run(None, stop)

    def check(self, grades):
        sheet = {
            r["student"]: r for r in self.week.rows("written.csv") if r["question"] == QUESTION
        }
        upload = {}
        assert set(sheet) == set(self.keys.values())
        with self.week.store() as store:
            for person, key in self.keys.items():
                works = [store.work(attempt) for attempt in store.attempts(key)]
                texts = {c.source for work in works for c in work.cells if "Version " in c.source}
                assert texts == self.seen[person]
                assert sheet[key]["answer"] == self.counting[person]
                assert sheet[key]["comment"] in ("", f"For {person}.")
                assert self.counting[person].encode() in self.week.page(key)

                marks = self.marks.get(person, set())
                total = AUTOMATIC + self.adjustments.get(person, 0)
                if len(marks) > 1:
                    assert all(f"{value} (" in sheet[key]["flag"] for value in marks)
                else:
                    total += sum(marks)
                    if person in ON_CANVAS:
                        upload[ON_CANVAS[person], "9"] = str(total)
                assert sheet[key]["points"] == (str(*marks) if len(marks) == 1 else "")
                assert grades[key]["total"] == str(total)
        assert imports.canvas_marks(self.week.upload) == upload
        assert not (self.week.out / "edited").exists()


@pytest.mark.parametrize("weeks", [5, pytest.param(80, marks=pytest.mark.slow)])
def test_weeks_at_random(graded, weeks):
    seeded = settings(
        derandomize=True, database=None, deadline=None, max_examples=weeks, stateful_step_count=16
    )
    run_state_machine_as_test(lambda: Weeks(graded), settings=seeded)
