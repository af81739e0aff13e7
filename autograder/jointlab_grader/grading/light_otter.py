"""Otter's test files, without the second that the rest of otter takes to import."""

import importlib.util
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any


def put_off_the_rest() -> None:
    """Otter's `__init__` imports pandas and nbconvert. It now runs when a name of it is wanted."""
    spec = importlib.util.find_spec("otter")
    if "otter" in sys.modules or spec is None or spec.loader is None:
        return
    loader, package = spec.loader, importlib.util.module_from_spec(spec)

    def complete(name: str) -> Any:
        del package.__getattr__
        loader.exec_module(package)
        return getattr(package, name)

    vars(package)["__getattr__"] = complete
    sys.modules["otter"] = package
    # The test files import these only for an annotation, and to ask whether IPython is running.
    with (
        _standing_in("nbformat", NotebookNode=dict),
        _standing_in("IPython.core.getipython", get_ipython=lambda: None),
    ):
        importlib.import_module("otter.test_files")


@contextmanager
def _standing_in(name: str, **names: object) -> Iterator[None]:
    """Whoever imports the module afterwards gets the real one."""
    stand_in = ModuleType(name)
    vars(stand_in).update(names)
    sys.modules.setdefault(name, stand_in)
    try:
        yield
    finally:
        if sys.modules[name] is stand_in:
            del sys.modules[name]
