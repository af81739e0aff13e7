"""A corner plot: each column's marginal distribution with three quantiles, and their joint one."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from jointlab.figures.drawing import Drawing, Floats, Panel
from jointlab.figures.rules import common
from jointlab.figures.rules.distributions import shows_joint, shows_marginal
from jointlab.verdict import WrongAnswer

LEVELS = np.array([0.16, 0.5, 0.84])
NEAR = 0.06  # in standard deviations: room for rounding, and for any definition of a quantile
MOST_MARKS = 16  # among more, as in a rug, no quantile stands out

Rule = Callable[[Drawing, Floats], None]


@dataclass(frozen=True)
class Scale:
    """An axis along which a column is shown: x if `along` is 0, and y if it is 1."""

    panel: Panel
    along: int


def marginal(column: int) -> Rule:
    def rule(drawing: Drawing, samples: Floats) -> None:
        if not _marginals(drawing, samples[:, column]):
            raise _absent(
                drawing,
                samples,
                "marginal-missing",
                f"No histogram or density curve of column {column} can be seen.",
                f"Draw one of `samples[:, {column}]`, with several bins, inside the axis limits.",
            )

    return rule


def joint(drawing: Drawing, samples: Floats) -> None:
    if not _joints(drawing, samples) and not _joints(drawing, samples[:, ::-1]):
        lines = (s for panel in drawing.plots for s in panel.series if s.joined)
        if any(s.xy.shape == samples.shape and np.allclose(s.xy, samples) for s in lines):
            raise WrongAnswer(
                "points-joined",
                "In the joint panel a line runs from each sample to the next, and hides the cloud.",
                'The rows have no order. Use `scatter`, or give `plot` a marker such as `"."`.',
            )
        raise _absent(
            drawing,
            samples,
            "joint-missing",
            "No panel shows how the two columns vary together.",
            "Draw the rows of `samples` as markers, or as a 2D histogram or its contours, in the "
            "data's own units.",
        )


def joint_upright(drawing: Drawing, samples: Floats) -> None:
    if not _joints(drawing, samples):
        joint(drawing, samples)
        raise WrongAnswer(
            "axes-swapped",
            "In the joint panel, column 1 runs across and column 0 up.",
            "Pass `samples[:, 0]` first and `samples[:, 1]` second.",
        )


def a_median(drawing: Drawing, samples: Floats) -> None:
    """The first step towards the quantiles: the middle one is marked for either column."""
    for column, values in enumerate(samples.T):
        if _marked(drawing, _scales(drawing, samples, column), np.median(values), values):
            return
    quantiles(0)(drawing, samples)


def quantiles(column: int) -> Rule:
    def rule(drawing: Drawing, samples: Floats) -> None:
        values, scales = samples[:, column], _scales(drawing, samples, column)
        wanted = np.quantile(values, LEVELS)
        if not scales:
            marginal(column)(drawing, samples)
        if not _marked(drawing, scales, wanted, values) and not _written(drawing, wanted, values):
            raise _misplaced(drawing, scales, samples, column)

    return rule


ALL_RULES = marginal(0), marginal(1), joint_upright, quantiles(0), quantiles(1)


def _marginals(drawing: Drawing, values: Floats) -> list[Scale]:
    places = product(common.plots_in(drawing), (0, 1))
    return [Scale(panel, along) for panel, along in places if shows_marginal(panel, along, values)]


def _joints(drawing: Drawing, samples: Floats) -> list[Panel]:
    return [panel for panel in common.plots_in(drawing) if shows_joint(panel, samples)]


def _scales(drawing: Drawing, samples: Floats, column: int) -> list[Scale]:
    """The axes on which a mark says something about this column's marginal."""
    scales = _marginals(drawing, samples[:, column])
    return scales and scales + [Scale(panel, column) for panel in _joints(drawing, samples)]


def _absent(drawing: Drawing, samples: Floats, *hint: str) -> WrongAnswer:
    """The hint about one missing part, unless nothing at all of the samples is shown."""
    if any(_marginals(drawing, values) for values in samples.T) or _joints(drawing, samples):
        return WrongAnswer(*hint)
    if sum(bool(panel.bars) for panel in drawing.plots) >= 2:
        return common.other_data("samples")
    return common.unrelated(
        "samples", "Draw a histogram of each column, and one column against the other."
    )


def _marked(drawing: Drawing, scales: list[Scale], wanted: Floats | float, values: Floats) -> bool:
    return any(_among(wanted, _marks(drawing, scale), values) for scale in scales)


def _among(wanted: Floats | float, marks: Floats, values: Floats) -> bool:
    gaps = abs(np.atleast_1d(wanted)[:, None] - marks)
    return bool((gaps <= NEAR * values.std()).any(axis=1).all())


def _marks(drawing: Drawing, scale: Scale) -> Floats:
    """The places that are singled out along an axis, on its panel or on a twin of that."""
    own = scale.panel
    panels = [p for p in drawing.panels if p.figure == own.figure and np.allclose(p.box, own.box)]
    axis = (own.x, own.y)[scale.along]
    kinds = (np.unique(kind) for panel in panels for kind in _pointers(panel, scale.along))
    marks = np.concatenate([[], *(kind for kind in kinds if len(kind) <= MOST_MARKS)])
    return np.asarray(marks[axis.covers(marks)])


def _pointers(panel: Panel, along: int) -> Iterator[list[float]]:
    """Places that are pointed out by lines, by the ends of shading, by markers and by ticks."""
    crossing = [line for line in panel.lines if line.vertical != along]
    alike = Counter(line.span for line in crossing)  # tells a rug from lines drawn beside it
    yield [line.position for line in crossing if alike[line.span] <= MOST_MARKS]
    yield [end for line in panel.lines if line.vertical == along for end in line.span]
    outlines = [region.outline[:, along] for region in panel.regions if len(region.outline)]
    yield [end for places in outlines for end in (places.min(), places.max())]
    few = (s.xy[s.seen, along] for s in panel.series if s.marked and len(s.xy) <= MOST_MARKS)
    yield [place for places in few for place in places]
    yield [(text.x, text.y)[along] for text in panel.texts if text.seen]
    ticks = (panel.x, panel.y)[along].ticks
    if not np.allclose(np.diff(ticks, n=2), 0):  # Matplotlib's own are evenly spaced
        yield list(ticks)


def _written(drawing: Drawing, wanted: Floats, values: Floats) -> bool:
    """Whether a panel's words give the quantiles, or the median with a margin on each side."""
    low, median, high = wanted
    for panel in drawing.panels:
        words = " ".join([panel.title, panel.x.label, *(text.text for text in panel.texts)])
        numbers = np.array(re.findall(r"-?\d{1,9}\.\d+", words.replace("−", "-")), dtype=float)
        forms = wanted, np.array([median, low - median, high - median])
        if len(numbers) <= MOST_MARKS and any(_among(form, numbers, values) for form in forms):
            return True
    return False


def _misplaced(drawing: Drawing, scales: list[Scale], samples: Floats, column: int) -> WrongAnswer:
    values, other = samples[:, column], samples[:, 1 - column]
    about = f"The marks for column {column}"
    if _marked(drawing, scales, values.mean() + values.std() * np.array([-1, 1]), values):
        return WrongAnswer(
            "deviations-for-quantiles",
            f"{about} stand one standard deviation from the mean.",
            "That is near the quantiles for Gaussian data only. Use `np.quantile`.",
        )
    if _marked(drawing, scales, np.percentile(values, LEVELS), values):
        return WrongAnswer(
            "percent-for-fraction",
            f"{about} all stand at the very bottom of its range.",
            "`np.percentile` takes 16, 50 and 84; `np.quantile` takes 0.16, 0.5 and 0.84.",
        )
    if _marked(drawing, scales[:1], np.quantile(other, LEVELS), values):
        return WrongAnswer(
            "quantiles-of-other-column",
            f"{about} stand at the quantiles of column {1 - column}.",
            "Work out the quantiles of each column by itself.",
        )
    if _marked(drawing, scales[:1], np.quantile(samples, LEVELS), values):
        return WrongAnswer(
            "columns-pooled",
            f"{about} stand at the quantiles of both columns taken together.",
            "Give `np.quantile` one column, or pass `axis=0`.",
        )
    if _marked(drawing, [Scale(scales[0].panel, 1 - scales[0].along)], np.median(values), values):
        return WrongAnswer(
            "quantiles-turned",
            f"{about} run the wrong way, so they mark heights of its histogram.",
            "An upright histogram needs `axvline`, and a sideways one `axhline`.",
        )
    return WrongAnswer(
        "quantiles-missing",
        f"The 16, 50 and 84 % quantiles of column {column} are not all marked.",
        "Draw a line across its histogram at each. `corner.corner` takes them as `quantiles=`, "
        "in fractions.",
    )
