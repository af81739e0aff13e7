"""A joint density, as contours or coloured cells or points, with a box marked on it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from jointlab.figures.drawing import Axis, Bools, Contour, Drawing, Floats, Image, Panel
from jointlab.figures.rules import common, density
from jointlab.figures.rules.density import ALIKE, LEAST_POINTS, Estimate, misfit
from jointlab.verdict import WrongAnswer

Range = tuple[float, float]

REACH = 3  # in bandwidths: how far beyond the data the density is compared
NEAR_ENOUGH = 3  # a bandwidth within this factor still shows where the data lie
SIDE_SLACK = 0.08  # of the box's width and height
EASED = 0.04  # the misfit allowed on an eased scale, which a wider kernel nearly matches
_SAYS_LOG = re.compile(r"(?<![a-z])(log(arithm\w*)?|ln)(?![a-z])", re.I)

_UPSIDE_DOWN = (
    "upside-down",
    "The density is upside down.",
    '`imshow` puts row 0 at the top. Pass `origin="lower"`.',
)
_SWAPPED = (
    "axes-swapped",
    "The density is mirrored in the diagonal.",
    "Column 0 goes across and column 1 up. Reshape the values to the shape of the grid that "
    "`np.meshgrid` gave, whose rows run along x.",
)
_NO_EXTENT = (
    "axes-count-cells",
    "The axes count the cells of the grid, and are not in the data's units.",
    'Use `pcolormesh(X, Y, Z)`, or give `imshow` an `extent` and `origin="lower"`.',
)
_UNSAID_LOG = (
    *density.LOG_DENSITY[:2],
    density.LOG_DENSITY[2] + ' If you mean it, say "log" in the title or on the colour bar.',
)
_NOT_SMOOTHED = (
    "not-smoothed",
    "The plot counts the data in bins, so `bandwidth` plays no part.",
    "Evaluate the estimate on a grid, and draw those values.",
)
_CUT_OFF = (
    "density-cut-off",
    "The density can be seen over only part of the data.",
    "Let the grid cover all of `data`. `x_range` and `y_range` say only where the box goes.",
)


@dataclass(frozen=True, eq=False)
class Field:
    """Values that a panel shows at (n, 2) places."""

    panel: Panel
    xy: Floats
    values: Floats


@dataclass(frozen=True)
class Finding:
    """Where the density is drawn. A `slight` fault leaves it a fair picture of the data."""

    panel: Panel
    fault: tuple[str, str, str] | None = None
    slight: bool = True


@dataclass(frozen=True)
class JointDensityPlot:
    """The rules for `plot_joint_density(data, bandwidth, x_range, y_range)`."""

    estimate: Estimate

    def follows_data(self, drawing: Drawing, data: Floats, bandwidth: float, *_: Range) -> None:
        found = self._find(drawing, data, bandwidth)
        if found.fault and not found.slight:
            raise WrongAnswer(*found.fault)

    def shows_estimate(self, drawing: Drawing, data: Floats, bandwidth: float, *_: Range) -> None:
        if fault := self._find(drawing, data, bandwidth).fault:
            raise WrongAnswer(*fault)

    def marks_box(
        self, drawing: Drawing, data: Floats, bandwidth: float, x_range: Range, y_range: Range
    ) -> None:
        self._find(drawing, data, bandwidth)
        panels = [panel for panel in drawing.plots if any(_fields(panel))]
        if any(_outlines(panel, x_range, y_range) for panel in panels):
            return
        too_wide, too_tall = ((low, low + high) for low, high in (x_range, y_range))
        if any(_outlines(panel, too_wide, too_tall, in_view=False) for panel in panels):
            raise WrongAnswer(
                "corner-for-size",
                "The box starts at the right corner, but it is too large.",
                "`Rectangle` takes a corner, a width and a height: subtract low from high.",
            )
        raise WrongAnswer(
            "box-not-marked",
            "The four sides of the box cannot all be seen on the density.",
            "`x_range` runs across and `y_range` up. Add a `Rectangle` with `ax.add_patch`, or "
            "draw four lines, before `plt.show()`.",
        )

    def _find(self, drawing: Drawing, data: Floats, bandwidth: float) -> Finding:
        """The best picture of the density. Raises if there is none."""
        fields = [field for panel in common.plots_in(drawing) for field in _fields(panel)]

        def fits(field: Field, factor: float = 1, test: Callable[..., bool] = _alike) -> bool:
            margin = REACH * bandwidth
            near = _between(field.xy, data.min(axis=0) - margin, data.max(axis=0) + margin)
            kept = np.flatnonzero(near)[density.some_of(near.sum())]
            return len(kept) >= LEAST_POINTS and test(
                field.values[kept], self.estimate(field.xy[kept], data, bandwidth * factor)
            )

        tests = [_alike, _eased] + [density.is_logarithm] * _says_logarithm(drawing)
        if right := [field for field in fields if any(fits(field, test=each) for each in tests)]:
            whole = [field for field in right if _covers(field, data, bandwidth)]
            return Finding(whole[0].panel) if whole else Finding(right[0].panel, _CUT_OFF, False)
        fields = fields[: density.MOST_SUSPECTS]
        for field in fields:
            if fits(field, test=density.is_logarithm):
                return Finding(field.panel, _UNSAID_LOG)
            if _counts(field, data):
                return Finding(field.panel, _NOT_SMOOTHED)
            for xy, fault in _mended(field):
                if fits(Field(field.panel, xy, field.values)):
                    return Finding(field.panel, fault, slight=False)
        for factor, field in product(density.other_widths(16), fields):
            if fits(field, factor):
                slight = max(factor, 1 / factor) < NEAR_ENOUGH
                return Finding(field.panel, density.WRONG_BANDWIDTH, slight)
        if any(image.extent[0] in (-0.5, 0) and _steps_by_one(image) for image in _images(drawing)):
            raise WrongAnswer(*_NO_EXTENT)
        if fields:
            raise common.other_data("data")
        raise WrongAnswer(
            "no-density",
            "The plot shows no density.",
            "Evaluate the estimate on a grid, and draw it with `contourf` or `pcolormesh`.",
        )


def _alike(shown: Floats, expected: Floats) -> bool:
    return misfit(shown, expected) < ALIKE


def _eased(shown: Floats, expected: Floats) -> bool:
    """Whether it is the density on a scale that lets the low ground show beside the peaks."""
    return any(misfit(shown, scale(expected)) < EASED for scale in (np.sqrt, np.log1p))


def _says_logarithm(drawing: Drawing) -> bool:
    """A logarithm is a choice of scale if a title or a colour bar says so, and else a slip."""
    words = (w for p in drawing.panels for w in (p.title, p.x.label, p.y.label, *p.captions))
    return any(map(_SAYS_LOG.search, words))


def _between(xy: Floats, low: Floats, high: Floats) -> Bools:
    return np.asarray(((xy >= low) & (xy <= high)).all(axis=1))


def _images(drawing: Drawing) -> Iterator[Image]:
    return (image for panel in drawing.plots for image in panel.images)


def _steps_by_one(image: Image) -> bool:
    return np.allclose(np.diff(image.x), 1)


def _covers(field: Field, data: Floats, bandwidth: float) -> bool:
    inside = _between(data, field.xy.min(axis=0) - bandwidth, field.xy.max(axis=0) + bandwidth)
    return bool(inside.mean() > 0.75)


def _counts(field: Field, data: Floats) -> bool:
    """Whether the cells that are not zero are just those that hold the data."""
    filled = field.xy[field.values > 0]
    if not 0 < len(filled) <= len(data):
        return False
    cell = max(np.linalg.norm(field.xy - row, axis=1).min() for row in data)
    beside = np.linalg.norm(filled[:, None] - data, axis=2) < 2 * cell
    return bool(cell < data.std() and beside.any(axis=0).all() and beside.any(axis=1).all())


def _mended(field: Field) -> Iterator[tuple[Floats, tuple[str, str, str]]]:
    """Where the values belong if the grid was drawn the wrong way round."""
    xy = field.xy
    yield xy[:, ::-1], _SWAPPED
    # Cells fill their grid. Contours need not, but they set the axis limits to it.
    for low, high in (xy.min(axis=0), xy.max(axis=0)), _view(field.panel):
        yield low + ((xy - low) / (high - low))[:, ::-1] * (high - low), _SWAPPED
        yield xy * [1, -1] + [0, low[1] + high[1]], _UPSIDE_DOWN


def _view(panel: Panel) -> Floats:
    """The lower left and upper right corners of the axis limits."""
    return np.sort(_as_labelled(panel, np.array([panel.x.limits, panel.y.limits]).T), axis=0)


def _fields(panel: Panel) -> Iterator[Field]:
    """Every reading of the panel's colours and contours as values at places, in view."""
    readings = [(series.xy[series.seen], series.values[series.seen]) for series in panel.series]
    readings += [reading for image in panel.images for reading in _cells(image)]
    readings += _levels(panel.contours)
    for xy, values in readings:
        kept = np.isfinite(values) & panel.x.covers(xy[:, 0]) & panel.y.covers(xy[:, 1])
        if kept.sum() >= LEAST_POINTS and np.ptp(values[kept]) and np.ptp(xy[kept], axis=0).all():
            yield Field(panel, _as_labelled(panel, xy[kept]), values[kept])


def _cells(image: Image) -> Iterator[tuple[Floats, Floats]]:
    """A value may have been taken at its cell's centre, on a grid from edge to edge, or at the
    cell's low corner. All three look the same on a fine grid."""
    if len(np.unique(image.values.clip(*image.color_limits))) < 2:
        return
    left, bottom, right, top = image.extent
    rows, columns = image.values.shape
    for x, y in (
        (image.x, image.y),
        (np.linspace(left, right, columns), np.linspace(top, bottom, rows)),
        (image.x - abs(right - left) / columns / 2, image.y - abs(top - bottom) / rows / 2),
    ):
        yield np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2), image.values.ravel()


def _levels(contours: tuple[Contour, ...]) -> Iterator[tuple[Floats, Floats]]:
    """Points on the contour lines, and on the borders between filled bands, with their levels."""
    lines = [(np.vstack(line.paths), line.level) for line in contours if not line.filled]
    borders = []
    for below, above in pairwise(band for band in contours if band.filled):
        lower, upper = ((np.vstack(band.paths) @ [1, 1j]).round(9) for band in (below, above))
        shared = np.intersect1d(lower, upper)
        borders.append((np.column_stack([shared.real, shared.imag]), above.level))
    for found in filter(None, (lines, borders)):
        places, levels = zip(*found, strict=True)
        yield np.vstack(places), np.repeat(levels, [len(xy) for xy in places])


def _as_labelled(panel: Panel, xy: Floats) -> Floats:
    """Places as a reader takes them from the tick labels, which a heat map may set apart."""
    return np.column_stack([_read_off(panel.x, xy[:, 0]), _read_off(panel.y, xy[:, 1])])


def _read_off(axis: Axis, places: Floats) -> Floats:
    numbers_cells = axis.scale == "linear" and axis.high - axis.low >= LEAST_POINTS
    if numbers_cells and axis.low in (-0.5, 0) and len(axis.ticks) > 1:
        with suppress(ValueError):  # the labels are not numbers
            labels = np.array([label.replace("−", "-") for label in axis.tick_labels], dtype=float)
            if np.isfinite(labels).all():
                return np.asarray(np.polyval(np.polyfit(axis.ticks, labels, 1), places))
    return places


def _outlines(panel: Panel, x_range: Range, y_range: Range, in_view: bool = True) -> bool:
    """Whether straight edges run all along the four sides of the box."""
    box = np.array([x_range, y_range])
    slack = SIDE_SLACK * np.ptp(box, axis=1)
    view = _view(panel)
    if in_view and not np.all((view[0] < box[:, 0]) & (box[:, 1] < view[1])):
        return False
    low, high = (_as_labelled(panel, ends) for ends in _edges(panel))
    low, high = np.minimum(low, high), np.maximum(low, high)
    for along, across in (0, 1), (1, 0):
        straight = high[:, across] - low[:, across] <= 0.1 * (high[:, along] - low[:, along])
        probes = np.linspace(box[along, 0], box[along, 1], 9)[:, None]
        for side in box[across]:
            on_side = straight & (abs(low[:, across] - side) <= slack[across])
            starts, stops = low[on_side, along] - slack[along], high[on_side, along] + slack[along]
            if not ((starts <= probes) & (probes <= stops)).any(axis=1).all():
                return False
    return True


def _edges(panel: Panel) -> tuple[Floats, Floats]:
    """The two ends of every straight piece of a line, an outline or a contour."""
    paths = [series.xy for series in panel.series if series.joined]
    paths += [np.vstack([region.outline, region.outline[:1]]) for region in panel.regions]
    paths += [path for contour in panel.contours for path in contour.paths]
    for line in panel.lines:
        ends = np.column_stack([line.span, [line.position] * 2])
        paths.append(ends[:, ::-1] if line.vertical else ends)
    for image in panel.images:  # one may be laid over the box, and be blank elsewhere
        rows, columns = np.nonzero(np.isfinite(image.values))
        if len(rows):
            x, y = image.x[[columns.min(), columns.max()]], image.y[[rows.min(), rows.max()]]
            paths.append(np.column_stack([x[[0, 1, 1, 0, 0]], y[[0, 0, 1, 1, 0]]]))
    none = np.empty((0, 2))
    return np.vstack([none, *(p[:-1] for p in paths)]), np.vstack([none, *(p[1:] for p in paths)])
