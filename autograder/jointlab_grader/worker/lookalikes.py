"""Makes the worker look like the machines that notebooks were written on."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from importlib.metadata import version
from types import ModuleType
from typing import Any
from unittest.mock import MagicMock

import matplotlib

from jointlab.figures import foreign
from jointlab_grader.worker import older_libraries, pools


class _Notebook:
    """In place of otter's, whose checks the grader makes for itself."""

    _grading_mode = True

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        pass

    def __getattr__(self, method: str) -> Any:
        return lambda *args, **kwargs: None


class _OtherPlotting(ModuleType):
    """Can be imported and set up, but says what it is when asked to draw."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return _OtherPlotting(f"{self.__name__}.{name}")

    def __call__(self, *args: Any, **kwargs: Any) -> None:
        if not self.__name__.endswith(("init_notebook_mode", "output_notebook", "enable")):
            foreign.refuse([self.__name__])


class _Finder:
    """Supplies Colab's modules and other plotting libraries to code that imports them."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> Any:
        colab = name == "google" or name.split(".")[:2] == ["google", "colab"]
        if colab or name.split(".")[0] in foreign.LIBRARIES:
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> Any:
        if spec.name.startswith("google"):
            return MagicMock(__path__=[], __name__=spec.name)
        return _OtherPlotting(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


def install() -> None:
    """Call this after the real libraries are imported, so that they find none of it."""
    older_libraries.install()
    vars(matplotlib)["use"] = lambda *args, **kwargs: None  # there is no screen to draw on
    pools.install()

    otter = sys.modules["otter"] = ModuleType("otter")
    vars(otter).update(Notebook=_Notebook, __version__=version("otter-grader"))
    sys.meta_path.insert(0, _Finder())
