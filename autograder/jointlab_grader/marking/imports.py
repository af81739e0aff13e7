"""Lets test files import their own course's modules, without touching `sys.path`.

A test writes `import my_reference`. The module is really loaded below a package that belongs to
one homework of one course, so that it neither hides nor is hidden by another of the same name.
"""

import builtins
import importlib
import itertools
import sys
from collections.abc import Sequence
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from jointlab_grader.model.course import Homework

_numbers = itertools.count()


@cache
def builtins_for(homework: Homework) -> dict[str, Any]:
    """The `__builtins__` with which to run this homework's test files."""
    return _Importer(homework).builtins


def given_file(name: str) -> Path:
    """The path of a file that students get beside the notebook, in `assignments/<hw>/`.

    `name` is its path from the notebook. Call this in a hidden test or in `reference/`.

        points = np.loadtxt(given_file("points.csv"), delimiter=",", skiprows=1)
    """
    homework: Homework = sys._getframe(1).f_builtins["__homework__"]
    return homework.blank_notebook.parent / name


class _Importer:
    def __init__(self, homework: Homework) -> None:
        self._course = homework.course
        self._package = f"_jointlab_course_{next(_numbers)}"
        self.builtins = {**vars(builtins), "__import__": self._import, "__homework__": homework}
        folders = [homework.course.reference, homework.blank_notebook.parent]
        # A folder without Python in it is data, whatever its name.
        self._own = {
            path.stem
            for folder in folders
            for path in folder.glob("*")
            if path != homework.public_tests and (path.suffix == ".py" or any(path.glob("*.py")))
        }
        _add_package(self._package, folders)
        _add_package(f"{self._package}_tests", [homework.course.root / "autograder"])
        sys.meta_path.insert(0, self)

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        package = None if level else self._home_of(name, fromlist or ())
        if package is None:
            return builtins.__import__(name, globals, locals, fromlist or (), level)
        module = builtins.__import__(f"{package}.{name}", globals, locals, fromlist or ())
        return module if fromlist else importlib.import_module(f"{package}.{name.split('.')[0]}")

    def _home_of(self, name: str, fromlist: Sequence[str]) -> str | None:
        """Of a homework's name only `<name>.shared` is ours, so a homework may be called `json`."""
        top, *below = name.split(".")
        wants_shared = "shared" in (below[:1] or fromlist)
        if wants_shared and (self._course.hidden_tests(top) / "shared").is_dir():
            return f"{self._package}_tests"
        return self._package if top in self._own else None

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.split(".")[0] not in (self._package, f"{self._package}_tests"):
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path, self.builtins)
        return spec


class _Loader(SourceFileLoader):
    """Runs a course's module with the same imports as the test that asked for it."""

    def __init__(self, name: str, path: str, builtins: dict[str, Any]) -> None:
        super().__init__(name, path)
        self._builtins = builtins

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._builtins
        super().exec_module(module)


def _add_package(name: str, folders: list[Path]) -> None:
    spec = ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = list(map(str, folders))
    sys.modules[name] = module_from_spec(spec)
