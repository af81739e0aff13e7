"""The libraries that the two zips install."""

import ast
import re
from collections.abc import Iterator
from importlib.metadata import packages_distributions
from itertools import groupby

from jointlab.definitions import statements
from jointlab_grader.authoring.release.archive import Files
from jointlab_grader.model.course import PACKAGED, Homework
from jointlab_grader.model.errors import AuthorError
from jointlab_grader.model.libraries import extra_libraries

PINS = PACKAGED.root / "requirements.txt"  # the engine's own, whatever the course


def pins() -> dict[str, str]:
    """Each package's lines in the engine's requirements."""
    lines = PINS.read_text(encoding="utf-8").splitlines()
    by_package = groupby(lines, key=lambda line: line.partition("==")[0])
    return {package: "\n".join(group) for package, group in by_package}


def extra_requirements(homework: Homework) -> str:
    pinned = pins()
    return "".join(
        f"{pinned.get(_normal(name), f'{name}=={version}')}\n"
        for name, version in extra_libraries(homework).items()
    )


def require_listed(homework: Homework, files: Files, solution: list[str]) -> None:
    """A library that happens to be installed here would be missing on Gradescope."""
    listed = {"jointlab", *pins(), *map(_normal, homework.settings.libraries)}
    own = {part.removesuffix(".py") for name in files for part in name.split("/")}
    modules = [
        text.decode(errors="replace") for name, text in files.items() if name.endswith(".py")
    ]
    imported = {name for source in (*solution, *modules) for name in _imported(source)}
    providers = packages_distributions()
    for module in sorted((imported - own) & providers.keys()):
        if not listed & set(map(_normal, providers[module])):
            raise AuthorError(
                homework.settings.path,
                None,
                f"the homework imports {module}, which students and Gradescope would lack. "
                f'List it here, as libraries = ["{providers[module][0]}"].',
            )


def _imported(source: str) -> Iterator[str]:
    for statement in statements(source):
        if "import" in statement.text and not statement.error:
            for node in ast.walk(ast.parse(statement.text)):
                if isinstance(node, ast.Import):
                    yield from (alias.name.partition(".")[0] for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                    yield node.module.partition(".")[0]


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
