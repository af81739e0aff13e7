"""A plot's key: axis labels, titles, legends and colour bars. Each must say what is drawn."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from jointlab.figures.drawing import NO_COLOR, Drawing, Floats, Panel, numbers_in
from jointlab.figures.expect.images import Tile
from jointlab.figures.expect.profiles import Profile
from jointlab.figures.expect.verdicts import Found, absent
from jointlab.verdict import WrongAnswer

COLOR_GAP = 15  # on a scale from 0 for equal colours to 255 for black and white

Calls = Callable[[str, Any], bool]


def labels(found: Sequence[Found], across: str = "", up: str = "") -> None:
    """Both axes have a label. Given a pattern for the words of each, they are not swapped."""
    bare = min(([n for n in "xy" if not getattr(each.panel, n).label] for each in found), key=len)
    if bare:
        calls = " and ".join(f"`ax.set_{name}label(...)`" for name in bare)
        problem = f"The {' and the '.join(bare)} axis must have a label."
        raise WrongAnswer("unlabelled-axes", problem, f"Call {calls} before `plt.show()`.")
    if all(says(f.axes[0].label, up, across) and says(f.axes[1].label, across, up) for f in found):
        advice = "`set_xlabel` names the axis that runs across, and `set_ylabel` the other."
        raise WrongAnswer("labels-swapped", "Each axis has the label of the other.", advice)


def says(words: str, pattern: str, but_not: str) -> bool:
    return bool(re.search(pattern, words, re.I) and not re.search(but_not, words, re.I))


def titles(found: Sequence[Found], pattern: str, *numberings: Sequence[float]) -> None:
    """Where a panel's own title matches `pattern`, it holds its number in one of the numberings."""
    own = [each.panel.title * (each.panel.title not in each.panel.captions) for each in found]
    given = {i: numbers_in(title) for i, title in enumerate(own) if re.search(pattern, title, re.I)}
    if not any(all(numbers[i] in given[i] for i in given) for numbers in numberings):
        raise untrue("A title", "the number of what is drawn under it")


def names(drawing: Drawing, shown: Mapping[Any, Sequence[Profile]], calls: Calls) -> None:
    """Words or a legend tell which is which. `calls(words, name)` says if words give a name."""
    for name, own in shown.items():
        figures = {each.panel.figure for each in own}
        panels = [panel for panel in drawing.panels if panel.figure in figures]
        rivals = [(n, p) for n in shown for p in shown[n] if n != name and p.panel in panels]
        if any(_is_named(name, each.panel, panels, rivals, calls) for each in own):
            continue
        mine, theirs = {p.color for p in own}, {p.color for _, p in rivals}
        keys = [(p, key) for p in panels for key in p.legend if calls(key.text, name)]
        if any(key.color in mine - theirs - {NO_COLOR} for _, key in keys):
            continue
        if keys and all(key.color in theirs - mine - {NO_COLOR} for _, key in keys):
            advice = "Pass `label=` in the call that draws each, and give `legend()` no list."
            raise WrongAnswer("legend-swapped", "The legend gives names to wrong colours.", advice)
        if not (beside := [(p, key) for p, key in keys if p in [each.panel for each in own]]):
            advice = "Put each one's own number in its title, or in `label=` and call `legend()`."
            raise WrongAnswer("not-named", "The plot does not say which is which.", advice)
        panel, key = beside[0]
        twins = [k.text for k in panel.legend if (k.color, k.style) == (key.color, key.style)]
        if any(calls(text, n) for text in twins for n, rival in rivals if rival.panel is panel):
            advice = "Leave out `color=`, so that each gets its own, or give each a panel."
            raise WrongAnswer("drawn-alike", "Two entries of the legend look the same.", advice)


def _is_named(
    name: Any, panel: Panel, panels: list[Panel], rivals: list[tuple[Any, Profile]], calls: Calls
) -> bool:
    """Whether words in the panel or beside it give the name, and none that they could also mean."""
    inside = [panel.title, panel.x.label, panel.y.label, *(text.text for text in panel.texts)]
    inside += [*panel.x.tick_labels, *panel.y.tick_labels]
    free = [each for each in panels if all(each is not rival.panel for _, rival in rivals)]
    middle = np.reshape(panel.box, (2, 2)).mean(axis=0)
    in_line = [p.title for p in free if ((p.box[:2] < middle) & (middle < p.box[2:])).any()]
    sharing = [(other, rival) for other, rival in rivals if rival.panel is panel]
    return any(
        calls(words, name) and not any(calls(words, other) for other, _ in others)
        for texts, others in ((inside, sharing), ([*in_line, *panel.captions], rivals))
        for words in texts
    )


def color_bar(drawing: Drawing, found: Sequence[Tile]) -> None:
    """An image has its values written in it, or a bar that gives them, perhaps in percent."""
    if any(len(tile.panel.texts) > tile.values.size / 2 for tile in found):
        return
    if not (bars := bars_beside(drawing, found)):
        advice = "Call `plt.colorbar()` after drawing the image, and before `plt.show()`."
        raise absent(drawing, "no-colour-bar", "Nothing says what the colours stand for.", advice)
    for tile in found:
        wanted = dict(zip(tile.values.flat, (tile.sign or 1) * tile.wanted.ravel(), strict=True))
        swatches = [(wanted.get(value, np.nan), color) for value, color in tile.image.swatches]
        swatches = [(value, color) for value, color in swatches if np.isfinite(value)]
        slack = 0.06 * np.nanmax(abs(tile.wanted)) + 0.01
        for bar in bars:
            unit, low = 100 if _numbers(bar).max() > 10 else 1, _numbers(bar).min()
            if tile.image.is_rgb and low >= 0 > np.nanmin(tile.wanted):
                continue  # which value has which colour is unknown, but this bar lacks a sign
            if all(gives(bar, unit * value, color, unit * slack) for value, color in swatches):
                return
    raise untrue_bar()


def bars_beside(drawing: Drawing, found: Sequence[Found]) -> list[Panel]:
    figures = {each.panel.figure for each in found}
    return [panel for panel in drawing.panels if panel.is_colorbar and panel.figure in figures]


def _numbers(bar: Panel) -> Floats:
    return (bar.y if bar.y.ticks else bar.x).as_labelled(bar.swatches[:, 0])


def gives(bar: Panel, value: float, color: int, slack: float) -> bool:
    """Whether a colour bar has this colour near this value, or at the end that it lies beyond."""
    places, colors = _numbers(bar), bar.swatches[:, 1]
    near = abs(places - np.clip(value, places.min(), places.max())) <= slack + np.ptp(places) / 500
    return bool(alike(int(color), colors[near].astype(int)).any())


def alike(one: int, others: Any, gap: float = COLOR_GAP) -> Any:
    """Whether colours are hard to tell apart. The weights are how much each part is noticed."""
    red, green, blue = ((one >> shift & 255) - (others >> shift & 255) for shift in (16, 8, 0))
    both_show = (one != NO_COLOR) & (others != NO_COLOR)
    return both_show & ((2 * red**2 + 4 * green**2 + 3 * blue**2) / 9 < gap**2)


def untrue(what: str, right: str) -> WrongAnswer:
    return WrongAnswer("untrue-key", f"{what} is not true to the plot.", f"Give {right}.")


def untrue_bar() -> WrongAnswer:
    problem = "The numbers on the colour bar are not those that the colours stand for."
    advice = "Draw the values unscaled, and pass what that call returns to `colorbar`."
    return WrongAnswer("untrue-colour-bar", problem, advice)
