"""Does once, before any fork, the work that every notebook would otherwise repeat."""

import gc
import importlib
from collections.abc import Iterable

from jointlab.figures.capture import picture, read_plot
from jointlab_grader.worker import lookalikes, server  # noqa: F401  no worker can read it later
from jointlab_grader.worker.shell import GradingShell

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
    """A rehearsal fills Matplotlib's caches, which pays only if several notebooks follow."""
    for library in libraries:
        importlib.import_module(library)
    lookalikes.install()

    shell = GradingShell.start()
    if failures := shell.run(_ALWAYS_THERE + _REHEARSAL):
        raise failures[0].error
    draw = shell.user_ns.pop("draw")
    if rehearse:
        read_plot(draw, ())
        picture(draw, ())

    gc.freeze()  # a collection in a fork would otherwise touch, and so copy, every page
    gc.enable()
    return shell
