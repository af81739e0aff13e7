"""Otter's test files, without the second that the rest of otter takes to import."""

import importlib.util
import sys
from typing import Any


def put_off_the_rest() -> None:
    """Otter's `__init__` imports pandas and nbconvert, and its test files the other two."""
    for name in ("otter", "IPython", "nbformat"):
        _put_off(name)
    from nbformat.notebooknode import NotebookNode  # all that they want of it, for annotations

    vars(sys.modules["nbformat"])["NotebookNode"] = NotebookNode


def _put_off(name: str) -> None:
    """The package's modules can be imported. Its `__init__` runs when a name of it is wanted."""
    if name in sys.modules or not ((spec := importlib.util.find_spec(name)) and spec.loader):
        return
    loader, package = spec.loader, importlib.util.module_from_spec(spec)

    def complete(wanted: str) -> Any:
        del package.__getattr__
        loader.exec_module(package)
        return getattr(package, wanted)

    vars(package)["__getattr__"] = complete
    sys.modules[name] = package
