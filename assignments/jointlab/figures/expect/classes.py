"""The classes of a cloud's points: that they can be told apart, and that any key is true."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Any

import numpy as np

from jointlab.figures.drawing import Drawing, Ints, numbers_in
from jointlab.figures.expect import keys
from jointlab.figures.expect.clouds import Cloud
from jointlab.verdict import WrongAnswer

MOST = 0.7  # the share of a class that must look the same

Looks = list[set[Any]]  # for each point of a class, its colours, or its edge colours or shapes


def classes(found: Sequence[Cloud], labels: Ints) -> None:
    """Each two classes differ in colour, marker or text, or stand in different panels."""
    seen = np.unique(labels[np.any([match.seen for match in found], axis=0)])
    cues = list(_cues(found, labels, "color", "edge_color", "shape"))
    if len(seen) <= len(np.unique(labels)) / 2:
        advice = "Draw all of the points, inside the axis limits."
        raise WrongAnswer("hidden-classes", "Most classes cannot be seen at all.", advice)
    if all(
        any(
            _sets_apart(cue, looks[i], looks[j]) for cue, looks in cues for i, j in (two, two[::-1])
        )
        for two in combinations(seen, 2)
    ):
        return
    if any(each and all(each) and not _typical(each) for _, by in cues for each in by.values()):
        problem = "The points differ in colour, marker or text, but not according to their labels."
        advice = "Take each point's look from its own entry in the labels that the function gets."
        raise WrongAnswer("not-by-class", problem, advice)
    advice = 'Give each a clearly different colour or marker, as `c=labels, cmap="tab10"` does.'
    raise WrongAnswer("classes-alike", "At least two classes look the same, or nearly so.", advice)


def class_key(drawing: Drawing, found: Sequence[Cloud], labels: Ints) -> None:
    """No legend, colour bar, title or text calls a class by another number than its label."""
    legend = [key for panel in drawing.panels for key in panel.legend if numbers_in(key.text)]
    titles = {m.panel: set(labels[m.drawn]) for m in found if m.panel.title not in m.panel.captions}
    swatches: list[tuple[float, int]] = []
    for label in np.unique(labels):
        colors, shapes = (
            [value for _, looks in _cues(found, labels, cue) for value in _typical(looks[label])]
            for cue in ("color", "shape")
        )
        swatches += [(label, color) for color in colors]
        for words in (
            [key.text for key in legend if key.color in colors and len(legend) > 2],
            [shape for shape in shapes if isinstance(shape, str)],
            [panel.title for panel, held in titles.items() if held == {label}],
        ):
            numbers = [number for text in words for number in numbers_in(text)]
            if numbers and label not in numbers:
                raise keys.untrue("The legend, a title or the text", "its class's own label")
    # Beside a heat map, or points coloured by something else, a bar need not be about the classes.
    has_field = any(match.panel.images or match.panel.contours for match in found)
    is_by_color = len({color for _, color in swatches}) > 2
    if is_by_color and not has_field and (bars := keys.bars_beside(drawing, found)):
        named = {s[0] for s, bar in product(swatches, bars) if keys.gives(bar, *s, slack=0.5)}
        if named != {label for label, _ in swatches}:
            raise keys.untrue_bar()


def _cues(
    found: Sequence[Cloud], labels: Ints, *cues: str
) -> Iterator[tuple[str, dict[int, Looks]]]:
    """Each way in which the points may differ, with how those of each class look."""
    seen = np.any([match.seen for match in found], axis=0)
    members = {label: np.flatnonzero(seen & (labels == label)) for label in np.unique(labels)}
    for match, cue in product(found, cues):
        values = [{getattr(look, cue) for look in looks} for looks in match.looks]
        yield cue, {label: [values[point] for point in own] for label, own in members.items()}


def _typical(members: Looks) -> list[Any]:
    """The values that nearly all of a class's points have. A centre's mark may cover one."""
    counts = Counter(value for values in members for value in values)
    return [value for value, count in counts.items() if count >= MOST * len(members)]


def _sets_apart(cue: str, members: Looks, others: Looks) -> bool:
    """Whether one class has a typical value that hardly any point of the other seems to have."""

    def has(rivals: set[Any], value: Any) -> bool:
        return value in rivals or (cue != "shape" and any(keys.alike(value, r) for r in rivals))

    shares = (np.mean([has(rivals, value) for rivals in others]) for value in _typical(members))
    return any(share <= 1 - MOST for share in shares)
