"""Imports run one way, the engine names no homework, and the wheel carries every homework."""

import ast
import re
import subprocess
import sys
import tomllib

import pytest

from course.using import earned, solved
from jointlab_grader.model.course import PACKAGE, PACKAGED, files_below
from toy import toy_homework

LAYERS = [
    *("model", "worker", "marking", "grading", "intake", "platforms", "pages", "gradescope"),
    *("container", "classroom", "review", "authoring", "cli"),
]
DATA_SETS = ["abalone", "cholesterol", "load_digits", "load_wine", "load_diabetes"]


def imports(folder):
    found = set()
    for file in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                assert not node.level, f"{file} has a relative import"
                found |= {f"{node.module}.{alias.name}" for alias in node.names}
            elif isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
    return found


@pytest.mark.parametrize(
    ("folder", "allowed"), [("assignments", "jointlab"), ("reference", "jointlab_reference")]
)
def test_a_lower_package_imports_only_itself(folder, allowed):
    packages = {module.split(".")[0] for module in imports(PACKAGED.root / folder)}
    assert {package for package in packages if package.startswith("jointlab")} == {allowed}


def test_each_layer_imports_only_those_below_it():
    folders = [path.parent for path in PACKAGE.glob("*/__init__.py")]
    assert {path.name for path in PACKAGE.glob("*.py")} == {"__init__.py", "__main__.py"}
    for folder in folders:
        ours = (name.split(".") for name in imports(folder) if name.startswith("jointlab_grader."))
        allowed = LAYERS[: LAYERS.index(folder.name) + 1]
        assert {parts[1] for parts in ours} <= set(allowed), folder.name


def test_the_engine_imports_nothing_of_a_course():
    packages = {module.split(".")[0] for module in imports(PACKAGE)}
    assert not packages & {"jointlab_reference", *PACKAGED.masters}


def test_the_engine_names_no_homework_question_or_data_set():
    questions = [question.name for hw in PACKAGED.homeworks for question in hw.questions]
    # A name of one word, such as `project`, is also plain English.
    names = [*PACKAGED.masters, *DATA_SETS, *(name for name in questions if "_" in name)]
    pattern = re.compile(rf"\b({'|'.join(names)})\b")
    texts = {path: path.read_text("utf-8", "replace") for path in files_below(PACKAGE)}
    assert {path: found[0] for path, text in texts.items() if (found := pattern.search(text))} == {}


def test_a_worker_holds_no_reference_and_no_test(grader):
    """Asked from inside, as a student's answer would ask."""
    spy = (
        "import sys\n"
        "staff = ('jointlab_reference', '_jointlab_course', 'lines', 'jointlab_grader.marking')\n"
        "assert 'jointlab_grader.worker.server' in sys.modules\n"
        "double_rise = 5 + sum(name.startswith(staff) for name in sys.modules)"
    )
    homework = toy_homework()
    assert earned(grader, homework, solved(homework, double_rise=spy))["double_rise"] == 2


def test_the_model_loads_no_scientific_library():
    code = "import sys, jointlab_grader.model.course; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_wheel_lists_every_homework():
    build = tomllib.loads((PACKAGED.root / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
    listed = build["targets"]["wheel"]["force-include"]
    for name in PACKAGED.masters:
        assert {f"assignments/{name}", f"autograder/{name}"} <= listed.keys()
