"""A density estimate: as a curve over a histogram, and as a map with a box on it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from jointlab.figures import expect
from jointlab.figures.drawing import Drawing, Floats
from jointlab.figures.expect import Slip, keys
from jointlab.figures.expect.curves import Function, logarithm
from jointlab.figures.expect.regions import Range
from jointlab.figures.expect.verdicts import Flawed
from jointlab.verdict import WrongAnswer

LOG_DENSITY = Slip(
    lambda density: lambda x: logarithm(density(x)),
    "log-density",
    "The plot shows the logarithm of the density.",
    "scikit-learn's `score_samples` returns natural logarithms: apply `np.exp`.",
)
CORNER_FOR_SIZE = Slip(
    lambda sides: sides.cumsum(axis=1),
    "corner-for-size",
    "The box starts at the right corner, but it is too large.",
    "`Rectangle` takes a corner, a width and a height: subtract low from high.",
)


@dataclass(frozen=True)
class Rules:
    estimate: Callable[[Floats, Floats, float], Floats]  # of points, the data and a bandwidth

    def shows_histogram(self, drawing: Drawing, data: Floats, *_: float) -> list[Any]:
        return expect.distribution(drawing, data, "`data`", forms=["histogram"], density=True)

    def shows_curve(self, drawing: Drawing, data: Floats, bandwidth: float, *_: float) -> list[Any]:
        right = self._density(data, bandwidth)
        slips = LOG_DENSITY, self._widths(data, bandwidth, 35, 240)
        curves = expect.curve(drawing, right, data, "the estimate", turns=True, slips=slips)
        bars = curves  # a missing histogram is charged to its own step
        with suppress(WrongAnswer):
            bars = expect.roughly(self.shows_histogram, drawing, data)
        bars = [each for each in bars if each.sideways == curves[0].sideways]
        if not any(curve.panel.overlies(each.panel) for curve in curves for each in bars):
            advice = "Draw both on the same axes, the same way up, and call `plt.show()` once."
            raise Flawed(curves, "separate-panels", "The curve is not over the histogram.", advice)
        return curves

    def shades(self, drawing: Drawing, data: Floats, bandwidth: float, a: float, b: float) -> None:
        curves, name = expect.roughly(self.shows_curve, drawing, data, bandwidth), "From `a` to `b`"
        expect.shading(drawing, curves, self._density(data, bandwidth), (a, b), name)

    def shows_map(self, drawing: Drawing, data: Floats, h: float, *_: Range, most: int = 35) -> Any:
        product = Slip(
            lambda density: _product_of_marginals(density, data),
            "product-of-marginals",
            "The map is the product of the two marginal densities, as if they were independent.",
            "Multiply the two kernels of each observation first, and then average.",
        )
        slips = [product, self._widths(data, h, most, 64)]
        return expect.field(drawing, self._density(data, h), data, "the estimate", slips=slips)

    def follows_data(self, drawing: Drawing, data: Floats, bandwidth: float, *_: Range) -> None:
        """Counts, or a bandwidth within a factor of 3, still show where the data lie."""
        try:
            self.shows_map(drawing, data, bandwidth, most=3)
        except WrongAnswer as verdict:
            if verdict.cause not in ("not-smoothed", "wrong-bandwidth"):
                self.shows_map(drawing, data, bandwidth)

    def marks_box(self, drawing: Drawing, data: Floats, bandwidth: float, *sides: Range) -> None:
        maps = expect.roughly(self.shows_map, drawing, data, bandwidth)
        expect.box(expect.over(drawing, maps), np.array(sides), "the box", slips=[CORNER_FOR_SIZE])

    def true_bar(self, drawing: Drawing, data: Floats, bandwidth: float, *_: Range) -> None:
        """A colour bar is optional, but it must not call a logarithm the density."""
        maps = expect.roughly(self.shows_map, drawing, data, bandwidth)
        limits = [image.color_limits for each in maps for image in each.panel.images]
        for bar in keys.bars_beside(drawing, maps):
            words = " ".join([bar.x.label, bar.y.label, *(each.panel.title for each in maps)])
            is_negative = bar.swatches[:, 0].min() < -1
            if is_negative and bar.x.label + bar.y.label and keys.says(words, "dens", r"log|\bln"):
                raise WrongAnswer(LOG_DENSITY.cause, LOG_DENSITY.problem, LOG_DENSITY.advice)
            is_unset = (bar.swatches[0, 0], bar.swatches[-1, 0]) == (0, 1)  # made for no values
            if is_unset and all(each.values.max() > 2 for each in maps) and (0, 1) not in limits:
                raise keys.untrue_bar()

    def _density(self, data: Floats, bandwidth: float) -> Function:
        return lambda points: self.estimate(points, data, bandwidth)

    def _widths(self, data: Floats, bandwidth: float, most: int, count: int) -> Slip:
        powers = np.linspace(-1, 1, count)
        return Slip(
            lambda _: [self._density(data, bandwidth * most**p) for p in sorted(powers, key=abs)],
            "wrong-bandwidth",
            "The plot shows an estimate from `data`, but not smoothed by `bandwidth`.",
            "`bandwidth` is the Gaussian kernel's standard deviation. seaborn and SciPy choose "
            "their own unless told, and multiply `bw_method` by the data's standard deviation.",
        )


def _product_of_marginals(density: Function, data: Floats) -> Function:
    reach = np.ptp(data, axis=0) / 2
    x, y = np.linspace(data.min(axis=0) - reach, data.max(axis=0) + reach, 48).T
    grid = density(np.dstack(np.meshgrid(x, y)).reshape(-1, 2)).reshape(48, 48)
    return lambda xy: np.interp(xy[:, 0], x, grid.sum(0)) * np.interp(xy[:, 1], y, grid.sum(1))
