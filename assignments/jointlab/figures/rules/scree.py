"""A scree plot: each component's share of the variance against its number."""

import re

import numpy as np

from jointlab.figures.drawing import Drawing, Floats
from jointlab.figures.rules import common
from jointlab.figures.rules.sequences import Marks, Match, find, find_scaled, marks_in
from jointlab.verdict import WrongAnswer

_ABOUT_VARIANCE = re.compile("varia|ratio|share|explain|percent|fraction|proportion|%", re.I)
_ABOUT_COMPONENTS = re.compile(r"component|\bpcs?\b|index|number", re.I)


def shows_ratios(drawing: Drawing, ratios: Floats) -> None:
    _, fault = _read(drawing, ratios)
    if fault:
        raise fault


def labelled(drawing: Drawing, ratios: Floats) -> None:
    matches, _ = _read(drawing, ratios)
    common.require_labels(match.panel for match in matches)
    if all(map(_labels_are_swapped, matches)):
        raise WrongAnswer(
            "labels-swapped",
            "The axis that shows the ratios is labelled as the component number, and the reverse.",
            "In `plot(x, y)` and `bar(x, y)`, the first argument runs across and the second up.",
        )


def _read(drawing: Drawing, ratios: Floats) -> tuple[list[Match], WrongAnswer | None]:
    """Where the ratios are drawn, and any fault in how. Raises if they are not there at all."""
    marks = marks_in(common.plots_in(drawing))
    matches = find(marks, _units(ratios) + _logarithms(ratios))
    if matches and matches[0].drawn.all():
        return matches, _fault_in(matches[0])
    # Small ratios are so close together that other marks can meet a few of them by chance.
    matches = [match for match in find(marks, _units(ratios)) if match.drawn[:2].any()]
    if rescaled := find_scaled(marks, ratios):
        return rescaled, WrongAnswer(
            "rescaled-ratios",
            "The plot has the right shape, but its heights are not the ratios.",
            "They are shares of the total already, and need not add up to 1. Draw them as they "
            "are, or times 100 as percentages.",
        )
    totals = np.cumsum(ratios)
    cumulative = find_scaled(marks, totals) + find(marks, _units(totals) + _units(1 - totals))
    cumulative = [match for match in cumulative if match.drawn[:-1].all()]
    if cumulative:
        return cumulative, WrongAnswer(
            "only-cumulative",
            "The plot shows the running total of the ratios, but not the ratios themselves.",
            "A scree plot falls. Draw `ratios`; you may keep the cumulative curve beside it.",
        )
    if matches := matches or [
        m for m in find(marks, [ratios[:3], 100 * ratios[:3]]) if m.drawn.all()
    ]:
        return matches, WrongAnswer(
            "missing-components",
            "Some of the components are not drawn.",
            "Draw all `len(ratios)` of them. Check any slice, and where each `range` ends.",
        )
    if any(map(_falls, marks)):
        raise common.other_data("ratios")
    raise common.unrelated(
        "ratios", "Draw a bar, a marker or a point of a line for each, against its number."
    )


def _units(shares: Floats) -> list[Floats]:
    """As fractions or percent, exact or cut to a whole percent."""
    forms = shares, shares.round(2), np.floor(shares * 100) / 100
    return [form * scale for form in forms for scale in (1, 100)]


def _logarithms(ratios: Floats) -> list[Floats]:
    logs = (np.log, np.log2, np.log10) if ratios.min() > 0 else ()
    return [log(ratios * scale) for log in logs for scale in (1, 100)]


def _fault_in(match: Match) -> WrongAnswer | None:
    if not match.seen.all():
        return WrongAnswer(
            "hidden-components",
            "Every ratio is drawn, but not all of them can be read off the plot.",
            "Let Matplotlib choose the axis limits, and check that nothing covers the ratios.",
        )
    if match.backwards and not match.sideways:  # sideways, the first may be at either end
        return WrongAnswer(
            "wrong-order",
            "The ratios are drawn in reverse order.",
            "They are given largest first, so draw them without sorting.",
        )
    return None


def _falls(marks: Marks) -> bool:
    """Whether the lowest marks at each place look like some scree plot."""
    above = marks.values > 0
    _, lowest = np.unique(marks.places[above], return_index=True)
    steps = np.diff(marks.values[above][lowest])
    return bool((steps <= 0).all() and (steps < 0).sum() >= 4)


def _labels_are_swapped(match: Match) -> bool:
    numbers, shares = match.panel.x.label, match.panel.y.label
    if match.sideways:
        numbers, shares = shares, numbers
    return (
        _names_components(shares)
        and not _ABOUT_COMPONENTS.search(numbers)
        and bool(_ABOUT_VARIANCE.search(numbers))
    )


def _names_components(label: str) -> bool:
    return bool(_ABOUT_COMPONENTS.search(label) and not _ABOUT_VARIANCE.search(label))
