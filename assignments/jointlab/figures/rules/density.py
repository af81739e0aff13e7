"""A density estimate in one variable: a histogram, the curve over it, and a shaded interval."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from jointlab.figures.drawing import Drawing, Floats, Panel
from jointlab.figures.rules import common
from jointlab.verdict import WrongAnswer

# Takes points, the data and a bandwidth, and gives the density expected at the points.
Estimate = Callable[[Floats, Floats, float], Floats]

TOLERANCE = 0.02  # of the curve's peak
ALIKE = 0.15  # the misfit below which two densities have the same shape
LEAST_POINTS = 8
LEAST_BINS = 4  # of a histogram that is drawn as a line
MOST_POINTS = 1000  # at which a density is compared
MOST_SUSPECTS = 12  # wrong curves or fields that are searched for a known mistake

LOG_DENSITY = (
    "log-density",
    "The plot shows the logarithm of the density.",
    "scikit-learn's `score_samples` returns natural logarithms: apply `np.exp`.",
)
WRONG_BANDWIDTH = (
    "wrong-bandwidth",
    "The plot shows an estimate from `data`, but not smoothed by `bandwidth`.",
    "`bandwidth` is the kernel's standard deviation. seaborn and SciPy choose their own unless "
    "told, and they multiply `bw_method` by the data's standard deviation.",
)


def misfit(shown: Floats, expected: Floats) -> float:
    """0 if `shown` is `expected` on some rising scale, and 1 if it has nothing of its shape."""
    with np.errstate(all="ignore"):
        shown, expected = shown - shown.mean(), expected - expected.mean()
        correlation = shown @ expected / np.sqrt((shown @ shown) * (expected @ expected))
    return float(np.sqrt(max(0, 1 - correlation**2))) if 0 < correlation < np.inf else 1.0


def is_logarithm(shown: Floats, expected: Floats) -> bool:
    above = expected > 1e-9 * expected.max()  # further out, people clip or add a small number
    return above.sum() >= LEAST_POINTS and misfit(shown[above], np.log(expected[above])) < ALIKE


def other_widths(count: int) -> list[float]:
    """Multiples of the bandwidth, `count` up to 35 and as many down to 1/35, nearest to 1 first."""
    return [35 ** (sign * step / count) for step in range(1, count + 1) for sign in (1, -1)]


def some_of(count: int) -> slice:
    """At most MOST_POINTS of so many points, evenly spread."""
    return slice(None, None, count // MOST_POINTS + 1)


@dataclass(frozen=True, eq=False)
class Curve:
    """A line, a row of markers or the top of a filled area, from left to right."""

    panel: Panel
    x: Floats
    y: Floats
    tangled: bool  # its line doubles back


@dataclass(frozen=True)
class DensityPlot:
    """The rules for `plot_kde(data, bandwidth, a, b)`."""

    estimate: Estimate

    def shows_histogram(self, drawing: Drawing, data: Floats, *_: float) -> None:
        areas = [area for panel in common.plots_in(drawing) for area in _histograms(panel, data)]
        if not areas:
            raise WrongAnswer(
                "no-histogram",
                "The plot shows no histogram of `data`.",
                "Draw one from all of the argument `data`, inside the axis limits.",
            )
        if not np.isclose(areas, 1, atol=TOLERANCE).any():
            raise WrongAnswer(
                "histogram-of-counts",
                "The bars' areas do not add up to 1, so they are not on the scale of a density.",
                'Pass `density=True` to `hist`, or `stat="density"` to seaborn.',
            )

    def shows_curve(self, drawing: Drawing, data: Floats, bandwidth: float, *_: float) -> None:
        panels, fault = self._find(drawing, data, bandwidth)
        if fault:
            raise fault
        with_bars = [panel for panel in drawing.plots if any(_histograms(panel, data))]
        if with_bars and not any(_same_place(a, b) for a in panels for b in with_bars):
            raise WrongAnswer(
                "separate-panels",
                "The curve and the histogram are in different panels.",
                "Draw both on the same axes, and call `plt.show()` once, at the end.",
            )

    def shades_interval(
        self, drawing: Drawing, data: Floats, bandwidth: float, a: float, b: float
    ) -> None:
        panels, _ = self._find(drawing, data, bandwidth)
        over = [panel for panel in drawing.plots if any(_same_place(panel, p) for p in panels)]
        for low, high, step in (span for panel in over for span in _shaded(panel)):
            # A mask on a grid falls short of each end by up to one step.
            if max(abs(low - a), abs(high - b)) <= np.clip(step / (b - a), 0.05, 0.3) * (b - a):
                return
        raise WrongAnswer(
            "interval-not-shaded",
            "The area from `a` to `b` is not the one that is shaded.",
            "Give `ax.fill_between` the x values from `a` to `b`, and the curve's heights there.",
        )

    def _find(
        self, drawing: Drawing, data: Floats, bandwidth: float
    ) -> tuple[list[Panel], WrongAnswer | None]:
        """Where the estimate is drawn, and any fault in how. Raises if it is not there at all."""
        curves = [curve for panel in common.plots_in(drawing) for curve in _curves(panel)]
        expected = [(curve, self.estimate(curve.x, data, bandwidth)) for curve in curves]
        right = [c for c, e in expected if abs(c.y - e).max() < TOLERANCE * e.max()]
        # The top of the shading may be right where the curve itself is not.
        others = [(c, e) for c, e in expected if c not in right and _share_under([c], data) > 0.8]
        if right and (_share_under(right, data) > 0.9 or not others):
            return [curve.panel for curve in right], _fault_in(right, data)
        for curve, heights in others[-MOST_SUSPECTS:]:
            if fault := self._likeness(curve, heights, data, bandwidth):
                return [curve.panel], fault
        if right:
            return [curve.panel for curve in right], _fault_in(right, data)
        raise WrongAnswer(
            "no-curve",
            "No curve in the plot is the density estimate of `data`.",
            "Plot the estimate on a fine grid that covers the data. Use the arguments `data` and "
            "`bandwidth`, not the notebook's variables.",
        )

    def _likeness(
        self, curve: Curve, expected: Floats, data: Floats, bandwidth: float
    ) -> WrongAnswer | None:
        """How a curve differs from the estimate, if it is recognisably made from the data."""
        if misfit(curve.y, expected) < TOLERANCE:
            return WrongAnswer(
                "curve-rescaled",
                "The curve has the right shape, but the area under it is not 1.",
                "Draw the density as it is, and bring the histogram to its scale.",
            )
        if is_logarithm(curve.y, expected):
            return WrongAnswer(*LOG_DENSITY)
        for factor in other_widths(48):
            if misfit(curve.y, self.estimate(curve.x, data, bandwidth * factor)) < ALIKE:
                return WrongAnswer(*WRONG_BANDWIDTH)
        return None


def _fault_in(curves: list[Curve], data: Floats) -> WrongAnswer | None:
    if any(curve.tangled for curve in curves):
        return WrongAnswer(
            "tangled-curve",
            "The curve's points are joined out of order.",
            "Evaluate the estimate on a rising grid, such as one from `np.linspace`.",
        )
    if _share_under(curves, data) <= 0.9:
        return WrongAnswer(
            "curve-cut-off",
            "The curve can be seen over only part of the data.",
            "Let its grid run from below `data.min()` to above `data.max()`, and let Matplotlib "
            "choose the axis limits.",
        )
    return None


def _share_under(curves: list[Curve], data: Floats) -> float:
    """The share of the data over which one of the curves can be seen."""
    under = np.zeros(len(data), dtype=bool)
    for curve in curves:
        heights = np.interp(data, curve.x, curve.y, left=np.nan, right=np.nan)
        under |= curve.panel.x.covers(data) & (heights <= curve.panel.y.high)
    return float(under.mean())


def _curves(panel: Panel, least: int = LEAST_POINTS) -> Iterator[Curve]:
    paths = [(series.xy, series.joined) for series in panel.series]
    for xy, joined in [*paths, *((region.outline, False) for region in panel.regions)]:
        # Of several points at one x, as on a filled area's outline, the furthest from 0 counts.
        outermost = xy[np.argsort(-abs(xy[:, 1]))]
        x, first = np.unique(outermost[:, 0], return_index=True)
        if len(x) >= least:
            steps = np.diff(xy[:, 0])
            tangled = joined and min((steps < 0).sum(), (steps > 0).sum()) > 1
            kept = some_of(len(x))
            yield Curve(panel, x[kept], outermost[first, 1][kept], bool(tangled))


def _same_place(one: Panel, other: Panel) -> bool:
    return one.figure == other.figure and np.allclose(one.box, other.box)


def _histograms(panel: Panel, data: Floats) -> Iterator[float]:
    """The total area of each histogram of the data: bars, or a line through the bins' centres."""
    shapes = [(curve.x, curve.y, np.gradient(curve.x)) for curve in _curves(panel, LEAST_BINS)]
    for bars in panel.bars:
        if not bars.horizontal and len(bars.tips) > 2:
            # The gaps between narrowed bars belong to their bins.
            for widths in (bars.stops - bars.starts, np.gradient(bars.centres)):
                shapes.append((bars.centres, bars.heights, widths))
    for centres, heights, widths in shapes:
        areas = heights * widths
        shown = panel.x.covers(centres) & (heights <= panel.y.high)
        if areas.sum() > 0 and areas[shown].sum() > areas.sum() / 2:
            # Each bin ends somewhere between its own centre and the next.
            reached = np.cumsum(areas)[:-1] / areas.sum()
            below = np.searchsorted(np.sort(data), centres) / len(data)
            if np.all((below[:-1] - 1e-3 <= reached) & (reached <= below[1:] + 1e-3)):
                yield float(areas.sum())


def _shaded(panel: Panel) -> Iterator[tuple[float, float, float]]:
    """Where each area that stands on the x axis starts and stops, and the step of its grid."""
    floor = max(0, panel.y.low) + 0.05 * (panel.y.high - panel.y.low)
    # Shading may also be many bars or strokes of one colour.
    by_color: dict[tuple[str, int], list[float]] = defaultdict(list)
    for region in panel.regions:
        x, y = region.outline.T
        raised = x[y > y.min()]
        if region.filled and len(raised) and y.min() <= floor:
            yield _extent(raised)
    for bars in panel.bars:
        for start, stop, color in zip(bars.starts, bars.stops, bars.colors, strict=True):
            if not (bars.horizontal or bars.outline):
                by_color["bar", color] += [start, stop]
    for line in panel.lines:
        if line.vertical and line.span[0] <= floor:
            by_color["line", line.color].append(line.position)
    for (kind, _), places in by_color.items():
        if kind == "bar" or len(places) >= LEAST_POINTS:
            yield _extent(np.array(places))


def _extent(places: Floats) -> tuple[float, float, float]:
    x = np.unique(places)
    return float(x[0]), float(x[-1]), 1.01 * float(np.diff(x).max()) if len(x) > 2 else 0.0
