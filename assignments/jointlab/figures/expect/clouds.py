"""A cloud of points, drawn as markers, as text or as small shapes; and the classes in it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

from jointlab.figures.drawing import Bools, Drawing, Floats, Ints, Panel, numbers_in
from jointlab.figures.expect import keys, verdicts
from jointlab.figures.expect.verdicts import Flawed, Found, Slips
from jointlab.verdict import CANNOT_JUDGE, WrongAnswer

TOLERANCE = 0.02  # of the cloud's width and height
EXACT = 1e-5  # the tolerance where marks are so many that some would fit by chance
CROWDED = 5  # marks for each point sought
MOST_PAIRS = 4_000_000  # of a point and a mark, compared at once
LEAST_SPAN = 0.03  # of an axis: anything smaller cannot be read

JOINED = "points-joined", "Lines join the points.", 'Use `scatter`, or give `plot` the format "o".'

Keeps = Literal["place", "shape", "layout"]
FAINT_GAP = 5  # colours that differ by this much may be distinct to the eye: staff decide
MOST = 0.7  # the share of a class that must look the same

Looks = list[set[Any]]  # for each point of a class, its colours, or its edge colours or shapes


class Look(NamedTuple):
    """How one mark appears."""

    color: int
    edge_color: int
    shape: int | str  # the number of a marker, or a text
    size: float = 0
    opaque: bool = False


@dataclass(frozen=True, eq=False)
class Cloud(Found):
    """The arrays and `looks` have an entry for each point."""

    xy: Floats  # where it belongs in this panel
    drawn: Bools
    seen: Bools
    looks: Sequence[set[Look]]  # the marks that can be seen at it


def cloud(
    drawing: Drawing, points: Floats, name: str, *, keeps: Keeps = "place", slips: Slips = ()
) -> list[Cloud]:
    """A mark for each of the (n, 2) points, on one map.

    A cloud that keeps its "shape" may be shifted or enlarged, and one that keeps only its "layout"
    may also be stretched or mirrored. Panels make one map if they share limits or differ in title.
    """
    if keeps not in get_args(Keeps):
        raise ValueError(f"`keeps` cannot be {keeps!r}. Choose from {', '.join(get_args(Keeps))}.")
    panels = drawing.panels if drawing.plots else ()  # one may hold nothing but hidden points

    def find(points: Floats, lines: bool = False) -> list[Cloud]:
        matches = (_match(points, p, *layer) for p in panels for layer in _layers(p, lines))
        return [match for match in matches if match and match.drawn.any()]

    def whole(points: Floats, lines: bool = False) -> list[Cloud]:
        return [match for match in find(points, lines) if match.drawn.all()]

    found = find(points)
    if maps := _maps([match for match in found if _keeps(match, points, keeps)]):
        if not any(_any(group, "seen").all() for group in maps):
            raise verdicts.hidden(maps[0], "points", name)
        return [match for group in maps for match in group]
    if moved := verdicts.search(whole, points, slips):
        problem = f"The cloud of {name} is moved, stretched or mirrored before it is drawn."
        raise Flawed(moved, "cloud-distorted", problem, "Draw its numbers as they are given.")
    if turned := whole(points[:, ::-1]):
        raise verdicts.swapped(turned, name)
    if joined := whole(points, lines=True):
        raise Flawed(joined, *JOINED)
    # A stray mark can meet a point by chance, but not several at once.
    parts = [match for match in found if match.drawn.sum() >= max(3, len(points) / 10)]
    if parts and _any(found, "drawn").all():
        problem = f"The points of {name} are spread over separate plots, so they make no one map."
        advice = "Make the figure before any loop, and show it after the loop."
        raise verdicts.Absent("split-up", problem, advice)
    counts = {p: sum(len(xy) for xy, _, _ in _layers(p, lines=False)) for p in panels}
    if any(match.drawn.sum() >= counts[match.panel] / 3 for match in parts):
        raise verdicts.missing(parts, "points", name)
    lookalike = any(counts[panel] > len(points) for panel in drawing.plots)
    how = "Draw a mark for each row, with column 0 across and column 1 up."
    raise verdicts.absent(drawing, *verdicts.not_shown(name, how, lookalike))


def _any(matches: Sequence[Cloud], field: str) -> Bools:
    return np.asarray(np.any([getattr(match, field) for match in matches], axis=0))


def _maps(found: list[Cloud]) -> list[list[Cloud]]:
    """The sets of matches that hold every point between them."""
    groups: dict[object, list[Cloud]] = defaultdict(list)
    for match in found:
        groups[match.panel.x.limits, match.panel.y.limits].append(match)
    maps = [group for group in groups.values() if _any(group, "drawn").all()]
    titles = {match.panel: match.panel.title for match in found}
    is_titled = all(titles.values()) and len(set(titles.values())) == len(titles)
    return maps or ([found] if is_titled and _any(found, "drawn").all() else [])


def _keeps(match: Cloud, points: Floats, what: Keeps) -> bool:
    centred = points - points.mean(axis=0)
    across, up = (match.xy * centred).sum(axis=0) / (centred**2).sum(axis=0)
    if what == "place":
        return bool((abs(match.xy - points) <= TOLERANCE * np.ptp(points, axis=0)).all())
    return what == "layout" or bool(across > 0 and np.isclose(across, up, rtol=0.05))


def _layers(panel: Panel, lines: bool) -> Iterator[tuple[Floats, Bools, list[Look]]]:
    """The marks of each kind, from back to front: where they are, which are seen, and how."""
    if series := [each for each in (*panel.unseen, *panel.series) if each.marked or lines]:
        xy, seen, *looks = (
            np.concatenate([getattr(each, name) for each in series])
            for name in ("xy", "seen", "colors", "edge_colors", "markers", "sizes", "opaque")
        )
        yield xy, seen, list(map(Look, *(each.tolist() for each in looks)))
    if texts := panel.texts:
        xy, seen = np.array([(t.x, t.y) for t in texts]), np.array([t.seen for t in texts])
        yield xy, seen, [Look(text.color, text.color, text.text) for text in texts]
    if shapes := [region for region in panel.regions if len(region.outline)]:
        xy = np.array([(each.outline.min(0) + each.outline.max(0)) / 2 for each in shapes])
        yield xy, panel.covers(xy), [Look(s.color, s.color, len(s.outline)) for s in shapes]


@np.errstate(all="ignore")
def _match(points: Floats, panel: Panel, xy: Floats, seen: Bools, looks: Any) -> Cloud | None:
    if not np.isfinite(xy).all(axis=1).any() or len(xy) * len(points) > MOST_PAIRS:
        return None
    tolerance = TOLERANCE if len(xy) <= CROWDED * len(points) else EXACT
    tried = []
    for placed in _placings(points, xy):
        (x, y), (width, height) = placed.T[:, :, None], np.ptp(placed, axis=0)
        gaps = np.maximum(abs(x - xy[:, 0]) / width, abs(y - xy[:, 1]) / height)
        nearest = np.fmin.reduce(gaps, axis=1, keepdims=True)
        hits = (gaps <= tolerance) & (gaps <= nearest + EXACT)
        # A missing point must not borrow the mark that stands exactly on its neighbour.
        hits &= (gaps <= EXACT) | (gaps.min(axis=0) > EXACT)
        exact = (nearest <= EXACT).sum()
        tried.append(((hits.any(axis=1).sum() + exact, -nearest.mean()), hits, placed))
        if exact == len(points):
            break
    _, hits, placed = max(tried, key=lambda each: each[0])
    visible = hits & seen & (not is_tiny(panel, placed))
    showing = [_uncovered([looks[mark] for mark in np.flatnonzero(row)]) for row in visible]
    return Cloud(panel, placed, hits.any(axis=1), visible.any(axis=1), showing)


def is_tiny(panel: Panel, xy: Floats) -> bool:
    spans = np.ptp(panel.x.fraction(xy[:, 0])), np.ptp(panel.y.fraction(xy[:, 1]))
    return bool(min(spans) < LEAST_SPAN)


def _placings(points: Floats, xy: Floats) -> Iterator[Floats]:
    """Where the points may have been put: as they are, rescaled, or fitted to the marks' range."""
    low, span = points.min(axis=0), np.ptp(points, axis=0)
    unit, centred = (points - low) / span, points - points.mean(axis=0)
    yield from (points, unit, centred, centred / points.std(axis=0))
    start, stop = np.nanmin(xy, axis=0), np.nanmax(xy, axis=0)
    for mirrored in product((False, True), repeat=2):
        yield start + np.where(mirrored, 1 - unit, unit) * (stop - start)
    # Text is often nudged aside, and a note in a corner may spoil the marks' range.
    offsets = np.nan_to_num(xy - points[:, None], nan=np.inf)
    nearest = offsets[np.arange(len(points)), abs(offsets / span).max(axis=2).argmin(axis=1)]
    yield points + np.median(nearest, axis=0)


def _uncovered(stack: list[Look]) -> set[Look]:
    """The marks at one place that no later, opaque one of their size hides."""
    covers = [look.size if look.opaque else -1 for look in stack]
    return {look for i, look in enumerate(stack) if look.size > max(covers[i + 1 :], default=-1)}


def classes(found: Sequence[Cloud], labels: Ints) -> list[Cloud]:
    """Each two classes differ in colour, marker or text, or stand in different panels."""
    seen = np.unique(labels[_any(found, "seen")]).tolist()
    cues = list(_cues(found, labels, "color", "edge_color", "shape"))
    if len(seen) <= len(np.unique(labels)) / 2:
        advice = "Draw all of the points, inside the axis limits."
        raise WrongAnswer("hidden-classes", "Most classes cannot be seen at all.", advice)

    def differ(two: tuple[int, int], gap: float) -> bool:
        return any(_sets_apart(c, by[i], by[j], gap) for c, by in cues for i, j in (two, two[::-1]))

    if not (close := [two for two in combinations(seen, 2) if not differ(two, keys.COLOR_GAP)]):
        return list(found)
    advice = 'Give each a clearly different colour or marker, as `c=labels, cmap="tab10"` does.'
    if all(differ(two, FAINT_GAP) for two in close):
        raise WrongAnswer(CANNOT_JUDGE, "Two classes look much alike, so staff will judge.", advice)
    if any(each and all(each) and not _typical(each) for _, by in cues for each in by.values()):
        problem = "The points differ in colour, marker or text, but not according to their labels."
        advice = "Take each point's look from its own entry in the labels that the function gets."
        raise WrongAnswer("not-by-class", problem, advice)
    raise WrongAnswer("classes-alike", "At least two classes look the same, or nearly so.", advice)


def class_key(drawing: Drawing, found: Sequence[Cloud], labels: Ints) -> None:
    """No legend, colour bar, title or text calls a class by another number than its label."""
    legend = [key for panel in drawing.panels for key in panel.legend if numbers_in(key.text)]
    titles = {m.panel: set(labels[m.drawn]) for m in found if m.panel.title not in m.panel.captions}
    named = {number for key in legend for number in numbers_in(key.text)}
    is_color_key = named >= set(labels) and len({key.color for key in legend}) > 2
    is_shape_key = named >= set(labels) and len({key.marker for key in legend}) > 2
    swatches: list[tuple[float, int]] = []
    for label in np.unique(labels).tolist():
        colors, edges, shapes = (
            [value for _, looks in _cues(found, labels, cue) for value in _typical(looks[label])]
            for cue in ("color", "edge_color", "shape")
        )
        swatches += [(label, color) for color in colors]
        wordings = [[key.text for key in legend if key.color in colors and len(legend) > 2]]
        wordings += [[key.text for key in legend if key.marker in shapes and is_shape_key]]
        wordings += [[shape for shape in shapes if isinstance(shape, str)]]
        wordings += [[panel.title for panel, held in titles.items() if held == {label}]]
        given = [numbers_in(" ".join(words)) for words in wordings]
        own = np.array([key.color for key in legend if label in numbers_in(key.text)], dtype=int)
        is_miscolored = is_color_key and not any(keys.alike(c, own).any() for c in colors + edges)
        if any(numbers and label not in numbers for numbers in given) or (colors and is_miscolored):
            raise keys.untrue("A legend, title or text", "each class's own label and colour")
    # Beside a heat map, or points coloured by something else, a bar need not be about the classes.
    has_field = any(match.panel.images or match.panel.contours for match in found)
    is_by_color = len({color for _, color in swatches}) > 2
    if is_by_color and not has_field and (bars := keys.bars_beside(drawing, found)):
        on_a_bar = {s[0] for s, bar in product(swatches, bars) if keys.gives(bar, *s, slack=0.5)}
        if on_a_bar != {label for label, _ in swatches}:
            raise keys.untrue_bar()


def _cues(found: Sequence[Cloud], labels: Ints, *cues: str) -> Iterator[tuple[str, Any]]:
    """Each way in which the points may differ, with how those of each class look."""
    seen = _any(found, "seen")
    members = {label: np.flatnonzero(seen & (labels == label)) for label in np.unique(labels)}
    for match, cue in product(found, cues):
        values = [{getattr(look, cue) for look in looks} for looks in match.looks]
        yield cue, {label: [values[point] for point in own] for label, own in members.items()}


def _typical(members: Looks) -> list[Any]:
    """The values that nearly all of a class's points have. A centre's mark may cover one."""
    counts = Counter(value for values in members for value in values)
    return [value for value, count in counts.items() if count >= MOST * len(members)]


def _sets_apart(cue: str, members: Looks, others: Looks, gap: float) -> bool:
    """Whether one class has a typical value that hardly any point of the other seems to have."""
    looks = set().union(*others)
    for value in _typical(members):
        alike = {value} | {c for c in looks if cue != "shape" and keys.alike(value, c, gap)}
        if np.mean([bool(own & alike) for own in others]) <= 1 - MOST:
            return True
    return False
