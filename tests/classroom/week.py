"""A small synthetic class, and the steps that an instructor takes with it."""

import csv
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jointlab_grader.authoring.samples import notebook_with
from jointlab_grader.classroom.folder import open_for_run, open_store
from jointlab_grader.classroom.run import grade_class
from jointlab_grader.model.config import find_config, load_config
from jointlab_grader.model.course import PACKAGED, Homework
from jointlab_grader.model.sample import Sample

HOMEWORK = PACKAGED.homework("hw4_pca")
CONFIG = load_config(find_config(PACKAGED))
[WRITTEN] = HOMEWORK.written
RIGHT = 100 - WRITTEN.points  # the total of a right notebook, before its answer is marked
HOSTILE = '=HYPERLINK("x","<script>alert(1)</script>"), σ²; and\n\na second paragraph'
UPSIDE_DOWN = """
def plot_scree(ratios):
    plt.plot(1 - np.asarray(ratios) ** 2, "o-")
    plt.xlabel("component")
    plt.ylabel("share")
"""


@cache
def notebook(kind="right", written="A synthetic answer."):
    if kind == "blank":
        return HOMEWORK.blank_notebook.read_bytes()
    if kind == "cut":
        return notebook()[:4000]
    wrong = [Sample("plot_scree", "", UPSIDE_DOWN), Sample("project", "", "undefined_name < 1")]
    made = notebook_with(HOMEWORK, wrong, HOSTILE) if kind == "wrong" else None
    return json.dumps(made or notebook_with(HOMEWORK, written=written)).encode()


CLASS = {"007": "right", "blank": "blank", "cut": "cut", "wrong": "wrong", "Zoë Ψ": "right"}


@dataclass
class Week:
    folder: Path
    homework: Homework = HOMEWORK

    @property
    def submissions(self):
        return self.folder / "submissions"

    @property
    def out(self):
        return self.folder / "out"

    def hand_in(self, student, data):
        self.submissions.mkdir(parents=True, exist_ok=True)
        (self.submissions / f"{student}.ipynb").write_bytes(data)

    def grade(self, submissions=None, config=CONFIG, **options):
        """Runs the command, and returns grades.csv by student."""
        given = submissions or self.submissions
        self.status = grade_class(self.homework, given, self.out, config, jobs=1, **options)
        return self.by_student("grades.csv")

    def regrade(self, config=CONFIG, **options):
        """The same, with no submissions."""
        self.status = grade_class(self.homework, None, self.out, config, jobs=1, **options)
        return self.by_student("grades.csv")

    def store(self):
        return open_store(self.out, self.homework.course, CONFIG)

    def prime(self, graded):
        """Copies another folder's results, which saves grading the same notebooks again."""
        with graded.store() as store:
            results = store.query("SELECT * FROM results")
        with open_for_run(self.out, self.homework, CONFIG) as store, store.transaction():
            for row in results:
                store.query("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", *row)
        return self

    def rows(self, name):
        with (self.out / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def by_student(self, name):
        return {row["student"]: row for row in self.rows(name)}

    def save(self, name, rows, encoding="utf-8", delimiter=",", above=""):
        with (self.out / name).open("w", encoding=encoding, errors="replace", newline="") as file:
            file.write(above)
            writer = csv.DictWriter(file, rows[0], delimiter=delimiter)
            writer.writeheader()
            writer.writerows(rows)

    def edit(self, student, sheet="written.csv", **cells):
        rows = self.rows(sheet)
        [row] = [row for row in rows if row["student"] == student]
        row.update(cells)
        self.save(sheet, rows)

    def override(self, line):
        with (self.out / "overrides.csv").open("a", encoding="utf-8") as file:
            file.write(f"{line}\n")

    def text(self, name):
        return (self.out / name).read_text(encoding="utf-8")

    @property
    def upload(self):
        return (self.out / "gradebook.csv").read_bytes()

    @property
    def feedback(self):
        return (self.out / "feedback.zip").read_bytes()

    def page(self, student):
        return (self.out / f"feedback/{student}.html").read_bytes()

    def files(self):
        """Everything that staff and students read."""
        found = (path.relative_to(self.out) for path in self.out.rglob("*") if path.is_file())
        return {p: (self.out / p).read_bytes() for p in found if p.parts[0] != "jointlab-store"}
