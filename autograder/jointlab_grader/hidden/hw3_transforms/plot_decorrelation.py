import numpy as np

from jointlab.figures.rules import decorrelation
from jointlab_grader.marking import Plot
from jointlab_reference.moments import centre
from jointlab_reference.transforms import turned_axes


def tall_and_wide(rng):
    """Within the ranges of the notebook's clouds, so that limits chosen for those do no harm.

    One is tall and one is wide, so that no shape of panel gives both equal scales by chance.
    """
    along, across = rng.permutation(np.linspace(-1.5, 1.5, 16)), rng.uniform(-0.4, 0.4, size=16)
    after = centre(np.column_stack([along + rng.uniform(-0.05, 0.05, size=16), across]))
    return after @ turned_axes(rng.uniform(1.1, 1.25)) + [2.4, 2.5], after


question = Plot("plot_decorrelation")
question.case("shows both clouds", 3, tall_and_wide, decorrelation.shows_both)
question.case("side by side", 1, tall_and_wide, decorrelation.side_by_side)
question.case("each with equal scales", 2, tall_and_wide, decorrelation.equal_scales)

globals().update(question.as_otter_test())
