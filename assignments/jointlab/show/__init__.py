"""Pictures for the notebooks' given cells, one module per homework. Nothing graded is here."""

from collections.abc import Callable
from typing import Any

import ipywidgets
import matplotlib.pyplot as plt
from cycler import cycler
from IPython.display import DisplayHandle, display
from IPython.utils.capture import capture_output

from jointlab.advice import describe

# Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#000000", "#F0E442")
BLUE, ORANGE, GREEN, RED, _, SKY = COLOURS[:6]
GREY = "#777777"

STYLE: dict[Any, Any] = {"axes.prop_cycle": cycler(color=COLOURS)}


def sliders(draw: Callable[..., Any], **ranges: tuple[float, float, float, float]) -> None:
    """Calls `draw` whenever a slider moves. Each range is (low, high, step, starting value).

    The picture is an ordinary output, so it shows where widgets do not. `interact` would put it in
    an Output widget, on which nbclient, and so `otter run` and nbconvert, sometimes hang.
    """
    controls = {}
    for name, (low, high, step, start) in ranges.items():
        whole = isinstance(step, int)
        controls[name] = (ipywidgets.IntSlider if whole else ipywidgets.FloatSlider)(
            description=name,
            value=start,
            min=low,
            max=high,
            step=step,
            readout_format="d" if whole else ".3f" if step < 0.01 else ".2f",
            continuous_update=False,
        )

    def frame() -> dict[str, Any]:
        with capture_output() as shown:
            draw(**{name: control.value for name, control in controls.items()})
            plt.show()
        return shown.outputs[-1].data if shown.outputs else {"text/plain": shown.stdout}

    def redraw(change: object) -> None:
        try:
            picture.update(frame(), raw=True)
        except Exception as error:  # otherwise only the editor's log would have it
            plt.close("all")
            picture.update({"text/plain": describe(error)}, raw=True)

    picture, first = DisplayHandle(), frame()
    display(ipywidgets.VBox(list(controls.values())))
    picture.display(first, raw=True)
    for control in controls.values():
        control.observe(redraw, "value")
