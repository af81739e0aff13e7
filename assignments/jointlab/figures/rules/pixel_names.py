"""Whether a reader can tell, from a plot's words, which distribution belongs to which pixel."""

import re
from collections.abc import Iterable, Iterator, Sequence

from jointlab.figures.drawing import NO_COLOR, Drawing, Panel
from jointlab.figures.rules.images import SHAPE
from jointlab.figures.rules.profiles import Profile
from jointlab.verdict import WrongAnswer


def require_names(drawing: Drawing, shown: dict[int, list[Profile]]) -> None:
    """`shown` gives the places where each pixel's distribution is drawn."""
    for pixel, own in shown.items():
        if not own:
            continue
        figures = {profile.panel.figure for profile in own}
        panels = [panel for panel in drawing.panels if panel.figure in figures]
        rivals = {
            other: [profile for profile in profiles if profile.panel.figure in figures]
            for other, profiles in shown.items()
            if other != pixel
        }
        if not any(_is_titled(pixel, profile.panel, panels, rivals) for profile in own):
            _require_key(pixel, own, panels, [each for some in rivals.values() for each in some])
            _require_own_look(pixel, own[0].panel, rivals)


def _is_titled(
    pixel: int, panel: Panel, panels: Sequence[Panel], rivals: dict[int, list[Profile]]
) -> bool:
    """Whether words in the panel or beside it name the pixel, and no rival that they could mean."""
    taken = [profile.panel for profiles in rivals.values() for profile in profiles]
    beside = [each.title for each in panels if each not in taken and _in_line(each, panel)]
    return _singles_out(_words_in(panel), pixel, _sharing(panel, rivals)) or _singles_out(
        [*beside, *panel.captions], pixel, list(rivals)
    )


def _require_key(
    pixel: int, own: Sequence[Profile], panels: Sequence[Panel], rivals: Sequence[Profile]
) -> None:
    mine, theirs = ({profile.color for profile in each} - {NO_COLOR} for each in (own, rivals))
    keys = [(panel, key) for panel in panels for key in panel.legend if _names(key.text, pixel)]
    if any(key.color in mine - theirs for _, key in keys):
        return
    if keys and all(key.color in theirs - mine for _, key in keys):
        raise WrongAnswer(
            "legend-swapped",
            "The legend gives a pixel's number to the colour of another pixel.",
            "Pass `label=` in the call that draws each pixel, and give `legend()` no list. "
            "For a table, seaborn makes the legend itself, from the names of the columns.",
        )
    if not any(panel is profile.panel for panel, _ in keys for profile in own):
        raise WrongAnswer(
            "pixels-not-named",
            "The plot does not say which distribution belongs to which pixel.",
            "Put the pixel's own number in the title of a panel of its own, or pass it as "
            "`label=` and call `legend()`.",
        )


def _require_own_look(pixel: int, panel: Panel, rivals: dict[int, list[Profile]]) -> None:
    def looks(of: int) -> set[tuple[int, str]]:
        keys = (key for key in panel.legend if key.color != NO_COLOR and _names(key.text, of))
        return {(key.color, key.style) for key in keys}

    if looks(pixel) and any(looks(other) == looks(pixel) for other in _sharing(panel, rivals)):
        raise WrongAnswer(
            "pixels-alike",
            "Two pixels in one panel are drawn alike, so the legend cannot tell them apart.",
            "Leave out `color=`, so that each gets its own, or give each pixel a panel.",
        )


def _sharing(panel: Panel, rivals: dict[int, list[Profile]]) -> list[int]:
    return [other for other in rivals if any(profile.panel is panel for profile in rivals[other])]


def _words_in(panel: Panel) -> Iterator[str]:
    yield panel.title
    yield from (text.text for text in panel.texts)
    for axis in panel.x, panel.y:
        yield from (axis.label, *axis.tick_labels)


def _in_line(one: Panel, other: Panel) -> bool:
    """Whether they are in the same row or the same column."""
    return any(one.box[i] < sum(other.box[i::2]) / 2 < one.box[i + 2] for i in (0, 1))


def _singles_out(words: Iterable[str], pixel: int, others: Sequence[int]) -> bool:
    return any(_names(w, pixel) and not any(_names(w, other) for other in others) for w in words)


def _names(words: str, pixel: int) -> bool:
    """Whether the words give the pixel's number, or its row and column."""
    row, column = divmod(int(pixel), SHAPE[1])
    return bool(re.search(rf"(?<![\d.])0*({pixel}|{row}[^\d.]+{column})(\.0)?(?!\.?\d)", words))
