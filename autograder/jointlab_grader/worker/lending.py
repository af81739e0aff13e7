"""Lets one spawned process run notebook after notebook, for our own code only.

It puts back what such code changes. A stranger's could change anything, so it gets a new process.
"""

import gc
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from copy import copy
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import sklearn

from jointlab_grader.worker.shell import GradingShell

# A sample mistake may assign to one of their names, as in `plt.xlabel = "x"`.
_MODULES = ("builtins", "matplotlib.pyplot", "numpy", "numpy.linalg", "numpy.random")


@contextmanager
def lent(shell: GradingShell) -> Iterator[None]:
    lists = {name: copy(value) for name, value in vars(shell).items() if type(value) is list}
    state = {**lists, "after_statement": shell.after_statement, "_inputs": 0}
    names, search_path, imported = dict(shell.user_ns), list(sys.path), set(sys.modules)
    contents = {name: dict(vars(sys.modules[name])) for name in _MODULES}
    with ExitStack() as settings:
        settings.enter_context(plt.rc_context())
        settings.enter_context(np.errstate())
        settings.enter_context(np.printoptions())
        settings.enter_context(sklearn.config_context())
        settings.enter_context(warnings.catch_warnings())
        settings.enter_context(chdir(Path.cwd()))  # Windows cannot remove a folder that is in use
        yield
        scratch = os.environ["HOME"]
    for name in set(sys.modules) - imported:
        if str(vars(sys.modules[name]).get("__file__")).startswith(scratch):
            del sys.modules[name]
    for name, content in contents.items():
        vars(sys.modules[name]).update(content)
    plt.close("all")
    vars(shell).update(state)
    shell.user_ns.clear()
    shell.user_ns.update(names)
    sys.path[:] = search_path
    gc.collect()  # which closes the files that it left open
    gc.freeze()  # so that the next collection passes over the libraries
