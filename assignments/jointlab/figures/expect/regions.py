"""A marked region: the area under a curve between two places, or a box."""

from collections.abc import Iterator, Sequence

import numpy as np

from jointlab.figures.drawing import ARROWS, Drawing, Floats, Panel
from jointlab.figures.expect import verdicts
from jointlab.figures.expect.curves import LEAST_POINTS, Function
from jointlab.figures.expect.fields import as_labelled, limits_of
from jointlab.figures.expect.profiles import Profile, profiles_in
from jointlab.figures.expect.verdicts import Flawed, Found, Slips

Range = tuple[float, float]

TOP_SLACK = 0.15  # of the curve's peak
SIDE_SLACK = 0.08  # of a box's width and height


def shading(
    drawing: Drawing, curves: Sequence[Profile], function: Function, span: Range, name: str
) -> list[Profile]:
    """The area over `span` is shaded, up to the function, to one of its `curves`, or as a band."""
    drawing, (a, b), found = verdicts.over(drawing, curves), span, []
    for each in profiles_in(drawing):
        raised = each.heights > 0
        if each.sideways == curves[0].sideways and raised.sum() > 1 and _is_shading(each):
            x, tops = each.places[raised], each.tops[raised]
            # A mask on a grid falls short of each end by up to one step.
            step = 1.01 * np.diff(x).max() if len(x) > 2 else 0
            if max(abs(x[0] - a), abs(x[-1] - b)) <= np.clip(step, 0.05 * (b - a), 0.3 * (b - a)):
                found.append(each)
                probes = np.linspace(x[0], x[-1], 25)
                top = np.interp(probes, x, tops)
                lines = [np.interp(probes, c.places, c.tops) for c in curves if c.kind == "line"]
                if each.heights[raised].min() >= function(probes).max() / 2:
                    lines.append(np.full(25, top[0]))  # a level band will do, if it is tall
                for edge in function(probes), *lines:
                    if abs(top - edge).max() <= TOP_SLACK * abs(edge).max():
                        return [each]
    if found:
        problem = "The shading has the right ends, but its top does not follow the curve."
        advice = "Give `fill_between` many x values between the ends, and the heights at each."
        raise Flawed(found, "shading-off-curve", problem, advice)
    advice = "Give `fill_between` the x values between its ends, and the curve's heights there."
    raise verdicts.absent(drawing, "interval-not-shaded", f"{name} is not what is shaded.", advice)


def _is_shading(profile: Profile) -> bool:
    """Whether it stands on the axis, and is a filled area, or many bars or strokes."""
    panel, up = profile.panel.transposed() if profile.sideways else profile.panel, profile.axes[1]
    if profile.kind == "line":
        strokes = [line.position for line in panel.lines if line.vertical]
        return bool(np.isin(profile.places, strokes).sum() >= LEAST_POINTS)
    filled = {region.color for region in panel.regions if region.filled}
    floor = (profile.tops - profile.heights).min() <= max(0, up.low) + 0.05 * (up.high - up.low)
    return bool(floor and (profile.color in filled or profile.kind == "bars"))


def box(drawing: Drawing, sides: Floats, name: str, *, slips: Slips = ()) -> list[Found]:
    """Straight edges run along the box whose ranges across and up are the rows of `sides`."""

    def find(sides: Floats) -> list[Found]:
        return [Found(panel) for panel in drawing.plots if _is_outlined(panel, sides)]

    if not (found := verdicts.search(find, sides, slips)):
        problem = f"The four sides of {name} cannot all be seen."
        advice = "Add a `Rectangle` with `ax.add_patch`, or draw four lines, on top of the rest."
        raise verdicts.absent(drawing, "box-not-marked", problem, advice, could_be=ARROWS)
    limits = (limits_of(each.panel) for each in found)
    if not any(((low < sides[:, 0]) & (sides[:, 1] < high)).all() for low, high in limits):
        raise verdicts.hidden(found, "box", name)
    return found


def _is_outlined(panel: Panel, sides: Floats) -> bool:
    paths = [as_labelled(panel, path) for path in (np.empty((0, 2)), *_paths(panel))]
    ends = [np.vstack([path[:-1] for path in paths]), np.vstack([path[1:] for path in paths])]
    (low, high), slack = np.sort(ends, axis=0), SIDE_SLACK * np.ptp(sides, axis=1)
    for along, across in (0, 1), (1, 0):
        straight = high[:, across] - low[:, across] <= 0.1 * (high[:, along] - low[:, along])
        probes = np.linspace(sides[along, 0], sides[along, 1], 9)[:, None]
        for side in sides[across]:
            on_side = straight & (abs(low[:, across] - side) <= slack[across])
            starts, stops = low[on_side, along] - slack[along], high[on_side, along] + slack[along]
            if not ((starts <= probes) & (probes <= stops)).any(axis=1).all():
                return False
    return True


def _paths(panel: Panel) -> Iterator[Floats]:
    yield from (series.xy for series in panel.series if series.joined)
    yield from (np.vstack([region.outline, region.outline[:1]]) for region in panel.regions)
    yield from (path for contour in panel.contours for path in contour.paths)
    for line in panel.lines:
        ends = np.array([(end, line.position) for end in line.span], float)
        yield ends[:, ::-1] if line.vertical else ends
    for image in panel.images:  # one may be laid over the box, and be blank elsewhere
        rows, columns = np.nonzero(np.isfinite(image.values))
        if len(rows):
            x, y = image.x[[columns.min(), columns.max()]], image.y[[rows.min(), rows.max()]]
            yield np.column_stack([x[[0, 1, 1, 0, 0]], y[[0, 0, 1, 1, 0]]])
