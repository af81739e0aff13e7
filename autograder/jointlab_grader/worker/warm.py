"""Does once, before any fork, the work that every notebook would otherwise repeat."""

import gc
import importlib
import pkgutil

import jointlab.show
from jointlab.figures.capture import read_plot
from jointlab_grader.worker import lookalikes
from jointlab_grader.worker.shell import GradingShell

_LIBRARIES = (
    "corner",
    "jointlab.notebook",
    "jointlab.export",
    "jointlab_grader.worker.server",
    "pandas",
    "scipy.integrate",
    "scipy.stats",
    "seaborn",
    "sklearn.datasets",
    "sklearn.decomposition",
    "sklearn.neighbors",
    "sklearn.preprocessing",
)

_REHEARSAL = """
import matplotlib.pyplot as plt
import numpy as np
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

def draw():
    points = PCA(2).fit_transform(StandardScaler().fit_transform([[0, 1], [2, 5], [3, 1]]))
    _, (left, right) = plt.subplots(1, 2)
    left.scatter(*points.T, label="points")
    left.legend()
    right.imshow(points)
"""


def warm_shell() -> GradingShell:
    pictures = pkgutil.iter_modules(jointlab.show.__path__, "jointlab.show.")
    for library in (*_LIBRARIES, *(module.name for module in pictures)):
        importlib.import_module(library)
    lookalikes.install()

    shell = GradingShell.start()
    if errors := shell.run(_REHEARSAL):
        raise errors[0].error
    read_plot(shell.user_ns["draw"], ())
    for name in ("PCA", "StandardScaler", "draw"):  # `np` and `plt` outlive a deleted set-up cell
        del shell.user_ns[name]

    gc.freeze()  # a collection in a fork would otherwise touch, and so copy, every page
    gc.enable()
    return shell
