"""A sequence of values, drawn as bars, a line, markers, stems or an area, in any calls."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from jointlab.figures.drawing import THREE_D, Bools, Drawing, Floats
from jointlab.figures.expect import verdicts
from jointlab.figures.expect.profiles import profiles_in
from jointlab.figures.expect.verdicts import Flawed, Found, Slip

TOLERANCE = 0.005  # of the largest value
EXACT = 1e-6  # the tolerance where marks are so many that some would fit by chance
CROWDED = 20  # marks for each value sought
SPARSE = 4  # among more marks than this for each, a part of the sequence could be chance
MOST_ANCHORS = 6  # places tried for one value
FLAT = 0.02  # a sequence that spans less of its axis than this cannot be read

REVERSED = "wrong-order", "The values are drawn in reverse order.", "Draw them without sorting."
CUMULATIVE = Slip(
    lambda values: [np.cumsum(values), 1 - np.cumsum(values)],
    "only-cumulative",
    "The plot shows the running total of the values, but not the values themselves.",
    "Draw them as they are given. You may keep the cumulative curve beside them.",
)


@dataclass(frozen=True, eq=False)
class Marks(Found):
    places: Floats  # in a sequence that was found, NaN for a value that is not drawn
    values: Floats
    seen: Bools


def sequence(
    drawing: Drawing,
    values: Floats,
    name: str,
    *,
    at: Floats | None = None,
    shares: bool = False,
    slips: Iterable[Slip] = (),
) -> list[Marks]:
    """The values, or their logarithms: across at the places `at`, or else numbered from 0 or 1.

    `shares` may also be drawn as percentages, and be cut to a whole percent.
    """
    pools, even = _pools(drawing), np.arange(len(values), dtype=float)
    spacings = [even] if at is None else [np.asarray(at, dtype=float), even]
    forms = [values]
    if shares:
        cut = values, values.round(2), np.floor(values * 100) / 100
        forms = [form * unit for form in cut for unit in (1, 100)]
    logs = [log(f) for f in forms[:2] for log in (np.log, np.log2, np.log10) if f.min() > 0]

    def find(versions: Iterable[Floats], whole: bool = True) -> list[Marks]:
        tried = (_match(*each) for each in product(pools, versions, spacings))
        return [m for m in tried if m and not (whole and np.isnan(m.places).any())]

    def find_scaled(wanted: Floats) -> list[Marks]:
        tops = [pool.values for pool in pools if len(pool.values) <= CROWDED * len(wanted)]
        scales = np.unique(np.concatenate([[], *tops])) / wanted[abs(wanted).argmax()]
        return find(scale * wanted for scale in scales[scales > 0])

    if found := find(forms) or find(logs):
        return _well_placed(found, name, at)
    if found := verdicts.search(
        find_scaled, values, [*slips, CUMULATIVE, Slip(np.flip, *REVERSED)]
    ):
        problem = f"The plot has the shape of {name}, but its heights are other numbers."
        raise Flawed(found, "rescaled-values", problem, "Draw them without dividing or scaling.")
    # Small values are so close together that other marks can meet a few of them by chance.
    found = [match for match in find(forms, whole=False) if np.isfinite(match.places[:2]).any()]
    if found := found or find(form[:3] for form in forms[:2]):
        raise verdicts.missing(found, "values", name)
    trend = np.sign(values[-1] - values[0])
    steps = (trend * np.diff(each.tops) for each in profiles_in(drawing) if not each.sideways)
    lookalike = any(len(step) > 3 and (step > 0).all() for step in steps)
    hint = verdicts.not_shown(
        name, "Draw a bar, a marker or a point of a line for each.", lookalike
    )
    raise verdicts.absent(drawing, *hint, could_be=THREE_D)


def _well_placed(found: list[Marks], name: str, at: Floats | None) -> list[Marks]:
    if at is not None and all(match.sideways for match in found):
        raise verdicts.swapped(found, name)
    if not (placed := [match for match in found if _stands_at(match, at)]):
        if at is None and all(match.places[-1] < match.places[0] for match in found):
            raise Flawed(found, *REVERSED)
        advice = "Number them 1, 2, 3 and so on." if at is None else "Pass the places as given."
        raise Flawed(found, "wrong-places", f"The values of {name} stand at wrong places.", advice)
    if not (visible := [match for match in placed if match.seen.all()]):
        raise verdicts.hidden(placed, "values", name)
    return visible


def _stands_at(match: Marks, at: Floats | None) -> bool:
    """A bar may stand half a step from its place. Categories are named by their tick labels."""
    even = np.arange(len(match.places))
    readings = match.places, match.axes[0].as_labelled(match.places.round())
    wanted = [even, even + 1] if at is None else [at]
    return any((abs(a - b) <= 0.55).all() for a, b in product(readings, wanted))


def _pools(drawing: Drawing) -> list[Marks]:
    """All the marks of each panel, read once upright and once sideways."""
    rows = defaultdict(list)
    for each in profiles_in(drawing):
        for values in (each.tops, each.heights) if each.kind != "cells" else ():
            rows[each.panel, each.sideways].append(np.array([each.places, values, each.seen]))
    tables = {where: np.unique(np.hstack(pool), axis=1) for where, pool in rows.items()}
    return [Marks(p, t[0], t[1], t[2] > 0, sideways=side) for (p, side), t in tables.items()]


def _match(marks: Marks, values: Floats, places: Floats) -> Marks | None:
    """Where at least half of the values are, spaced like `places` from any start, either way."""
    places = places[: len(values)]
    tolerance = TOLERANCE if len(marks.values) <= CROWDED * len(values) else EXACT
    level = abs(marks.values - values[:, None]) <= tolerance * abs(values).max()
    enough = min(len(values), max(3, (len(values) + 1) // 2))
    if level.any(axis=1).sum() < enough:
        return None
    near = level.any(axis=0)
    level, at, seen = level[:, near], marks.places[near], marks.seen[near]
    slack = 1e-3 * np.diff(np.unique(places)).min(initial=1)
    hits = max(
        (level & (abs(placed - places[:, None]) <= slack) for placed in _rulers(level, at, places)),
        key=lambda hits: (hits.any(axis=1).sum(), (hits & seen).any(axis=1).sum()),
        default=level & (len(values) == 1),
    )
    drawn = hits.any(axis=1)
    if drawn.sum() < (enough if len(marks.values) <= SPARSE * len(values) else len(values)):
        return None
    squashed = np.ptp(marks.axes[1].fraction(values)) < FLAT * np.ptp(values) / abs(values).max()
    found, legible = np.where(drawn, at[hits.argmax(axis=1)], np.nan), (hits & seen).any(axis=1)
    return Marks(marks.panel, found, values, legible & ~squashed, sideways=marks.sideways)


def _rulers(level: Bools, at: Floats, places: Floats) -> Iterator[Floats]:
    """Ways to read the marks' positions as `places`. Marks for two of the values fix each."""
    for i, j in pairwise(np.flatnonzero(level.any(axis=1))[:3]):
        anchors = (np.unique(at[level[each]])[:MOST_ANCHORS] for each in (i, j))
        for first, second in product(*anchors):
            if first != second:
                yield places[i] + (at - first) * (places[j] - places[i]) / (second - first)
