"""A sequence of values, drawn as bars, a line, markers, stems or an area, in any calls."""

from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from jointlab.figures.drawing import THREE_D, Bools, Drawing, Floats
from jointlab.figures.expect import verdicts
from jointlab.figures.expect.profiles import Profile, profiles_in
from jointlab.figures.expect.verdicts import Flawed, Slip, Slips

TOLERANCE = 0.005  # of the largest value
EXACT = 1e-6  # the tolerance where marks are so many that some would fit by chance
CROWDED = 5  # marks for each value sought
FLAT = 0.02  # a sequence that spans less of its axis than this cannot be read

REVERSED = Slip(np.flip, "wrong-order", "The values are in reverse order.", "Do not sort them.")
CUMULATIVE = Slip(
    lambda values: [np.cumsum(values), 1 - np.cumsum(values)],
    "only-cumulative",
    "The plot shows the running total of the values, but not the values themselves.",
    "Draw them as they are given. You may keep the cumulative curve beside them.",
)


def sequence(
    drawing: Drawing, values: Floats, name: str, *, at: Floats | None = None, slips: Slips = ()
) -> list[Profile]:
    """The values, or their logarithms: across at the places `at`, or else numbered from 0 or 1.

    Values between 0 and 1 may also be drawn as percentages, and be cut to a whole percent.
    """
    drawn = [each for each in profiles_in(drawing) if each.kind != "cells"]
    drawn += [replace(each, tops=each.heights) for each in drawn if each.kind == "bars"]  # stacked
    forms, even = [values], np.arange(len(values))
    if 0 <= values.min() <= values.max() <= 1:
        cut = values, values.round(2), np.floor(values * 100) / 100
        forms = [form * unit for form in cut for unit in (1, 100)]
    logs = [log(f) for f in forms[:2] for log in (np.log, np.log2, np.log10) if f.min() > 0]
    numberings = [even, even + 1] if at is None else [at]
    tried = product(drawn, forms + logs, numberings)
    if placed := [(p, f, marks) for p, f, n in tried if (marks := _marks(p, f, n)).any(1).all()]:
        found = [each for each, _, _ in placed]
        if at is not None and all(each.sideways for each in found):
            raise verdicts.swapped(found, name)
        if not (visible := [p for p, form, marks in placed if _is_legible(p, form, marks)]):
            raise verdicts.hidden(found, "values", name)
        return visible

    def scaled(wanted: Floats) -> list[Profile]:
        ends = [(p, p.tops[-len(wanted) :]) for p in drawn if len(p.tops) - len(wanted) in (0, 1)]
        return [p for p, tops in ends if _equal(tops / tops.sum() * wanted.sum(), wanted)]

    with np.errstate(all="ignore"):
        whole = verdicts.search(scaled, values, [*slips, CUMULATIVE, REVERSED])
    if found := [each for each in drawn if any(_equal(each.tops, form) for form in forms + logs)]:
        advice = "Number them 1, 2, 3 and so on." if at is None else "Pass the places as given."
        raise Flawed(found, "wrong-places", f"The values of {name} stand at wrong places.", advice)
    if whole:
        problem = f"The plot has the shape of {name}, but its heights are other numbers."
        raise Flawed(whole, "rescaled-values", problem, "Draw them without dividing or scaling.")
    parts = [form[start::step] for form in forms[:2] for start in (0, 1) for step in (1, 2)]
    long = [each for each in drawn if len(each.tops) >= 3]
    if found := [p for p in long if any(_equal(p.tops, part[: len(p.tops)]) for part in parts)]:
        raise verdicts.missing(found, "values", name)
    if found := [p for p in long if p.kind == "bars" and _equal(p.places, np.sort(values))]:
        raise verdicts.swapped(found, name)
    steps = (np.diff(each.tops) * (values[-1] - values[0]) for each in long if not each.sideways)
    lookalike = any(len(step) > 3 and (step > 0).all() for step in steps)
    hint = verdicts.not_shown(name, "Draw a bar, a marker or a line's point for each.", lookalike)
    raise verdicts.absent(drawing, *hint, could_be=THREE_D)


def _equal(shown: Floats, wanted: Floats) -> bool:
    return len(shown) == len(wanted) and all(abs(shown - wanted) <= TOLERANCE * abs(wanted).max())


def _marks(profile: Profile, values: Floats, places: Any) -> Bools:
    """Which marks show each value: a bar may stand half a step from its place, as labelled."""
    tolerance = TOLERANCE if len(profile.tops) <= CROWDED * len(values) else EXACT
    level: Bools = abs(profile.tops - values[:, None]) <= tolerance * abs(values).max()
    if not level.any(axis=1).all():
        return level
    readings = (profile.axes[0].as_labelled(at) for at in (profile.places, profile.places.round()))
    level &= np.any([abs(at - np.c_[places]) <= 0.55 for at in readings], axis=0)
    return level


def _is_legible(profile: Profile, values: Floats, marks: Bools) -> bool:
    span = np.ptp(profile.axes[1].fraction(values))
    is_flat = span < FLAT * np.ptp(values) / abs(values).max()
    return bool((marks & profile.seen).any(axis=1).all() and not is_flat)
