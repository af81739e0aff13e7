"""Whether a panel shows how given values are distributed, in one dimension or in two.

Whatever is drawn is read as mass, so bins, smoothing and units of height make no difference.
"""

from collections.abc import Iterator

import numpy as np

from jointlab.figures.drawing import Floats, Panel

CDF_GAP = 0.08  # room for a smoothed histogram, or for tails that are cut off
HEAVIEST = 0.7  # a histogram with more of its mass in one bin shows no shape
FEWEST_BINS = 3
FEWEST_POINTS = 10
OFF_CENTRE = 0.5  # in standard deviations
STRETCH = 1.5
CORRELATION_GAP = 0.25

Masses = tuple[Floats, Floats]  # places, and the weight at each


def shows_marginal(panel: Panel, along: int, values: Floats) -> bool:
    """Whether there is a histogram or density curve of the values along x (0) or y (1)."""
    ordered, axis = np.sort(values), (panel.x, panel.y)[along]
    for places, weights in _profiles(panel, along):
        weights = abs(weights) * axis.covers(places)
        if np.count_nonzero(weights) < FEWEST_BINS or weights.max() > HEAVIEST * weights.sum():
            continue
        # The mass up to and including one place ends somewhere before the next.
        drawn = np.cumsum(weights)[:-1] / weights.sum()
        below = np.searchsorted(ordered, places) / len(ordered)
        if np.all((below[:-1] - CDF_GAP <= drawn) & (drawn <= below[1:] + CDF_GAP)):
            return True
    return False


def shows_joint(panel: Panel, points: Floats) -> bool:
    """Whether a scatter, a 2D histogram or a contour has the (n, 2) points' place and shape."""
    mean, deviations = points.mean(axis=0), points.std(axis=0)
    correlation = np.mean(((points - mean) / deviations).prod(axis=1))
    outlines = (np.vstack(contour.paths) for contour in panel.contours if contour.paths)
    shapes = [(cloud, STRETCH) for cloud in _clouds(panel)]
    shapes += [((xy, np.ones(len(xy))), 2 * STRETCH) for xy in outlines]  # of any level
    for (xy, weights), size in shapes:
        inside = panel.x.covers(xy[:, 0]) & panel.y.covers(xy[:, 1])
        weights = np.where(inside & np.isfinite(weights), weights, 0)
        if np.count_nonzero(weights) < FEWEST_POINTS or weights.min() < 0:
            continue
        unit = (xy - mean) / deviations
        moments = np.cov(unit.T, aweights=weights, ddof=0)
        spreads = np.sqrt(np.diag(moments))
        if (
            np.all(abs(np.average(unit, axis=0, weights=weights)) < OFF_CENTRE)
            and 1 / size < spreads.min() <= spreads.max() < min(size, STRETCH * spreads.min())
            and abs(moments[0, 1] / spreads.prod() - correlation) < CORRELATION_GAP
        ):
            return True
    return False


def _profiles(panel: Panel, along: int) -> Iterator[Masses]:
    """Each way in which the panel can be read as masses at rising places."""
    sets = [bars for bars in panel.bars if bars.horizontal == along]
    rows = [np.array([b.centres, b.heights * b.seen, b.stops - b.starts]) for b in sets]
    if len(rows) > 1:  # one histogram may have been drawn in parts
        rows.append(np.unique(np.hstack(rows), axis=1))
    for centres, heights, widths in rows:
        yield centres, heights
        yield centres, heights * widths
    curves = [series.xy[series.seen] for series in panel.series]
    for curve in curves + [region.outline for region in panel.regions]:
        places, which = np.unique(curve[:, along], return_inverse=True)
        turns = np.count_nonzero(np.diff(np.sign(np.diff(curve[:, along]))))
        if len(places) >= FEWEST_BINS and turns <= 6:  # an area goes there and back
            heights = np.zeros(len(places))
            np.maximum.at(heights, which, abs(curve[:, 1 - along]))
            yield places, heights * np.gradient(places)


def _clouds(panel: Panel) -> Iterator[Masses]:
    marked = [series for series in panel.series if series.marked]
    for series in marked:
        yield series.xy, series.seen.astype(float)
        yield series.xy, series.seen * series.values  # the counts of hexbin
    if len(marked) > 1:
        yield np.vstack([s.xy for s in marked]), np.hstack([s.seen for s in marked]).astype(float)
    for image in panel.images:
        cells = np.stack(np.meshgrid(image.x, image.y), axis=-1).reshape(-1, 2)
        values = image.values.ravel()
        yield cells, values
        yield cells, np.fmax.reduce(values, initial=0) - values  # `corner` draws the negative
