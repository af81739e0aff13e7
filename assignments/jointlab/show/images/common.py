"""What the pictures of images share."""

from collections.abc import Callable, Mapping
from copy import copy
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from jointlab.compare import numbers
from jointlab.plain import plain

Array = NDArray[np.float64]

INK: dict[str, Any] = {"cmap": "gray_r", "vmin": 0, "vmax": 16}


def strips(rows: Mapping[str, ArrayLike]) -> None:
    """A labelled strip for each set of images, which are rows of 64 numbers."""
    draw_strips(rows)
    plt.show()


def draw_strips(rows: Mapping[str, ArrayLike], below: float = 0) -> Axes:
    """Draws the strips, and returns the last panel: an empty one `below` inches high, if asked."""
    sets = [as_array(images).reshape(-1, 8, 8) for images in rows.values()]
    heights = [7.6 / len(sets[0])] * len(sets) + [below] * (below > 0)
    size = 8.4, sum(heights) + 0.35 + 0.4 * (below > 0)
    _, axes = plt.subplots(
        len(heights), squeeze=False, figsize=size, height_ratios=heights, layout="constrained"
    )
    for panel, label, images in zip(axes[:, 0], rows, sets, strict=False):
        panel.imshow(np.hstack(list(np.pad(images, ((0, 0), (0, 0), (1, 1))))), **INK)
        panel.set(xticks=[], yticks=[], frame_on=False)
        panel.set_ylabel(label, rotation=0, ha="right", va="center")
    last: Axes = axes[-1, 0]
    return last


def call(function: Callable[..., Any], *args: Any) -> Array:
    """On copies, so that a function that centres its argument in place spoils nothing."""
    return as_array(function(*map(copy, args)))


def as_array(result: ArrayLike) -> Array:
    """Any form of result that earns marks: a list, a table, masked or complex numbers."""
    return numbers(plain(result))
