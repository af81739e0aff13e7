"""Contours of a Gaussian's density: several ellipses, with its centre and its shape."""

import numpy as np

from jointlab.figures import expect
from jointlab.figures.drawing import Drawing, Floats
from jointlab.figures.expect import Slip
from jointlab.figures.expect.ellipses import Ellipse
from jointlab.figures.expect.fields import refuse_indices
from jointlab.verdict import WrongAnswer

OFF_CENTRE = 0.2  # in standard deviations, along either axis
STRETCH = 1.15  # of one direction against another

MEAN_FORGOTTEN = Slip(
    np.zeros_like, "mean-forgotten", "The contours are centred on the origin.", "Use `mean`."
)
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
        "The exponent of the density holds the inverse of `cov`. An ellipse's width lies along "
        "its angle.",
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


def centred(drawing: Drawing, mean: Floats, cov: Floats) -> list[Ellipse]:
    def find(place: Floats) -> list[Ellipse]:
        reach = OFF_CENTRE * np.sqrt(np.diag(cov))
        return [each for each in expect.ellipses(drawing) if all(abs(each.centre - place) < reach)]

    if found := expect.search(find, mean, [MEAN_FORGOTTEN]):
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
        raise WrongAnswer(
            "fixed-range", "For some Gaussians `mean` is out of view.", advice
        ) from None
    refuse_indices(drawing)
