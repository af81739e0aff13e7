"""Adapting a homework in settings.toml."""

import re
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course.using import blank, built_with, earned, refusal, solved, text_of
from jointlab_grader.authoring.master.complete import read_master
from jointlab_grader.authoring.release.contents import student_files
from jointlab_grader.authoring.release.leaks import leaks
from jointlab_grader.authoring.samples import as_work
from jointlab_grader.cli import main
from jointlab_grader.grading.written import written_answer
from jointlab_grader.model.course import PACKAGED, Course, Homework
from jointlab_grader.model.errors import AuthorError
from toy import LINES, edit, toy_homework

SETTINGS = f"solutions/{LINES}/settings.toml"


def test_an_omitted_question_takes_its_cells_and_its_part_with_it(root):
    homework = built_with(root, 'omit = ["intercept", "why_squares"]')
    text = text_of(homework)
    for gone in ("intercept", "the squares", "y**2", "errors are squared", "Choose", "Part 3"):
        assert gone in text_of(toy_homework()) and gone not in text
    assert "Here is your slope" in text and "## Part 2: Explain\n\nIn Part 2" in text
    assert re.findall(r"### Question (\d)", text) == list("12345")
    assert [question.number for question in homework.questions] == [1, 2, 3, 4, 5]
    assert not (homework.public_tests / "intercept.py").exists()
    assert "serves" not in text + text_of(toy_homework())


def test_an_answer_that_later_ones_need_is_supplied(root, grader, capsys):
    homework = built_with(root, 'omit = ["slope", "rise"]')
    assert "rise is omitted, and its answer is given, as double_rise" in capsys.readouterr().out
    assert "### Given: The slope" in text_of(homework)
    assert "SOLUTION" not in text_of(homework)
    assert earned(grader, homework, solved(homework)) == {
        "intercept": 2,
        "double_rise": 2,
        "why_squares": 2,
    }
    result = grader.grade(homework, as_work(blank(homework)))
    assert (result.earned, result.cell_failures) == (0, ())


def test_the_build_says_why_an_answer_cannot_be_supplied(root, capsys):
    (root / SETTINGS).write_text('# a comment on rise\nomit = ["rise"]')
    line = refusal(capsys, "build")
    assert "settings.toml, line 2: double_rise needs rise, which cannot be supplied" in line
    assert "the student's own slope" in line


def test_a_notebook_released_earlier_is_marked_by_the_new_settings(root, grader):
    only_few = "def slope(x, y):\n    return np.polyfit(x, y, 1)[0] if len(x) < 9 else 0"
    handed_in = solved(toy_homework(), slope=only_few)
    homework = built_with(root, 'omit = ["intercept"]\n[points]\nslope = 10\ndouble_rise = 0.5')
    assert "The slope (10 points)" in text_of(homework)
    assert earned(grader, homework, handed_in) == {
        "slope": 2.5,
        "rise": 2,
        "double_rise": 0.5,
        "why_squares": 2,
    }
    assert set(toy_homework().demonstration_cells) == set(homework.demonstration_cells)


def test_written_answers_are_found_in_a_notebook_released_earlier(root):
    notebook = blank(toy_homework())
    for cell in notebook["cells"]:
        if "Outliers (3 points)" in cell["source"][0]:
            cell["source"].append("\n\nTyped under the prompt.")
    edit(root / f"solutions/{LINES}/master.md", "Would you trust the line at $x = 100$?", "Why?")
    homework = built_with(root, 'omit = ["intercept"]\n[points]\noutliers = 6')
    assert (
        written_answer(homework, "outliers", as_work(notebook).cells) == "Typed under the prompt."
    )
    assert written_answer(homework, "far_away", homework.blank_cells) == ""


def test_points_apply_at_once_but_an_omission_must_be_built(root, capsys):
    (root / SETTINGS).write_text("[points]\nslope = 7")
    assert Course(root).homework(LINES).questions[0].points == 7
    assert "run `jointlab build" in refusal(capsys, "release --out zips")
    (root / SETTINGS).write_text('omit = "intercept"')
    assert "run `jointlab build" in refusal(capsys, f"grade {LINES} . --out grades")


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(1, 400))
def test_a_rubrics_items_add_up_to_the_new_points(quarters):
    question = toy_homework().written[0].worth(quarters / 4)
    first, second = map(float, re.findall(r"(?m)^- ([\d.]+) points?:", question.rubric))
    assert first + second == pytest.approx(question.points)
    assert first == pytest.approx(question.points / 3, abs=0.005)


def test_the_name_due_date_and_column_as_a_windows_editor_saves_them(root):
    (root / "solutions/settings.toml").write_text('course = "Statistik für alle"', encoding="utf-8")
    homework = built_with(root, '\ufeffdue = 2030-03-01\r\ncolumn = "Lines (20)"\r\n')
    assert (homework.due, homework.column) == (datetime(2030, 3, 1, 23, 59, 59), "Lines (20)")
    assert "**Statistik für alle** · Due Friday 1 March 2030, 23:59" in text_of(homework)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('\nomit = ["slop"]', "line 2: no question is called 'slop'. Did you mean 'slope'?"),
        ("[points]\nRise = 3", "line 2: no question is called 'Rise'. Did you mean 'rise'?"),
        ("omit = [slope]", 'line 1: Invalid value. Write omit = ["'),
        ("course = “Stats”", "line 1: Invalid value. Write course ="),
        ('ommit = ["slope"]', "Did you mean 'omit'?"),
        ("slope = 3", "go below a line [points]"),
        ('[points]\nslope = 3\nomit = ["rise"]', "line 3: move 'omit' above [points]"),
        ("[points]\nslope = 0", "list it in `omit`"),
        ('[points]\nslope = "3"', "without quotes"),
        ("[points]\nslope = nan", "a number above 0"),
        ('due = "1/3/2030"', "write due = 2030-03-01"),
        ('libraries = ["sympy>=1"]', "with no versions"),
        ('omit = ["slope", "intercept", "rise", "double_rise", "why_squares"]', "at least one"),
    ],
)
def test_a_mistake_gets_its_line_and_what_to_do(root, capsys, text, words):
    (root / SETTINGS).write_text(text, encoding="utf-8")
    line = refusal(capsys, f"build {LINES}")
    assert SETTINGS in line and words in line


def test_a_misspelt_serves_is_named(root, capsys):
    edit(root / f"solutions/{LINES}/master.md", "# serves: why_squares", "# serves: why_square")
    assert "Did you mean 'why_squares'?" in refusal(capsys, "build")


@pytest.fixture(scope="module")
def five(tmp_path_factory):
    folder = tmp_path_factory.mktemp("five")
    assert main(["init", str(folder)]) == 0
    return folder


def test_hw2_loses_three_questions_as_the_manual_says(five, tmp_path):
    manual = (PACKAGED.root / "docs/authoring.md").read_text(encoding="utf-8")
    homework = built_with(five, re.search(r"(?s)```toml\n(.*?)```", manual)[1], "hw2_kde")
    assert len(homework.questions) == len(PACKAGED.homework("hw2").questions) - 3
    assert "kde_sample" not in text_of(homework)
    assert main(["release", "hw2", "--course", str(five), "--out", str(tmp_path)]) == 0


@pytest.mark.slow
@pytest.mark.parametrize("name", PACKAGED.masters)
def test_any_one_question_can_be_omitted_or_the_build_says_why(five, grader, name):
    for question in PACKAGED.homework(name).questions:
        text = f'omit = ["{question.name}"]'
        (five / "solutions" / name / "settings.toml").write_text(text)
        try:
            read_master(Homework(Course(five), name))
        except AuthorError as error:
            assert "cannot be supplied" in str(error)
            continue
        homework = built_with(five, text, name)
        full = sum(kept.points for kept in homework.automatic)
        for notebook, expected in ((solved(homework), full), (blank(homework), 0)):
            result = grader.grade(homework, as_work(notebook), pictures=False)
            assert (result.earned, result.cell_failures) == (pytest.approx(expected), ())
        assert leaks(homework, student_files(homework)) == []
