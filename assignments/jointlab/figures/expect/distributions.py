"""How some values are distributed, in any bins, with any smoothing and in any unit of height."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

import numpy as np

from jointlab.figures.drawing import THREE_D, Drawing, Floats, Ints
from jointlab.figures.expect import verdicts
from jointlab.figures.expect.profiles import Profile, profiles_in
from jointlab.figures.expect.verdicts import Flawed, Slips

LEAST_BINS = 3  # fewer do not make a shape
MOST_PROFILES = 150  # a plot with more shows none of them legibly
BANDWIDTHS = np.geomspace(0.02, 0.8, 48)  # in standard deviations
SMOOTH_PLACES = 12  # with fewer, a density estimate could fit by chance
MISFIT = 0.08  # of a curve, relative to its size: room for other kernels and for rounding


def distribution(
    drawing: Drawing,
    values: Floats,
    name: str,
    *,
    forms: Collection[str] = ("histogram", "curve"),
    density: bool = False,
    leeway: float = 0.08,
    units: Collection[float] = (1,),
    slips: Slips = (),
) -> list[Profile]:
    """A "histogram", a density "curve" or a "cumulative" one, upright or sideways.

    With `density`, its area must be 1. Bars may misplace the share `leeway` of the values, as by
    leaving out the tails. The values may be multiplied by any of `units`.
    """
    if not set(forms) <= {"histogram", "curve", "cumulative"}:
        raise ValueError(f"`forms` cannot be {forms}. Choose from histogram, curve, cumulative.")
    drawn = [each for each in profiles_in(drawing) if len(each.places) >= LEAST_BINS]
    drawn = [each for each in drawn if np.ptp(each.heights) > 1e-9 * abs(each.heights).max()]
    del drawn[MOST_PROFILES:]

    def histograms(values: Floats, cumulative: bool = "cumulative" in forms) -> list[Profile]:
        ordered = np.sort(values, axis=None)
        return [p for p in drawn if any(_counts(p, ordered * unit, cumulative) for unit in units)]

    def smoothed(profiles: Iterable[Profile]) -> list[Profile]:
        return [each for each in profiles if "curve" in forms and _is_smoothed(each, values)]

    # A slip's counts can be near enough to pass for a curve, but they have few places.
    found = histograms(values) or smoothed(p for p in drawn if len(p.places) > 3 * SMOOTH_PLACES)
    found = found or verdicts.search(histograms, values, slips)
    found = found or [p for p in drawn if p.kind == "bars" and _nearly_counts(p, values, leeway)]
    found = found or smoothed(drawn)
    if found and not any(map(_is_in_view, found)):
        raise verdicts.hidden(found, "values", name)
    if found and density and not any(map(_has_unit_area, found)):
        problem = "The bars' areas do not add up to 1, so they are not on the scale of a density."
        advice = 'Use `density=True` or `stat="density"`, and make each bar as wide as its bin.'
        raise Flawed(found, "histogram-of-counts", problem, advice)
    if found:
        return found
    if found := histograms(values, cumulative=True):
        problem = f"The plot shows how often {name} is at most each value: a running total."
        raise Flawed(found, "only-cumulative", problem, "Draw how often each value itself occurs.")
    if any(np.array_equal(each.tops, form) for each in drawn for form in (values, np.sort(values))):
        problem = f"The plot shows the values of {name} one by one."
        advice = "A distribution shows how often each value occurs, as a histogram does."
        raise verdicts.Absent("values-not-counted", problem, advice)
    numbered = [p for p in drawn if p.places[0] in (0, 1) and (np.diff(p.places) == 1).all()]
    if found := [p for p in numbered if list(_binnings(p.heights, p.widths, np.sort(values)))]:
        problem = f"The counts of {name} do not stand over the values that they count."
        raise Flawed(found, "wrong-places", problem, "Draw each at the centre of its bin.")
    alike = (p for p in drawn if p.kind == "bars" or ("curve" in forms and not p.panel.images))
    lookalike = any(len(p.places) > 7 and p.heights.min() >= 0 for p in alike)
    how = "Draw how often each value occurs, for example with `hist`."
    hint = verdicts.not_shown(f"the distribution of {name}", how, lookalike, "no-histogram")
    raise verdicts.absent(drawing, *hint, could_be=THREE_D)


def _binnings(heights: Floats, widths: Floats, ordered: Floats) -> Iterator[Ints]:
    """Each reading of the heights as counts that divide the sorted values into bins."""
    for shares in heights, heights * widths:  # a density counts by area
        if shares.min() > -1e-9 and 0 < shares.sum() < np.inf:
            scaled = shares / shares.sum() * len(ordered)
            if abs(scaled - (counts := scaled.round().astype(int))).max() < 0.02:
                cuts = {0, len(ordered), *(np.flatnonzero(np.diff(ordered)) + 1).tolist()}
                enough = np.count_nonzero(counts) >= np.clip(len(cuts) - 1, 2, LEAST_BINS)
                if enough and set(np.cumsum(counts)) <= cuts:
                    yield counts


@lru_cache(maxsize=MOST_PROFILES)  # each is tried for several values, units and slips
def _in_order(profile: Profile) -> list[tuple[Floats, Floats, Floats]]:
    """Its places, heights and widths, as they stand and as the tick labels name the places."""
    labelled = profile.axes[0].as_labelled(profile.places)
    is_same = np.allclose(labelled, profile.places, rtol=1e-12, atol=0)
    both = [profile.places] if is_same else [profile.places, labelled]
    orders = ((places, np.argsort(places)) for places in both)  # categories may be in any order
    return [(x[order], abs(profile.heights[order]), profile.widths[order]) for x, order in orders]


def _counts(profile: Profile, ordered: Floats, cumulative: bool) -> bool:
    """Whether it counts the values in some bins, each of which stands near what it counts."""
    for places, heights, widths in _in_order(profile):
        for shares in [heights, np.diff(heights, prepend=0)] if cumulative else [heights]:
            for counts in _binnings(shares, widths, ordered):
                filled, gaps = np.flatnonzero(counts), np.diff(places)
                reach = np.maximum(np.append(gaps, 0), np.append(0, gaps))
                sums = np.add.reduceat(ordered, (np.cumsum(counts) - counts)[filled])
                offsets = abs(places[filled] - sums / counts[filled]) / reach[filled]
                if offsets.max() <= 1.01 and offsets.min() < 0.99:  # not all a whole bin off
                    return True
    return False


def _nearly_counts(profile: Profile, values: Floats, leeway: float) -> bool:
    """The share of the values up to and including one bar ends somewhere before the next bar."""
    areas = abs(profile.heights) * profile.widths
    reached = np.cumsum(areas)[:-1] / areas.sum()
    below = np.searchsorted(np.sort(values), profile.places) / len(values)
    fits = (below[:-1] - leeway <= reached) & (reached <= below[1:] + leeway)
    return bool(leeway and fits.all() and np.count_nonzero(areas) > LEAST_BINS)


@np.errstate(all="ignore")
def _is_smoothed(profile: Profile, values: Floats) -> bool:
    """Whether it is in proportion to a kernel density estimate, of any bandwidth."""
    (low, high), spread, places = np.quantile(values, [0.03, 0.97]), values.std(), profile.places
    near = np.flatnonzero((places > values.min() - spread) & (places < values.max() + spread))
    if places[0] > low or places[-1] < high or len(near) < SMOOTH_PLACES:
        return False
    near = near[:: len(near) // 60 + 1]
    centres, tally = np.unique((values / spread * 32).round() / 32, return_counts=True)
    distances = (places[near, None] / spread - centres) / BANDWIDTHS[:, None, None]
    curves, heights = np.exp(-(distances**2).clip(max=100) / 2) @ tally, profile.heights[near]
    fit = (curves @ heights / np.linalg.norm(curves, axis=1)).max() / np.linalg.norm(heights)
    if profile.kind == "line":  # it may be lifted, as in a ridge plot
        fit = np.fmax.reduce([fit, *np.corrcoef(heights, curves)[0, 1:]])
    return bool(fit > np.sqrt(1 - MISFIT**2))


def _is_in_view(profile: Profile) -> bool:
    """Whether nearly all of its bulk is in view. Limits that suit other data may cut tall bars."""
    (across, up), weights = profile.axes, abs(profile.heights)
    reach = 0.51 * np.gradient(profile.places)
    inside = (profile.places > across.low - reach) & (profile.places < across.high + reach)
    typical = np.median(profile.tops[weights > 0.02 * weights.max()])
    is_tall_enough = profile.kind == "cells" or up.high > typical / 3
    return bool(weights[inside].sum() >= 0.85 * weights.sum() and is_tall_enough)


def _has_unit_area(profile: Profile) -> bool:
    steps = np.gradient(profile.places)  # gaps between bars belong to their bins
    widths = profile.widths, np.maximum(profile.widths, steps)
    return any(abs(profile.heights @ each - 1) < 0.02 for each in widths)
