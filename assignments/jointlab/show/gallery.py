"""Makes sure that every figure is seen, however its author ended it."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

import matplotlib.pyplot as plt
from IPython.core.getipython import get_ipython
from IPython.core.pylabtools import print_figure
from matplotlib.figure import Figure

_make_figure = Figure.__init__


@contextmanager
def figures_to(show: Callable[[bytes], object]) -> Iterator[None]:
    """Each figure made in the block goes to `show` as a PNG: when displayed, or else at the end.

    Jupyter by itself loses a figure that is closed, or made without pyplot and only returned.
    """
    unseen: list[Figure] = []

    def make(figure: Figure, *args: Any, **options: Any) -> None:
        _make_figure(figure, *args, **options)
        unseen.append(figure)

    def display(figure: Figure) -> None:
        if figure in unseen:
            unseen.remove(figure)
        if png := print_figure(figure):  # an empty figure gives None
            show(png)

    with ExitStack() as stack:
        stack.enter_context(patch.object(Figure, "__init__", make))
        if (shell := get_ipython()) and shell.display_formatter:
            printers = shell.display_formatter.ipython_display_formatter.type_printers
            stack.enter_context(patch.dict(printers, {Figure: display}))
        try:
            yield
            for figure in list(unseen):
                plt.close(figure)
                display(figure)
        finally:
            for figure in unseen:  # an error left them half drawn
                plt.close(figure)
