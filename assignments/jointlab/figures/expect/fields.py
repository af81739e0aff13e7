"""Values over the plane, as contours or colours; a joint distribution; and elliptical contours."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

import numpy as np

from jointlab.figures.drawing import Bools, Drawing, Floats, Panel
from jointlab.figures.expect import clouds, curves, verdicts
from jointlab.figures.expect.curves import LEAST_POINTS, Function, logarithm, misfit, some_of
from jointlab.figures.expect.verdicts import Flawed, Found, Slips
from jointlab.verdict import WrongAnswer

# The misfit allowed on each scale. A smoother field nearly matches the last two.
SCALES: dict[Function, float] = {np.positive: 0.15, logarithm: 0.15, np.sqrt: 0.04, np.log1p: 0.04}
OFF_CENTRE = 0.5  # in standard deviations
STRETCH = 1.5
CORRELATION_GAP = 0.25
WOBBLE = 0.06  # of the radius: room for a coarse grid, but not for a rectangle
SECTORS = 12  # around the centre
LEAST_SEEN = 0.25  # the share of the sectors that a curve must pass through


@dataclass(frozen=True, eq=False)
class Field(Found):
    xy: Floats
    values: Floats
    is_outline: bool = False  # the points lie along contours


def field(
    drawing: Drawing, function: Function, over: Floats, name: str, *, slips: Slips = ()
) -> list[Field]:
    """The values of `function` around the (n, 2) points `over`, on any usual colour scale."""
    drawn = [each for panel in drawing.plots for each in _fields(panel)]

    def fits(each: Field, function: Function = function, scales: int = len(SCALES)) -> bool:
        near = np.flatnonzero(_around(each.xy, over, 0.35))
        if len(kept := near[some_of(len(near))]) < LEAST_POINTS:
            return False
        shown, wanted = each.values[kept], function(each.xy[kept])
        with np.errstate(all="ignore"):
            return any(misfit(shown, f(wanted)) < SCALES[f] for f in list(SCALES)[:scales])

    if found := [each for each in drawn if fits(each)]:
        if not any(_around(over, each.xy, 0.12).mean() > 0.75 for each in found):
            advice = "Let the grid and the axis limits cover all of the data."
            raise Flawed(found, "field-cut-off", f"Only part of {name} can be seen.", advice)
        return found
    drawn = drawn[: curves.MOST_SUSPECTS]
    for each in drawn:
        with np.errstate(over="ignore"):  # a density's tail can be almost 0
            counts = each.values / each.values[each.values > 0].min(initial=np.inf)
        if np.allclose(counts, counts.round()) and not each.is_outline and _weighs_like(each, over):
            advice = "Evaluate it on a grid, and draw those values."
            raise Flawed([each], "not-smoothed", f"The plot shows counts, not {name}.", advice)
    _refuse_misplaced(drawing, drawn, fits)
    verdicts.search(lambda f: [each for each in drawn if fits(each, f, 1)], function, slips)
    how = "Evaluate it on a grid, and draw it with `contourf` or `pcolormesh`."
    raise verdicts.absent(drawing, *verdicts.not_shown(name, how, bool(drawn), "no-density"))


def joint(drawing: Drawing, points: Floats, name: str) -> list[Field]:
    """Markers, a 2D histogram or contours with the place and the shape of the (n, 2) points."""
    drawn = [each for panel in drawing.plots for each in _masses(panel)]
    if found := [each for each in drawn if _weighs_like(each, points)]:
        return found
    if found := [each for each in drawn if _weighs_like(each, points[:, ::-1])]:
        raise verdicts.swapped(found, name)
    grids = [each for each in drawn if each.panel.images or each.panel.contours]
    _refuse_misplaced(drawing, grids, lambda each: _weighs_like(each, points))
    for panel in drawing.plots:
        if any(s.joined and np.array_equal(s.xy, points) for s in panel.series):
            raise WrongAnswer(*clouds.JOINED)
    how = "Draw the rows as markers, or as a 2D histogram or contours, in the data's own units."
    raise verdicts.absent(drawing, *verdicts.not_shown(name, how, False))


def _refuse_misplaced(drawing: Drawing, drawn: list[Field], fits: Callable[[Field], bool]) -> None:
    """Raises if the right values are there, but their grid was drawn the wrong way round."""
    for each in drawn:
        xy = each.xy
        # Cells fill their grid. Contours need not, but they set the axis limits to it.
        for low, high in (xy.min(axis=0), xy.max(axis=0)), limits_of(each.panel):
            transposed = low + ((xy - low) / (high - low))[:, ::-1] * (high - low)
            if fits(replace(each, xy=xy[:, ::-1])) or fits(replace(each, xy=transposed)):
                advice = "Column 0 goes across, and each row of a grid of values holds one y."
                raise Flawed([each], "axes-swapped", "The map is mirrored in its diagonal.", advice)
            if fits(replace(each, xy=xy * [1, -1] + [0, low[1] + high[1]])):
                advice = 'Row 0 of the values belongs at the bottom, as `origin="lower"` puts it.'
                raise Flawed([each], "upside-down", "The map is upside down.", advice)
    refuse_indices(drawing)


def refuse_indices(drawing: Drawing) -> None:
    """Given the values alone, Matplotlib numbers the rows and columns from 0."""
    for panel in drawing.plots:
        low, high = limits_of(panel)
        counts = np.isin(low, (0, -0.5)).all() and (high >= 9).all() and not (high % 0.5).any()
        if counts and (panel.contours or panel.images):
            problem = "The axes count the grid's rows and columns, and are not in the data's units."
            advice = "Pass both grids, as in `contour(X, Y, Z)`, or give `imshow` an `extent`."
            raise WrongAnswer("grids-not-passed", problem, advice)


def _around(xy: Floats, others: Floats, margin: float) -> Bools:
    """Which points lie in the box around the others, when it is widened by a share of its size."""
    low, high, reach = others.min(axis=0), others.max(axis=0), margin * np.ptp(others, axis=0)
    return np.asarray(((xy >= low - reach) & (xy <= high + reach)).all(axis=1))


def _weighs_like(mass: Field, points: Floats) -> bool:
    """Whether, taken as weights, it has the points' centre, spreads and correlation."""
    if np.count_nonzero(mass.values) < LEAST_POINTS or mass.values.min() < 0:
        return False
    gap = 1.6 * CORRELATION_GAP if mass.is_outline else CORRELATION_GAP  # smoothing rounds them
    correlation = np.asarray(np.corrcoef(points.T))[0, 1]
    unit = (mass.xy - points.mean(axis=0)) / points.std(axis=0)
    moments = np.cov(unit.T, aweights=mass.values, ddof=0)
    spreads, size = np.sqrt(np.diag(moments)), 2 * STRETCH if mass.is_outline else STRETCH
    return bool(
        np.all(abs(np.average(unit, axis=0, weights=mass.values)) < OFF_CENTRE)
        and 1 / size < spreads.min() <= spreads.max() < min(size, STRETCH * spreads.min())
        and abs(moments[0, 1] / spreads.prod() - correlation) < gap
    )


def _masses(panel: Panel) -> Iterator[Field]:
    markers = [series.xy[series.seen] for series in panel.series if series.marked]
    for xy in [*markers, np.vstack(markers)] if markers else ():
        yield Field(panel, xy, np.ones(len(xy)))
    for xy in (np.vstack(contour.paths) for contour in panel.contours if contour.paths):
        yield Field(panel, xy, panel.covers(xy).astype(float), is_outline=True)
    for each in _fields(panel):
        if not each.is_outline:  # `corner` draws the negative of its counts
            yield from (each, replace(each, values=each.values.max() - each.values))


def _fields(panel: Panel) -> Iterator[Field]:
    """Every reading of the panel's colours and contours as values at places, in view."""
    readings = [(series.xy[series.seen], series.values[series.seen]) for series in panel.series]
    for image in panel.images:
        (left, bottom, right, top), (rows, columns) = image.extent, image.values.shape
        # A value may have been taken at its cell's centre, on a grid from edge to edge, or at the
        # cell's low corner. All three look the same on a fine grid.
        edges = np.linspace(left, right, columns), np.linspace(top, bottom, rows)
        corners = image.x - abs(right - left) / columns / 2, image.y - abs(top - bottom) / rows / 2
        if len(np.unique(image.values.clip(*image.color_limits))) > 1:
            grids = (np.dstack(np.meshgrid(*each)) for each in ((image.x, image.y), edges, corners))
            readings += [(grid.reshape(-1, 2), image.values.ravel()) for grid in grids]
    for number, (xy, values) in enumerate([*readings, *_levels(panel)]):
        kept = np.isfinite(values) & panel.covers(xy)
        if kept.sum() >= LEAST_POINTS and np.ptp(values[kept]) and np.ptp(xy[kept], axis=0).all():
            yield Field(panel, as_labelled(panel, xy[kept]), values[kept], number >= len(readings))


def _levels(panel: Panel) -> Iterator[tuple[Floats, Floats]]:
    """Points on the contour lines, and on the borders between filled bands, with their levels."""
    lines = [(np.vstack(line.paths), line.level) for line in panel.contours if not line.filled]
    borders = []
    for below, above in pairwise(band for band in panel.contours if band.filled):
        lower, upper = ((np.vstack(band.paths) @ [1, 1j]).round(9) for band in (below, above))
        shared = np.intersect1d(lower, upper)
        borders.append((np.column_stack([shared.real, shared.imag]), above.level))
    for found in filter(None, (lines, borders)):
        places, levels = zip(*found, strict=True)
        yield np.vstack(places), np.repeat(levels, [len(xy) for xy in places])


def limits_of(panel: Panel) -> Floats:
    """The lower left and upper right corners of the axis limits."""
    return np.sort(as_labelled(panel, np.array([panel.x.limits, panel.y.limits]).T), axis=0)


def as_labelled(panel: Panel, xy: Floats) -> Floats:
    """A heat map may count its cells along the axes, and give the real places in tick labels."""
    if all(axis.low in (-0.5, 0) and axis.high >= LEAST_POINTS for axis in (panel.x, panel.y)):
        return np.column_stack([panel.x.as_labelled(xy[:, 0]), panel.y.as_labelled(xy[:, 1])])
    return xy


@dataclass(frozen=True, eq=False)
class Ellipse(Found):
    centre: Floats
    shape: Floats  # 2 × 2: its eigenvalues are the squares of the half axes


@lru_cache(maxsize=4)  # the steps of a question look at one drawing in turn
@lru_cache(maxsize=4)  # the steps of a question look at one drawing in turn
def ellipses(drawing: Drawing) -> list[Ellipse]:
    """Every elliptical contour, filled band, patch or plotted curve. There must be one."""
    fits = (_fit(panel, curve) for panel in drawing.plots for curve in _curves(panel))
    if found := [ellipse for ellipse in fits if ellipse]:
        return found
    if any(panel.contours for panel in drawing.plots):
        advice = "Centre a fine grid on them, and check that each height belongs to its grid point."
        raise verdicts.absent(drawing, "not-ellipses", "No contour in view is an ellipse.", advice)
    advice = "Evaluate the heights on a grid, and pass them to `contour` or `contourf`."
    raise verdicts.absent(drawing, "no-contours", "The plot shows no contours.", advice)


def _curves(panel: Panel) -> Iterator[Floats]:
    for contour in panel.contours:
        # The edge of the grid may cut a level into arcs. A filled band has two rims, and may
        # follow that edge.
        whole = np.vstack([np.empty((0, 2)), *contour.paths])
        for curve in [whole, *contour.paths] if contour.filled else [whole]:
            low, high = curve.min(axis=0, initial=np.inf), curve.max(axis=0, initial=-np.inf)
            yield curve[((curve > low) & (curve < high)).all(axis=1)]
    yield from (region.outline for region in panel.regions)
    yield from (series.xy[series.seen] for series in panel.series)


@np.errstate(all="ignore")
def _fit(panel: Panel, curve: Floats) -> Ellipse | None:
    """The conic nearest to the points in view, if it is an ellipse and they follow much of it."""
    curve = curve[panel.covers(curve)]
    if len(curve) < LEAST_POINTS or clouds.is_tiny(panel, curve):
        return None
    curve = curve[some_of(len(curve))]
    middle, scale = curve.mean(axis=0), curve.std(axis=0)
    unit = (curve - middle) / scale
    if not np.isfinite(unit).all():
        return None
    x, y = unit.T
    terms = np.column_stack([x * x, 2 * x * y, y * y, x, y])
    a, b, c, *linear = np.linalg.lstsq(terms, np.ones(len(x)))[0]
    stiffness, directions = np.linalg.eigh([[a, b], [b, c]])
    if stiffness[0] <= 0:
        return None
    centre = -directions @ (np.array(linear) @ directions / stiffness) / 2
    across, up = ((unit - centre) @ directions * np.sqrt(stiffness)).T
    radii = np.hypot(across, up)
    share = len(np.unique(np.arctan2(up, across) // (2 * np.pi / SECTORS))) / SECTORS
    # The less of it is seen, the more easily another curve passes for an ellipse.
    if share < LEAST_SEEN or radii.std() > WOBBLE * share**3 * radii.mean():
        return None
    shape = directions / stiffness @ directions.T * radii.mean() ** 2
    return Ellipse(panel, middle + scale * centre, shape * np.outer(scale, scale))
