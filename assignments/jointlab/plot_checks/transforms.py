"""Two clouds of points side by side, each in its true shape."""

from functools import partial
from itertools import product

from jointlab.figures import expect
from jointlab.figures.drawing import Drawing, Floats, Panel
from jointlab.figures.expect import keys
from jointlab.figures.expect.verdicts import Found
from jointlab.verdict import WrongAnswer

NAMES = "`before`", "`after`"
BEFORE, AFTER = "before|original|raw", "after|decorrelated|rotated|transformed"


def _cloud(index: int, drawing: Drawing, *clouds: Floats) -> list[Found]:
    parts = [partial(expect.cloud, drawing, clouds[i], NAMES[i], keeps="shape") for i in (0, 1)]
    problem = f"One cloud is drawn, but {NAMES[index]} cannot be seen."
    advice = "Draw that argument as it is given, in a panel of its own, inside the axis limits."
    return expect.part(parts, index, "missing-cloud", problem, advice)


def _panels(drawing: Drawing, *clouds: Floats) -> list[list[Panel]]:
    return [[each.panel for each in expect.roughly(_cloud, i, drawing, *clouds)] for i in (0, 1)]


def shows_both(drawing: Drawing, before: Floats, after: Floats) -> None:
    for index in 0, 1:
        _cloud(index, drawing, before, after)


def side_by_side(drawing: Drawing, before: Floats, after: Floats) -> None:
    pairs = list(product(*_panels(drawing, before, after)))
    if not (placed := [(left, right) for left, right in pairs if _is_left_of(left, right)]):
        if any(_is_left_of(second, first) for first, second in pairs):
            raise WrongAnswer("clouds-swapped", "`after` is on the left.", "Draw `before` first.")
        advice = "`fig, (left, right) = plt.subplots(1, 2)` makes a panel for each."
        raise WrongAnswer("not-side-by-side", "The clouds are not next to each other.", advice)
    left, right = placed[0]
    if keys.says(left.title, AFTER, BEFORE) and keys.says(right.title, BEFORE, AFTER):
        raise keys.untrue("A title", "the name of the cloud under it")


def equal_scales(drawing: Drawing, before: Floats, after: Floats) -> None:
    for name, panels in zip(NAMES, _panels(drawing, before, after), strict=True):
        if not any(p.equal_aspect and p.x.scale == p.y.scale == "linear" for p in panels):
            problem = f"For {name}, one unit is not as long across as it is up."
            advice = 'Call `ax.set_aspect("equal")` on each panel. Equal limits are not enough.'
            raise WrongAnswer("unequal-scales", problem, advice)


def _is_left_of(one: Panel, other: Panel) -> bool:
    (_, bottom, right, top), (other_left, other_bottom, other_right, other_top) = one.box, other.box
    level = bottom < other_top and other_bottom < top
    return one.figure == other.figure and level and right < (other_left + other_right) / 2
