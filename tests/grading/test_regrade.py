"""A regrade does only what changed, and gives the marks of a fresh run."""

import csv
import json

import pytest

from jointlab_grader.authoring.samples import notebook_with
from jointlab_grader.cli import main
from jointlab_grader.grading.grader import Grader
from jointlab_grader.grading.remote import Remote
from jointlab_grader.grading.sitting import Sitting
from jointlab_grader.model.course import Course
from jointlab_grader.model.sample import Sample
from toy import LINES, copy_of_toy_course, edit

WRONG_SLOPE = Sample("slope", "", "def slope(x, y):\n    return 1.0")

ANOTHER_KEY = """
from jointlab_grader.marking import Choice
wrong = {letter: (f"chose-{letter}", "Think again.") for letter in "ACD"}
question = Choice("why_squares", 2, right="B", wrong=wrong)
"""


class Week:
    def __init__(self, folder, monkeypatch):
        self.folder, self.course, self.asked = folder, folder / "course", []
        homework = copy_of_toy_course(self.course).homework(LINES)
        (folder / "class").mkdir()
        for name, samples in {"right": [], "slipped": [WRONG_SLOPE]}.items():
            notebook = notebook_with(homework, samples, "A synthetic answer.")
            (folder / f"class/{name}.ipynb").write_text(json.dumps(notebook))
        real = Grader.grade

        def noting(grader, homework, work, **options):
            self.asked.append(options["only"])
            return real(grader, homework, work, **options)

        monkeypatch.setattr(Grader, "grade", noting)
        self.grade()

    def run(self, *command):
        return main([*map(str, command), "--course", str(self.course)])

    def grade(self, out="out", status=0):
        """The questions that each notebook was run for, and the marks."""
        self.asked.clear()
        where = (self.folder / "class", "--out", self.folder / out)
        assert self.run("grade", LINES, *where, "--jobs", 1) == status
        with (self.folder / out / "grades.csv").open(encoding="utf-8-sig") as file:
            return sorted(self.asked), list(csv.DictReader(file))

    def set(self, text):
        settings = Course(self.course).homework(LINES).master.with_name("settings.toml")
        settings.write_text(text)
        assert self.run("build", LINES) == 0


@pytest.fixture
def week(tmp_path, monkeypatch):
    return Week(tmp_path, monkeypatch)


def test_a_mended_test_judges_its_question_and_those_that_follow_from_it(week):
    test = week.course / "autograder" / LINES / "slope.py"
    test.write_text(f"{test.read_text()}\nquestion.case('buggy', 1, lambda rng: 1 / 0)\n")
    asked, _ = week.grade(status=1)
    assert asked[0] == ["slope"] and asked[1][:2] == ["slope", "intercept"]
    assert "why_squares" not in asked[1]
    edit(test, "question.case('buggy', 1, lambda rng: 1 / 0)", "# mended")
    assert week.grade() == (asked, week.grade("fresh")[1])


def add_cell(path, source):
    notebook = json.loads(path.read_text())
    notebook["cells"].append({"cell_type": "code", "metadata": {}, "source": source})
    path.write_text(json.dumps(notebook))


def results(week, out):
    return {path.name: path.read_text() for path in (week.folder / out / "results").iterdir()}


@pytest.mark.parametrize("reference", ["slope", "lambda x, y: 2 * slope(x, y)"])
def test_a_right_answer_is_judged_again_as_in_a_fresh_run(week, reference):
    add_cell(week.folder / "class/right.ipynb", "1 / 0")
    week.grade()
    edit(week.course / "autograder" / LINES / "slope.py", '", slope)', f'", ({reference}))')
    marks = week.grade()[1]
    assert marks == week.grade("fresh")[1]
    assert marks[0]["slope"] == ("4" if reference == "slope" else "0")
    assert results(week, "out") == results(week, "fresh")
    assert "ZeroDivisionError" in results(week, "out")["right.json"]


def test_an_answer_that_stays_right_runs_only_its_own_cells(week, monkeypatch):
    (week.folder / "class/slipped.ipynb").unlink()
    week.grade("one")
    edit(week.course / "autograder" / LINES / "slope.py", "a few points", "few points")
    sources, real = [], Remote.ask

    def noting(worker, seconds, **request):
        sources.append(request.get("source", ""))
        return real(worker, seconds, **request)

    monkeypatch.setattr(Remote, "ask", noting)
    assert week.grade("one")[1][0]["slope"] == "4"
    assert "def slope" in "".join(sources) and "def intercept" not in "".join(sources)


CHOICES = ['"AC"', "['c', 'a']", "{'A'}", '"B"', "...", "A", "7", "'A' + 'C'", "1e999", "{[]}"]
CHOICES += ["-" * 900 + "1", "9" * 400, "'\\ud800'", '["A"]\nwhy_squares.append("C")']
CHOOSES_LATER = "def choose():\n    global why_squares\n    why_squares = 'B'\nchoose()"


def test_a_mended_key_gives_the_results_of_a_fresh_run(week):
    homework = Course(week.course).homework(LINES)
    for number, choice in enumerate(CHOICES):
        sample = Sample("why_squares", "", f"why_squares = {choice}")
        notebook = notebook_with(homework, [sample], "A synthetic answer.")
        (week.folder / f"class/chose_{number}.ipynb").write_text(json.dumps(notebook))
    add_cell(week.folder / "class/right.ipynb", CHOOSES_LATER)
    before = week.grade()[1]
    (homework.hidden_tests / "why_squares.py").write_text(ANOTHER_KEY)
    assert before != week.grade()[1] == week.grade("fresh")[1]
    assert results(week, "out") == results(week, "fresh")


def test_a_mended_key_runs_no_notebook_that_only_names_its_choice(week, monkeypatch):
    (week.course / "autograder" / LINES / "why_squares.py").write_text(ANOTHER_KEY)
    monkeypatch.setattr(Sitting, "_starter", lambda *arguments: pytest.fail)
    assert [row["why_squares"] for row in week.grade()[1]] == ["0", "0"]


def test_new_points_and_an_omission_run_no_notebook(week):
    week.set('omit = ["slope", "why_squares"]\n[points]\nintercept = 7\n')
    asked, marks = week.grade()
    assert asked == []
    assert [row["intercept"] for row in marks] == ["7", "7"]
    assert marks == week.grade("fresh")[1]
