"""The student's guide and the page of times, against the product."""

import ast
import re
from pathlib import Path

import pytest

import jointlab
from jointlab_grader.authoring.master import duration
from jointlab_grader.cli import main
from jointlab_grader.model.course import PACKAGED, Course

GUIDE = (PACKAGED.root / "docs/students.md").read_text(encoding="utf-8")
TIMES = (PACKAGED.root / "docs/times.md").read_text(encoding="utf-8")
SHORTER = dict(re.findall(r"(?s)### (\w+)\n.*?```toml\n(.*?)```", TIMES))
SPEAKERS = "advice colab export messages notebook progress saved show/slider"


def messages(module):
    """Each text of the module that begins as a sentence does, less the docstrings."""
    tree = ast.parse((Path(jointlab.__file__).parent / f"{module}.py").read_bytes())
    nodes = list(ast.walk(tree))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    patterns = {key for node in nodes if isinstance(node, ast.Dict) for key in node.keys}
    for node in set(nodes) - docstrings - patterns:
        is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
        if is_text and re.match(r"[A-Z][a-z]* \S", node.value):
            yield node.value


@pytest.mark.parametrize("module", SPEAKERS.split())
def test_the_guide_quotes_the_start_of_each_message(module):
    starts = [" ".join(message.split()[:3]).rstrip(".,:`") for message in messages(module)]
    assert starts
    assert [start for start in starts if start not in GUIDE] == []


def test_the_rule_is_stated_as_it_is_applied():
    stated = [int(minutes) for minutes in re.findall(r"(?m)^\| A [^|]+\| (\d+) \|$", TIMES)]
    assert stated == [duration.MINUTES_PER_DEMONSTRATION, *duration.MINUTES.values()]
    assert f"Reading {duration.WORDS_PER_MINUTE} words | 1 |" in TIMES


@pytest.fixture(scope="module")
def shortened(tmp_path_factory):
    root = tmp_path_factory.mktemp("short") / "course"
    assert main(["init", str(root)]) == 0
    for name, settings in SHORTER.items():
        (root / "solutions" / name / "settings.toml").write_text(settings)
    assert main(["build", "--course", str(root)]) == 0
    return root


@pytest.mark.parametrize("homework", PACKAGED.homeworks, ids=lambda hw: hw.name)
def test_the_table_of_times_is_the_notebooks_own(shortened, homework):
    short = Course(shortened).homework(homework.name)
    full, brief = (
        re.search(r"about (\d+) minutes", version.blank_cells[0].source)[1]
        for version in (homework, short)
    )
    count, kept = len(homework.questions), len(short.questions)
    assert brief == "90"
    assert f"| `{homework.name}` | {full} | {brief} | {kept} of {count} |" in TIMES


@pytest.mark.slow
def test_the_shorter_versions_verify_and_release(shortened, tmp_path):
    course = ["--course", str(shortened)]
    assert main(["verify", *course, "--jobs", "1"]) == 0
    assert main(["release", *course, "--out", str(tmp_path)]) == 0
