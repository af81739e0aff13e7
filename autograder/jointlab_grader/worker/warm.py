"""Does once, before any fork, the work that every notebook would otherwise repeat."""

import copy
import gc
import importlib
from collections.abc import Callable, Iterable
from functools import cache
from inspect import signature
from typing import Any

import numpy as np
from matplotlib import colormaps, rc_context

from jointlab.figures.capture import picture, read_plot
from jointlab.show import STYLE
from jointlab_grader.worker import (
    blank_axes,
    copied_ticks,
    lookalikes,
    server,  # noqa: F401  no worker can read it later
)
from jointlab_grader.worker.shell import GradingShell

_OBJECTS_PER_COLLECTION = 10_000  # at the usual 700, one figure sets off dozens
_ALWAYS_THERE = "import matplotlib.pyplot as plt\nimport numpy as np"  # even with no set-up cell
_REHEARSAL = """
def draw():
    figure, (left, middle, right) = plt.subplots(1, 3, figsize=(3, 1))
    left.scatter([0, 1], [2, 5], label="points")
    left.plot([0, 1], [2, 5])
    left.legend()
    middle.hist([0, 1], 2)
    middle.contour([[0, 1], [2, 5]])
    figure.colorbar(right.imshow([[0, 1], [2, 5]]), label="$x^2$")
"""


def warm_shell(libraries: Iterable[str], *, rehearse: bool) -> GradingShell:
    """A rehearsal fills the libraries' caches, which pays only if several notebooks follow."""
    for library in libraries:
        importlib.import_module(library)
    lookalikes.install()
    copied_ticks.install()

    shell = GradingShell.start()
    if failures := shell.run(_ALWAYS_THERE + _REHEARSAL):
        raise failures[0].error
    draw = shell.user_ns.pop("draw")
    if rehearse:
        read_plot(draw, ())
        picture(draw, ())
        for style in ({}, STYLE):  # before a notebook's set-up cell, and after it
            with rc_context(style):
                read_plot(blank_axes.remember, ())
                picture(blank_axes.remember, ())
        for colormap in vars(colormaps)["_cmaps"].values():  # or each copy would work out its table
            colormap(0.0)
        _rehearse_scikit_learn()
        _know_arrays_from_tables()

    gc.freeze()  # a collection in a fork would otherwise touch, and so copy, every page
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    gc.enable()
    return shell


def _rehearse_scikit_learn() -> None:
    """Its small data sets are parsed once, and each caller gets a copy."""
    from sklearn import datasets
    from sklearn.decomposition import PCA
    from sklearn.preprocessing import StandardScaler

    readers = vars(datasets._base)
    for name in [name for name in readers if name.endswith("_csv_data")]:
        readers[name] = _remembering(readers[name])
    for name in dir(datasets):
        if name.startswith("load_") and "return_X_y" in signature(vars(datasets)[name]).parameters:
            vars(datasets)[name]()
    PCA(2).fit_transform(StandardScaler().fit_transform([[0, 1], [2, 5], [3, 1]]))


def _know_arrays_from_tables() -> None:
    """Scikit-learn's test for a data frame is a quarter of a small call, as inside `quad`."""
    from narwhals.stable.v2 import dependencies

    def quickly(is_table: Callable[[Any], bool]) -> Callable[[Any], bool]:
        return lambda value: type(value) not in (np.ndarray, list) and is_table(value)

    for name in ("is_into_dataframe", "is_into_series"):
        setattr(dependencies, name, quickly(getattr(dependencies, name)))


def _remembering(read: Callable[..., Any]) -> Callable[..., Any]:
    remembered = cache(read)
    return lambda *args, **keywords: copy.deepcopy(remembered(*args, **keywords))
