"""A corner plot: each column's marginal distribution with three quantiles, and their joint one."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from jointlab.figures import expect
from jointlab.figures.drawing import ARROWS, Drawing, Floats, Panel, numbers_in
from jointlab.figures.expect import Slip
from jointlab.figures.expect.verdicts import Found, absent
from jointlab.verdict import WrongAnswer

LEVELS = np.array([0.16, 0.5, 0.84])
NEAR = 0.06  # in standard deviations: room for rounding, and for any definition of a quantile
MOST_MARKS = 16  # among more, as in a rug, no quantile stands out
TAILS = 0.08  # the share of a column that `corner`'s range or smoothing may misplace


def _parts(drawing: Drawing, samples: Floats) -> list[Callable[[], Any]]:
    marginal = partial(expect.distribution, drawing, leeway=TAILS)
    columns = [partial(marginal, samples[:, i], f"column {i}") for i in (0, 1)]
    return [*columns, partial(expect.joint, drawing, samples, "the joint distribution")]


def marginal(column: int, drawing: Drawing, samples: Floats) -> list[Found]:
    problem = f"No histogram or density curve matches the values of column {column}."
    advice = f"Draw one of `samples[:, {column}]`, with several bins. They need not be Gaussian."
    return expect.part(_parts(drawing, samples), column, "marginal-missing", problem, advice)


def joint_upright(drawing: Drawing, samples: Floats) -> list[Found]:
    problem = "No panel shows how the two columns vary together."
    advice = (
        "Draw the rows of `samples` as markers, a 2D histogram or contours, in their own units."
    )
    return expect.part(_parts(drawing, samples), 2, "joint-missing", problem, advice)


def joint(drawing: Drawing, samples: Floats) -> None:
    expect.roughly(joint_upright, drawing, samples)


def a_median(drawing: Drawing, samples: Floats) -> None:
    """The first step towards the quantiles: the middle one is marked for either column."""
    with suppress(WrongAnswer):
        return quantiles(1, drawing, samples, LEVELS[1:2])
    with suppress(WrongAnswer):
        return quantiles(0, drawing, samples, LEVELS[1:2])
    return quantiles(0, drawing, samples)


def quantiles(column: int, drawing: Drawing, samples: Floats, levels: Floats = LEVELS) -> None:
    values, scales = samples[:, column], expect.roughly(marginal, column, drawing, samples)
    wanted, near = np.quantile(values, levels), NEAR * values.std()
    turned = [Found(each.panel, sideways=not each.sideways) for each in scales]
    with suppress(WrongAnswer):  # a line across the joint panel marks the marginal too
        joints = [Found(f.panel, sideways=bool(column)) for f in joint_upright(drawing, samples)]
        if any(_among(wanted, _marks(drawing, each), near) for each in joints):
            return

    def find(places: Floats) -> list[Found]:
        return [each for each in scales if _among(places, _marks(drawing, each), near)]

    if _written(drawing, np.quantile(values, LEVELS), near):
        return
    if expect.search(find, wanted, _slips(samples, column)):
        return
    if any(_among(wanted, _marks(drawing, each), near) for each in turned):
        problem = f"The marks for column {column} run the wrong way, so they mark heights."
        advice = "An upright histogram needs `axvline`, and a sideways one `axhline`."
        raise WrongAnswer("quantiles-turned", problem, advice)
    problem = f"The 16, 50 and 84 % quantiles of column {column} are not all marked."
    advice = "Draw a line at each. `corner.corner` takes them as `quantiles=`, in fractions."
    raise absent(drawing, "quantiles-missing", problem, advice, could_be=ARROWS)


def _slips(samples: Floats, column: int) -> Iterator[Slip]:
    values, marks = samples[:, column], f"The marks for column {column} stand"
    yield Slip(
        lambda _: values.mean() + values.std() * np.array([-1, 1]),
        "deviations-for-quantiles",
        f"{marks} one standard deviation from the mean.",
        "That is near the quantiles for Gaussian data only. Use `np.quantile`.",
    )
    yield Slip(
        lambda _: np.quantile(samples[:, 1 - column], LEVELS),
        "quantiles-of-other-column",
        f"{marks} at the quantiles of column {1 - column}.",
        "Work out the quantiles of each column by itself.",
    )
    yield Slip(
        lambda _: np.quantile(samples, LEVELS),
        "columns-pooled",
        f"{marks} at the quantiles of both columns taken together.",
        "Give `np.quantile` one column, or pass `axis=0`.",
    )
    yield Slip(
        lambda _: np.percentile(values, LEVELS),
        "percent-for-fraction",
        f"{marks} at the very bottom of its range.",
        "`np.percentile` takes 16, 50 and 84; `np.quantile` takes 0.16, 0.5 and 0.84.",
    )


def _among(wanted: Floats, marks: Floats, near: float) -> bool:
    return bool((abs(wanted[:, None] - marks) <= near).any(axis=1).all())


def _marks(drawing: Drawing, scale: Found) -> Floats:
    """The places that are singled out along an axis, on its panel or on a twin of that."""
    panels = [p.transposed() if scale.sideways else p for p in expect.over(drawing, [scale]).panels]
    kinds = (np.unique(kind) for panel in panels for kind in _pointers(panel))
    marks = np.concatenate([[], *(kind for kind in kinds if len(kind) <= MOST_MARKS)])
    return np.asarray(marks[scale.axes[0].covers(marks)])


def _pointers(panel: Panel) -> Iterator[list[float]]:
    """Places that are pointed out by lines, by the ends of shading, by markers and by ticks."""
    alike = Counter(line.span for line in panel.lines)  # tells a rug from lines drawn beside it
    yield [n.position for n in panel.lines if n.vertical and alike[n.span] <= MOST_MARKS]
    yield [end for line in panel.lines if not line.vertical for end in line.span]
    spans = [r.outline[:, 0] for r in panel.regions if len(r.outline)]
    yield [end for places in spans for end in (places.min(), places.max())]
    yield [x for s in panel.series if s.marked and len(s.x) <= MOST_MARKS for x in s.x[s.seen]]
    yield [text.x for text in panel.texts if text.seen]
    if not np.allclose(np.diff(panel.x.ticks, n=2), 0):  # Matplotlib's own are evenly spaced
        yield list(panel.x.ticks)


def _written(drawing: Drawing, wanted: Floats, near: float) -> bool:
    """Whether a panel's words give the quantiles, or the median with a margin on each side."""
    forms = wanted, wanted - wanted[1] * np.array([1, 0, 1])
    texts = (" ".join([p.title, p.x.label, *(t.text for t in p.texts)]) for p in drawing.panels)
    given = [np.array(numbers) for numbers in map(numbers_in, texts) if len(numbers) <= MOST_MARKS]
    return any(_among(form, numbers, near) for form in forms for numbers in given)


ALL_RULES = [joint_upright, *(partial(rule, i) for rule in (marginal, quantiles) for i in (0, 1))]
