"""Elliptical contours, be they contour lines, filled bands, patches or plotted curves."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from jointlab.figures.drawing import Drawing, Floats, Panel
from jointlab.figures.expect.clouds import is_tiny
from jointlab.figures.expect.verdicts import Found, absent

FEWEST_POINTS = 8  # five always lie on some conic
MOST_POINTS = 200  # of one curve; more add nothing to the fit
WOBBLE = 0.06  # of the radius: room for a coarse grid, but not for a rectangle
SECTORS = 12  # around the centre
LEAST_SEEN = 0.25  # the share of the sectors that a curve must pass through


@dataclass(frozen=True, eq=False)
class Ellipse(Found):
    centre: Floats
    shape: Floats  # 2 × 2: its eigenvalues are the squares of the half axes


@lru_cache(maxsize=4)  # the steps of a question look at one drawing in turn
def ellipses(drawing: Drawing) -> list[Ellipse]:
    """Every ellipse that can be seen. There must be one."""
    fits = (_fit(panel, curve) for panel in drawing.plots for curve in _curves(panel))
    if found := [ellipse for ellipse in fits if ellipse]:
        return found
    if any(panel.contours for panel in drawing.plots):
        advice = "Centre a fine grid on them, and check that each height belongs to its grid point."
        raise absent(drawing, "not-ellipses", "None of the contours in view is an ellipse.", advice)
    advice = "Evaluate the heights on a grid, and pass them to `contour` or `contourf`."
    raise absent(drawing, "no-contours", "The plot shows no contours.", advice)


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
    if len(curve) < FEWEST_POINTS or is_tiny(panel, curve):
        return None
    curve = curve[:: len(curve) // MOST_POINTS + 1]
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
    return Ellipse(panel, middle + scale * centre, shape * np.outer(scale, scale))
