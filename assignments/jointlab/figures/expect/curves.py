"""A curve or a straight line: the graph of a function, as a line, markers or the top of an area."""

from collections.abc import Callable

import numpy as np

from jointlab.figures.drawing import Drawing, Floats
from jointlab.figures.expect import verdicts
from jointlab.figures.expect.profiles import Profile, profiles_in
from jointlab.figures.expect.verdicts import Flawed, Slips

Function = Callable[[Floats], Floats]

TOLERANCE = 0.02  # of the function's range, at the points that were drawn
COARSE = 0.25  # and between them
LEAST_POINTS = 8  # fewer have no shape
MOST_POINTS = 1000  # at which a function is compared
MOST_SUSPECTS = 12  # wrong curves or fields that are searched for a known mistake


def curve(
    drawing: Drawing,
    f: Function,
    over: Floats,
    name: str,
    turns: bool = False,
    slips: Slips = (),
    tolerance: float = TOLERANCE,
) -> list[Profile]:
    """The graph of `f` over the places `over`. If it `turns`, it may also be drawn sideways."""
    drawn = [each for each in profiles_in(drawing) if each.kind in ("line", "area")]
    drawn = [each for each in drawn if len(each.places) > 1 and (turns or not each.sideways)]
    wanted = f(over)
    size = np.ptp(wanted) or abs(wanted).max() or 1

    def follows(each: Profile, function: Function) -> bool:
        kept = some_of(len(each.places))
        return bool(abs(each.tops[kept] - function(each.places[kept])).max() < tolerance * size)

    def share(pieces: list[Profile]) -> float:
        seen = np.zeros(len(over), dtype=bool)
        for each in pieces:
            y, (across, up) = np.interp(over, each.places, each.tops, np.nan, np.nan), each.axes
            seen |= across.covers(over) & up.covers(y) & (abs(y - wanted) < COARSE * size)
        return float(seen.mean())

    right = [each for each in drawn if share([each]) and follows(each, f)]
    right = max(([c for c in right if c.sideways == way] for way in (False, True)), key=share)
    if any(each.strays > TOLERANCE * size for each in right):
        advice = "Evaluate it on a rising grid, such as one from `np.linspace`."
        raise Flawed(right, "tangled-curve", "The curve's points are joined out of order.", advice)
    if share(right) > 0.9:
        return right
    # The top of some shading may be right where the curve itself is not.
    spanning = [c for c in drawn if ((c.places[0] <= over) & (over <= c.places[-1])).mean() > 0.8]
    others = [each for each in spanning if not follows(each, f)][-MOST_SUSPECTS:]

    def shaped_like(function: Function) -> list[Profile]:
        long = (c for c in others if np.ptp(c.places.searchsorted(over)) >= LEAST_POINTS)
        some = ((c, some_of(len(c.places))) for c in long)
        return [c for c, kept in some if misfit(c.tops[kept], function(c.places[kept])) < TOLERANCE]

    verdicts.search(lambda function: [c for c in others if follows(c, function)], f, slips)
    if found := verdicts.search(shaped_like, f, slips):
        problem = f"Something has the shape of {name}, but its heights are other numbers."
        raise Flawed(found, "curve-rescaled", problem, "Check the constants in its formula.")
    if share(right) > 0.25 or len(others) < len(spanning):
        advice = "Plot it against a fine grid that spans all the data, inside the axis limits."
        raise Flawed(right or spanning, "curve-cut-off", f"Only part of {name} shows.", advice)
    advice = "Check how its heights are worked out from the function's arguments."
    raise verdicts.absent(drawing, "no-curve", f"No curve or line in the plot is {name}.", advice)


def misfit(shown: Floats, expected: Floats) -> float:
    """0 if `shown` is `expected` on some rising scale, and 1 if it has nothing of its shape."""
    known = np.isfinite(expected)
    if known.sum() < LEAST_POINTS:
        return 1.0
    with np.errstate(all="ignore"):
        correlation = np.corrcoef(shown[known], expected[known])[0, 1]
    return float(np.sqrt(max(0, 1 - correlation**2))) if correlation > 0 else 1.0


def logarithm(values: Floats) -> Floats:
    """NaN where the values are so small that people clip them, or add a small number."""
    return np.log(np.where(values > 1e-9 * values.max(), values, np.nan))


def some_of(count: int) -> slice:
    """At most MOST_POINTS of so many points, evenly spread."""
    return slice(None, None, count // MOST_POINTS + 1)
