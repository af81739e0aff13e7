"""A Gaussian's contours, and a corner plot with three quantiles on each marginal."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from jointlab.figures import expect
from jointlab.figures.drawing import ARROWS, Drawing, Floats, Panel
from jointlab.figures.expect import Slip
from jointlab.figures.expect.fields import Ellipse, refuse_indices
from jointlab.figures.expect.verdicts import Found, absent
from jointlab.verdict import WrongAnswer

OFF_CENTRE = 0.2  # in standard deviations, along either axis
STRETCH = 1.15  # of one direction against another

NO_MEAN = Slip(np.zeros_like, "mean-forgotten", "The contours surround the origin.", "Use `mean`.")
MISSHAPEN = [
    Slip(
        lambda cov: cov * np.eye(2),
        "correlation-ignored",
        "The contours do not tilt, though the variables are correlated.",
        "Use the whole of `cov`: the density is not the product of its marginals.",
    ),
    Slip(
        np.linalg.inv,
        "not-inverted",
        "The contours are long in the direction in which they should be short.",
        "The exponent holds the inverse of `cov`. A patch's width lies along its angle.",
    ),
    Slip(
        np.flip,
        "axes-swapped",
        "The variables are swapped: the second runs across and the first up.",
        "`contour` wants a row of heights for each value of the second variable.",
    ),
    Slip(
        lambda cov: cov * [[1, -1], [-1, 1]],
        "tilt-reversed",
        "The contours tilt the wrong way.",
        "Check the sign of the cross term or of the angle, and the order of the rows.",
    ),
    Slip(
        lambda cov: cov @ cov,
        "variance-for-deviation",
        "The contours point the right way, but are too long and thin.",
        "Their axes are in proportion to the square roots of the eigenvalues.",
    ),
]
LEVELS = np.array([0.16, 0.5, 0.84])
NEAR = 0.06  # in standard deviations: room for rounding, and for any definition of a quantile
MOST_MARKS = 16  # among more, as in a rug, no quantile stands out


def centred(drawing: Drawing, mean: Floats, cov: Floats) -> list[Ellipse]:
    def find(place: Floats) -> list[Ellipse]:
        reach = OFF_CENTRE * np.sqrt(np.diag(cov))
        return [each for each in expect.ellipses(drawing) if all(abs(each.centre - place) < reach)]

    if found := expect.search(find, mean, [NO_MEAN]):
        return found
    refuse_indices(drawing)
    advice = "Put the first variable across, and check that each height belongs to its grid point."
    raise WrongAnswer("off-centre", "The contours are not centred on `mean`.", advice)


def shaped(drawing: Drawing, mean: Floats, cov: Floats) -> list[Ellipse]:
    def find(shape: Floats) -> list[Ellipse]:
        found = expect.ellipses(drawing)
        ratios = [np.linalg.eigvals(np.linalg.solve(shape, each.shape)).real for each in found]
        return [e for e, r in zip(found, ratios, strict=True) if 0 < max(r) < STRETCH**2 * min(r)]

    refuse_indices(drawing)
    if found := expect.search(find, cov, MISSHAPEN):
        return found
    problem = "The contours are ellipses, but not of the shape that `cov` gives."
    advice = "Check the density or the ellipse's axes, and lay the heights out like the grids."
    raise WrongAnswer("wrong-ellipse", problem, advice)


def several(drawing: Drawing, mean: Floats, cov: Floats) -> None:
    try:
        found = expect.roughly(shaped, drawing, mean, cov)
    except WrongAnswer:
        found = centred(drawing, mean, cov)
    sizes = [np.linalg.det(ellipse.shape) for ellipse in found]
    if max(sizes) < 1.1 * min(sizes):
        advice = "Draw two or more, on a grid that reaches about three standard deviations."
        raise WrongAnswer("one-contour", "Only one contour can be seen.", advice)


def in_view(drawing: Drawing, mean: Floats, cov: Floats) -> None:
    """For a Gaussian far from the origin, which a fixed grid misses."""
    try:
        expect.ellipses(drawing)
    except expect.Absent:
        flat = [panel for panel in drawing.panels if panel.projection != "3d" and panel.x.ticks]
        if not flat or any(panel.covers(mean[None]).all() for panel in flat):
            raise
        advice = "Work out the grid and any axis limits from `mean` and `cov`."
        raise WrongAnswer("fixed-range", "`mean` can be out of view.", advice) from None
    refuse_indices(drawing)


def _parts(drawing: Drawing, samples: Floats) -> list[Callable[[], Any]]:
    columns = [partial(expect.distribution, drawing, samples[:, i], f"column {i}") for i in (0, 1)]
    return [*columns, partial(expect.joint, drawing, samples, "the joint distribution")]


def marginal(column: int, drawing: Drawing, samples: Floats) -> list[Found]:
    problem = f"No histogram or density curve matches the values of column {column}."
    advice = f"Draw one of `samples[:, {column}]`, with several bins. They need not be Gaussian."
    return expect.part(_parts(drawing, samples), column, "marginal-missing", problem, advice)


def joint_upright(drawing: Drawing, samples: Floats) -> list[Found]:
    problem = "No panel shows how the two columns vary together."
    advice = "Draw the rows of `samples` as markers, a 2D histogram or contours."
    found = expect.part(_parts(drawing, samples), 2, "joint-missing", problem, advice)
    with suppress(expect.Absent):
        centres = np.array([each.centre for each in expect.ellipses(expect.over(drawing, found))])
        is_fitted = (abs(centres - samples.mean(axis=0)) < 0.02 * samples.std(axis=0)).all()
        if is_fitted and all(each.is_outline for each in found):
            raise WrongAnswer("gaussian-fitted", "The contours are those of a Gaussian.", advice)
    return found


def a_median(drawing: Drawing, samples: Floats) -> None:
    """The first step towards the quantiles: the middle one is marked for either column."""
    for column in 0, 1:
        with suppress(WrongAnswer):
            return quantiles(column, drawing, samples, LEVELS[1:2])
    return quantiles(0, drawing, samples)


def quantiles(column: int, drawing: Drawing, samples: Floats, levels: Floats = LEVELS) -> None:
    values, scales = samples[:, column], expect.roughly(marginal, column, drawing, samples)
    wanted, near = np.quantile(values, levels), NEAR * values.std()
    turned = [Found(each.panel, sideways=not each.sideways) for each in scales]

    def find(places: Floats) -> list[Found]:
        return [each for each in scales if _among(places, _marks(drawing, each), near)]

    if expect.search(find, wanted, list(_slips(samples, column))):
        return
    if any(_among(wanted, _marks(drawing, each), near) for each in turned):
        problem = f"The marks for column {column} run the wrong way, so they mark heights."
        advice = "An upright histogram needs `axvline`, and a sideways one `axhline`."
        raise WrongAnswer("quantiles-turned", problem, advice)
    problem = f"The 16, 50 and 84 % quantiles of column {column} are not all marked."
    advice = "Draw a line across its histogram at each. `corner.corner` takes `quantiles=`."
    raise absent(drawing, "quantiles-missing", problem, advice, could_be=ARROWS)


def _slips(samples: Floats, column: int) -> Iterator[Slip]:
    values, marks = samples[:, column], f"The marks for column {column} stand"
    other, spread = samples[:, 1 - column], values.mean() + values.std() * np.array([-1, 1])
    hint = f"{marks} a standard deviation from the mean.", "The data need not be Gaussian."
    yield Slip(lambda _: spread, "deviations-for-quantiles", *hint)
    hint = f"{marks} at the other's quantiles.", "Work them out for each column by itself."
    yield Slip(lambda _: np.quantile(other, LEVELS), "quantiles-of-other-column", *hint)
    hint = f"{marks} at the quantiles of both together.", "Pass one column, or `axis=0`."
    yield Slip(lambda _: np.quantile(samples, LEVELS), "columns-pooled", *hint)
    hint = f"{marks} at the bottom of its range.", "`np.percentile` takes 16, and not 0.16."
    yield Slip(lambda _: np.percentile(values, LEVELS), "percent-for-fraction", *hint)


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


joint = partial(expect.roughly, joint_upright)
CORNER = [joint_upright, *(partial(rule, i) for rule in (marginal, quantiles) for i in (0, 1))]
