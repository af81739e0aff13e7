"""An error against the number of components, for values of k that need not be evenly spaced."""

import re

import numpy as np

from jointlab.figures.drawing import Drawing, Floats
from jointlab.figures.rules import common
from jointlab.figures.rules.profiles import as_labelled
from jointlab.figures.rules.sequences import Match, find, find_scaled, marks_in
from jointlab.verdict import WrongAnswer

_ABOUT_ERROR = re.compile(r"err|mse|loss", re.I)
_ABOUT_K = re.compile(r"\bk\b|component|\bpcs?\b", re.I)


def shows_errors(drawing: Drawing, ks: Floats, errors: Floats) -> None:
    faults = [_fault_in(match, ks) for match in _matches(drawing, ks, errors)]
    if all(faults) and faults[0]:
        raise faults[0]


def labelled(drawing: Drawing, ks: Floats, errors: Floats) -> None:
    matches = _matches(drawing, ks, errors)
    common.require_labels(match.panel for match in matches)
    if all(map(_labels_are_swapped, matches)):
        raise WrongAnswer(
            "labels-swapped",
            "The axis that shows k is labelled as the error, and the reverse.",
            "`set_xlabel` names the axis that runs across, and `set_ylabel` the one that runs up.",
        )


def _matches(drawing: Drawing, ks: Floats, errors: Floats) -> list[Match]:
    """Where the errors are drawn, spaced like `ks` or evenly. Raises if they are not there."""
    marks = marks_in(common.plots_in(drawing))
    versions = [errors, np.log(errors), np.log10(errors)]
    spacings = ks.astype(float), None
    if matches := [match for places in spacings for match in find(marks, versions, places)]:
        return sorted(matches, key=lambda match: -match.drawn.sum())
    if any(find_scaled(marks, each, ks.astype(float)) for each in (errors, np.sqrt(errors))):
        raise WrongAnswer(
            "rescaled-errors",
            "The curve follows the errors, but its heights are other numbers.",
            "Draw `errors` as they are given, without a root or a change of units.",
        )
    if any(len(np.unique(each.values)) > 2 for each in marks):
        raise common.other_data("errors")
    raise common.unrelated("errors", "Draw a marker, a bar or a point of a line for each k.")


def _fault_in(match: Match, ks: Floats) -> WrongAnswer | None:
    if not match.drawn.all():
        return WrongAnswer(
            "missing-errors",
            "Some of the errors are not drawn.",
            "Draw all `len(errors)` of them. Check any slice, and where each `range` ends.",
        )
    if match.sideways and not any(bars.horizontal for bars in match.panel.bars):
        return WrongAnswer(
            "axes-swapped",
            "The errors run across and k runs up.",
            '"Error against k" puts k on the horizontal axis: it is the first argument of `plot`.',
        )
    axis = match.panel.y if match.sideways else match.panel.x
    readings = match.places, as_labelled(axis, match.places)
    if not any(np.allclose(places, ks, atol=0.45) for places in readings):
        return WrongAnswer(
            "not-against-ks",
            "The errors are drawn, but not at the values in `ks`.",
            "Pass `ks` as the positions: they need not start at 0 or 1, nor go up in ones.",
        )
    if not match.seen.all():
        return WrongAnswer(
            "hidden-errors",
            "Every error is drawn, but not all of them can be read off the plot.",
            "Let Matplotlib choose the axis limits.",
        )
    return None


def _labels_are_swapped(match: Match) -> bool:
    labels = match.panel.x.label, match.panel.y.label
    on_ks, on_errors = labels[::-1] if match.sideways else labels
    return bool(
        _ABOUT_ERROR.search(on_ks)
        and _ABOUT_K.search(on_errors)
        and not _ABOUT_ERROR.search(on_errors)
    )
