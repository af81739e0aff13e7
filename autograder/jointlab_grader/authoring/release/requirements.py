"""Finds a library that the homework imports and the two zips would not install."""

import ast
from collections.abc import Iterator
from importlib.metadata import packages_distributions

from jointlab.definitions import statements
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import AuthorError
from jointlab_grader.model.files import Files
from jointlab_grader.model.libraries import normal_name, pins


def require_listed(homework: Homework, files: Files, solution: list[str]) -> None:
    """A library that happens to be installed here would be missing on Gradescope."""
    listed = {"jointlab", *pins(), *map(normal_name, homework.settings.libraries)}
    own = {part.removesuffix(".py") for name in files for part in name.split("/")}
    modules = [
        text.decode(errors="replace") for name, text in files.items() if name.endswith(".py")
    ]
    imported = {name for source in (*solution, *modules) for name in _imported(source)}
    providers = packages_distributions()
    for module in sorted((imported - own) & providers.keys()):
        if not listed & set(map(normal_name, providers[module])):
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
