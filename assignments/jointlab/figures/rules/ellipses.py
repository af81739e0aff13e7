"""Finds the ellipses in a plot, be they contours, filled bands, patches or plotted curves."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from jointlab.figures.drawing import Floats, Panel
from jointlab.figures.rules.clouds import HUDDLED

FEWEST_POINTS = 8  # five always lie on some conic
MOST_POINTS = 200  # of one curve; more add nothing to the fit
WOBBLE = 0.06  # of the radius: room for a coarse grid, but not for a rectangle
SECTORS = 12  # around the centre
LEAST_SEEN = 0.25  # the share of the sectors that a curve must pass through


@dataclass(frozen=True, eq=False)
class Ellipse:
    centre: Floats
    shape: Floats  # 2 × 2: its eigenvalues are the squares of the half axes

    @property
    def area(self) -> float:
        return float(np.pi * np.sqrt(np.linalg.det(self.shape)))


def ellipses_in(panel: Panel) -> list[Ellipse]:
    with np.errstate(all="ignore"):
        fits = [_fit(_visible(curve, panel)) for curve in _curves(panel)]
    return [ellipse for ellipse in fits if ellipse]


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


def _visible(curve: Floats, panel: Panel) -> Floats:
    curve = curve[panel.x.covers(curve[:, 0]) & panel.y.covers(curve[:, 1])]
    places = panel.x.fraction(curve[:, 0]), panel.y.fraction(curve[:, 1])
    if not len(curve) or min(map(np.ptp, places)) < HUDDLED:
        return curve[:0]
    return curve[:: len(curve) // MOST_POINTS + 1]


def _fit(curve: Floats) -> Ellipse | None:
    """The conic nearest to the points, if it is an ellipse and they follow much of it."""
    if len(curve) < FEWEST_POINTS:
        return None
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
    sectors = np.unique(np.arctan2(up, across) // (2 * np.pi / SECTORS))
    share = len(sectors) / SECTORS
    # The less of it is seen, the more easily another curve passes for an ellipse.
    if share < LEAST_SEEN or radii.std() > WOBBLE * share**3 * radii.mean():
        return None
    shape = directions / stiffness @ directions.T * radii.mean() ** 2
    return Ellipse(middle + scale * centre, shape * np.outer(scale, scale))
