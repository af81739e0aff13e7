"""Pictures for the notebooks' given cells, one module per homework. Nothing graded is here."""

from collections.abc import Callable
from typing import Any

import ipywidgets
import matplotlib.pyplot as plt
from cycler import cycler

# Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#000000", "#F0E442")
BLUE, ORANGE, GREEN, RED, PURPLE, SKY = COLOURS[:6]
GREY = "#777777"

STYLE: dict[Any, Any] = {"axes.prop_cycle": cycler(color=COLOURS)}


def sliders(draw: Callable[..., Any], **ranges: tuple[float, float, float, float]) -> None:
    """Calls `draw` whenever a slider moves. Each range is (low, high, step, starting value)."""
    controls = {}
    for name, (low, high, step, start) in ranges.items():
        whole = isinstance(step, int)
        controls[name] = (ipywidgets.IntSlider if whole else ipywidgets.FloatSlider)(
            value=start,
            min=low,
            max=high,
            step=step,
            readout_format="d" if whole else ".3f" if step < 0.01 else ".2f",
            continuous_update=False,
        )

    def redraw(**values: float) -> None:
        draw(**values)
        plt.show()

    ipywidgets.interact(redraw, **controls)
