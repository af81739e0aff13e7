"""Pictures for the notebooks' given cells, one module per homework. Nothing graded is here."""

from typing import Any

from cycler import cycler

from jointlab.show.slider import sliders as sliders

# Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#000000", "#F0E442")
BLUE, ORANGE, GREEN, RED, _, SKY = COLOURS[:6]
GREY = "#777777"

STYLE: dict[Any, Any] = {"axes.prop_cycle": cycler(color=COLOURS)}
