"""An author's mistake gets its file, its line and what to do."""

import inspect
import re

import pytest

from course.using import refusal
from jointlab import check
from jointlab_grader import marking
from jointlab_grader.cli import main
from toy import LINES, edit

MASTER = f"solutions/{LINES}/master.md"
HIDDEN = f"autograder/{LINES}"


def line_of(path, text):
    whole = path.read_text(encoding="utf-8")
    return whole[: whole.index(text)].count("\n") + 1


@pytest.mark.parametrize(
    ("file", "old", "new", "at", "words"),
    [
        (MASTER, "# Toy 1", "Toy 1", "Toy 1", "begin with the title"),
        (MASTER, "name: rise", "name: climb", "# BEGIN QUESTION\nname: climb", "hidden test"),
        (MASTER, "name: rise", "name:rise", "# BEGIN QUESTION\nname:rise", "a space after"),
        (MASTER, "name: rise", "name: Slope", "# BEGIN QUESTION\nname: Slope", "two questions"),
        (MASTER, "points: 3\n", "", "# BEGIN QUESTION\nname: outliers", "needs its points"),
        (MASTER, "points: 3", "point: 3", "# BEGIN QUESTION\nname: outliers", "mean 'points'"),
        (MASTER, "name: rise", "name: rise\npoints: 2", "# BEGIN QUESTION\nname: rise", "remove"),
        (MASTER, "manual: true\npoints: 3\n", "", "**Model answer.** It", "manual: true"),
        (MASTER, "### The slope", "The slope", "# BEGIN QUESTION", "### heading"),
        (MASTER, "# END TESTS", "# END TEST", "# END TEST\n", "starts with `# BEGIN`"),
        (MASTER, "# END TESTS", "# END QUESTION", "# END QUESTION", "put `# END TESTS`"),
        (MASTER, "unpack=True)\n```", "unpack=True)", "```python", "not closed"),
        (MASTER, "unpack=True)", "unpack=True", "x, y = np", "SyntaxError"),
        (MASTER, "unpack=True)", "unpack=True)  # SOLUTION", "x, y = np", "outside a solution"),
        (MASTER, "(x, y)  # SOLUTION", "(x, y)", "rise = slope", "would see this whole answer"),
        (MASTER, "\nrise = slope", "\nrize = slope", "rize =", "must define `rise`"),
        (MASTER, "print(slope(x, y))", "b = 1", 'if answered("slope")', "binds a name: b"),
        (f"{HIDDEN}/slope.py", "from lines", "from line", "from line", "A test can import"),
        (f"{HIDDEN}/slope.py", "1, few)", "1, fwe)", "1, fwe", "Import or define"),
        (f"{HIDDEN}/slope.py", "1, few)", "1, few", "1, few", "SyntaxError"),
        (f"{HIDDEN}/slope.py", "1, few)", "1, (1, 2))", "1, (1, 2)", "are a function"),
        (f"{HIDDEN}/slope.py", '"a few points", 1', '1, "a few"', '1, "a', "title comes first"),
        (f"{HIDDEN}/slope.py", '("slope"', '("slopes"', "question =", "its file's name"),
        (
            f"{HIDDEN}/rise.py",
            'question.case("the value", 2)',
            "",
            "question =",
            "give it a `case`",
        ),
        (f"{HIDDEN}/rise.py", 'given_file("points.csv")', '"points.csv"', "x, y =", "given_file("),
        (f"{HIDDEN}/why_squares.py", '"AC"', '"ABC"', "question =", "each option once"),
        (f"{HIDDEN}/why_squares.py", '"robust", ', "", "question =", "a pair"),
        (f"{HIDDEN}/double_rise.py", "= False", "= True\ntest = {}", "test = {}", "doctest format"),
        ("reference/lines.py", "import numpy", "import numpi", "import", "ModuleNotFoundError"),
    ],
)
def test_the_build_names_the_line(root, capsys, file, old, new, at, words):
    edit(root / file, old, new)
    line = refusal(capsys, f"build {LINES}")
    assert line.startswith(f"jointlab: {file}, line {line_of(root / file, at)}: ")
    assert words in line


def test_a_hidden_test_without_a_question_is_named(root, capsys):
    (root / HIDDEN / "helpers.py").touch()
    assert re.search("helpers.py: .* `shared`", refusal(capsys, "build"))


def test_a_sample_with_a_wrong_heading_is_named(root, capsys):
    path = root / HIDDEN / "slope.md"
    edit(path, "## wrong: swapped", "## wrong")
    assert f"slope.md, line {line_of(path, '## wrong')}: " in refusal(capsys, f"verify {LINES}")


@pytest.mark.parametrize("command", ["verify --question intercept --jobs 1", "release --out zips"])
def test_a_bug_that_shows_only_when_a_test_runs_is_one_line(root, capsys, command):
    edit(root / "reference/lines.py", "1)[1]", "1)[2]")
    assert main(command.split()) != 0
    errors = capsys.readouterr().err
    assert "Traceback" not in errors
    assert errors.count("jointlab: reference/lines.py, line 9: IndexError") == 1


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("np.var(x, ddof=1)", "np.var(x)", "does not earn full marks: slope, in its public test"),
        ('["A", "C"]', '["A"]', "does not earn full marks: why_squares: A true option"),
        ('"points.csv"', '"point.csv"', "master.md, line 11: this cell stops with FileNotFound"),
        ('"ABCD")', '"ABCD")\n    assert env["why_squares"] == list("AC")', "gives away"),
    ],
)
def test_nothing_unsound_is_released(root, capsys, old, new, words):
    edit(root / MASTER, old, new)
    assert "run `jointlab build" in refusal(capsys, f"release {LINES} --out zips")
    assert main(["build"]) == 0
    assert words in refusal(capsys, f"release {LINES} --out zips")
    assert not (root / "zips").exists()


def public_names():
    for module in (marking, check):
        for name in module.__all__:
            thing = getattr(module, name)
            yield pytest.param(thing, id=f"{module.__name__}.{name}")
            for method, function in inspect.getmembers(thing, inspect.isfunction):
                if not method.startswith("_") and method != "as_otter_test":
                    yield pytest.param(function, id=f"{name}.{method}")


@pytest.mark.parametrize("thing", list(public_names()))
def test_each_public_name_has_its_parameters_and_an_example(thing):
    text = inspect.getdoc(thing)
    assert re.search(rf"\b{thing.__name__}\(", text)
    parameters = inspect.signature(thing).parameters.keys() - {"self", "env", "name"}
    # What methods or subclasses share is said once, on their class.
    owner = getattr(marking, thing.__qualname__.split(".")[0], thing)
    text += "".join(base.__doc__ or "" for base in getattr(owner, "__mro__", ()))
    assert {name for name in parameters if not re.search(rf"\b{name}\b", text)} == set()
