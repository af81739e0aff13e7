"""Imports run one way, and the wheel carries every homework."""

import ast
import tomllib

import pytest

from jointlab_grader.model.course import PACKAGED


def imports(folder):
    nodes = [n for file in folder.rglob("*.py") for n in ast.walk(ast.parse(file.read_bytes()))]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    return modules | {a.name for node in nodes if isinstance(node, ast.Import) for a in node.names}


@pytest.mark.parametrize(
    ("folder", "allowed"), [("assignments", "jointlab"), ("reference", "jointlab_reference")]
)
def test_a_lower_layer_imports_only_itself(folder, allowed):
    packages = {module.split(".")[0] for module in imports(PACKAGED.root / folder)}
    assert {package for package in packages if package.startswith("jointlab")} == {allowed}


def test_the_wheel_lists_every_homework():
    build = tomllib.loads((PACKAGED.root / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
    listed = build["targets"]["wheel"]["force-include"]
    assert {f"assignments/{homework.name}" for homework in PACKAGED.homeworks} <= listed.keys()
