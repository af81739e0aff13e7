"""Contours of a Gaussian's density: several ellipses, with its centre and its shape."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from jointlab.figures.drawing import Drawing, Floats
from jointlab.figures.rules import common
from jointlab.figures.rules.ellipses import Ellipse, ellipses_in
from jointlab.verdict import WrongAnswer

OFF_CENTRE = 0.2  # in standard deviations, along either axis
STRETCH = 1.15  # of one direction against another
LARGER = 1.05  # the ratio of areas from which two ellipses count as two
MEND_THE_DENSITY = "If you call `gaussian_pdf`, make sure that it passes its own check."


def centred(drawing: Drawing, mean: Floats, cov: Floats) -> None:
    found = _read(drawing)
    if any(_is_at(ellipse, mean, cov) for ellipse in found):
        return
    if any(_is_at(ellipse, 0 * mean, cov) for ellipse in found):
        raise WrongAnswer(
            "mean-forgotten",
            "The contours are centred on the origin.",
            "They should be centred on `mean`.",
        )
    _refuse_indices(drawing)
    raise WrongAnswer(
        "off-centre",
        "The contours are not centred on `mean`.",
        "Put the first variable across. Use the arguments, not variables from the notebook.",
    )


def shaped(drawing: Drawing, mean: Floats, cov: Floats) -> None:
    found = _read(drawing)
    if _any_like(found, cov):
        return
    _refuse_indices(drawing)
    for shape, verdict in _misshapen(cov):
        if _any_like(found, shape):
            raise verdict
    raise WrongAnswer(
        "wrong-ellipse",
        "The contours are ellipses, but their shape is not that of the density with this `cov`.",
        "Use the argument `cov`. Check that the heights are laid out like the grids: "
        "`density.reshape(x1.shape)`, with no transpose. " + MEND_THE_DENSITY,
    )


def several(drawing: Drawing, mean: Floats, cov: Floats) -> None:
    areas = [e.area for e in _read(drawing) if _is_at(e, mean, cov) or _any_like([e], cov)]
    if not areas:
        shaped(drawing, mean, cov)
    if max(areas) < LARGER * min(areas):
        raise WrongAnswer(
            "one-contour",
            "Only one contour can be seen.",
            "Draw two or more, on a grid that reaches about three standard deviations each way.",
        )


@lru_cache(maxsize=4)  # the rules look at one drawing in turn
def _read(drawing: Drawing) -> list[Ellipse]:
    panels = common.plots_in(drawing)
    if found := [ellipse for panel in panels for ellipse in ellipses_in(panel)]:
        return found
    if any(panel.contours for panel in panels):
        raise WrongAnswer(
            "not-ellipses",
            "There are contours, but none of those in view is an ellipse.",
            "Centre a fine grid on `mean`, reach about three standard deviations each way, and "
            "check that each height belongs to its grid point. Use the arguments, not variables "
            "from the notebook. " + MEND_THE_DENSITY,
        )
    raise WrongAnswer(
        "no-contours",
        "The plot shows no curves of equal density.",
        "Evaluate the density on a grid, and pass it to `contour` or `contourf`.",
    )


def _refuse_indices(drawing: Drawing) -> None:
    """Given the heights alone, Matplotlib numbers the rows and columns from 0."""
    for panel in drawing.plots:
        axes = panel.x, panel.y
        if panel.contours and all(a.low == 0 and a.high >= 9 and a.high % 1 == 0 for a in axes):
            raise WrongAnswer(
                "grids-not-passed",
                "The axes count the grid's rows and columns, not the values of the variables.",
                "Give `contour` both grids as well as the heights: `contour(x1, x2, density)`.",
            )


def _is_at(ellipse: Ellipse, place: Floats, cov: Floats) -> bool:
    return bool(np.all(abs(ellipse.centre - place) < OFF_CENTRE * np.sqrt(np.diag(cov))))


def _any_like(ellipses: list[Ellipse], shape: Floats) -> bool:
    """Whether one of them has this shape, at any size."""
    ratios = (np.linalg.eigvals(np.linalg.solve(shape, each.shape)).real for each in ellipses)
    return any(0 < each.max() < STRETCH**2 * each.min() for each in ratios)


def _misshapen(cov: Floats) -> Iterator[tuple[Floats, WrongAnswer]]:
    """The shapes that known mistakes give."""
    for shape, *hint in (
        (
            np.diag(np.diag(cov)),
            "correlation-ignored",
            "The contours do not tilt, though the variables are correlated.",
            "Use the whole of `cov`: the density is not the product of its marginals.",
        ),
        (
            np.linalg.inv(cov),
            "not-inverted",
            "The contours are long in the direction in which they should be short.",
            "The exponent of the density holds the inverse of `cov`.",
        ),
        (
            cov[::-1, ::-1],
            "axes-swapped",
            "The variables are swapped: the second runs across and the first up.",
            "`contour` wants a row of heights for each value of the second variable.",
        ),
        (
            cov * [[1, -1], [-1, 1]],
            "tilt-reversed",
            "The contours tilt the wrong way.",
            "Check the sign of the cross term, or of the angle.",
        ),
        (
            cov @ cov,
            "variance-for-deviation",
            "The contours point the right way, but are too long and thin.",
            "Their axes are in proportion to the square roots of the eigenvalues.",
        ),
    ):
        yield np.asarray(shape), WrongAnswer(*hint)
