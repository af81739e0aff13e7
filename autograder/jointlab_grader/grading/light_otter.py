"""Otter's test files, without the half second that the rest of otter takes to import."""

import importlib.util
import sys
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
