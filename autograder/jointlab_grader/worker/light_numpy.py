"""SciPy and scikit-learn import all that NumPy lists, even its slow tools for developers."""

import numpy as np

_TOOLS = {"f2py", "testing"}


def unlist_the_tools() -> None:
    """`np.testing` still works, and is imported on first use."""
    vars(np)["__numpy_submodules__"] -= _TOOLS
    vars(np)["__all__"] = [name for name in np.__all__ if name not in _TOOLS]


def list_the_tools() -> None:
    """For a notebook that has `from numpy import *`."""
    vars(np)["__numpy_submodules__"] |= _TOOLS
    vars(np)["__all__"] = sorted({*np.__all__, *_TOOLS})
