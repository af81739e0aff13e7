"""The slowest right method is too slow for a sample answer, so it is tried here."""

import numpy as np
import pytest
from scipy.integrate import dblquad

from jointlab_grader.marking.loading import key
from jointlab_grader.model.course import PACKAGED
from jointlab_reference.kde import kde_pdf_2d


@pytest.mark.slow
def test_four_corners_from_minus_infinity_pass_every_step():
    def kde_rectangle(x_range, y_range, data, bandwidth):
        def density(y, x):
            return kde_pdf_2d(np.array([[x, y]]), data, bandwidth)[0]

        corners = [[dblquad(density, -np.inf, x, -np.inf, y)[0] for y in y_range] for x in x_range]
        return np.diff(np.diff(corners), axis=0).item()

    steps = key(PACKAGED.homework("hw2_kde"), "kde_rectangle").as_otter_test()
    tests = [test for name, test in steps.items() if name.startswith("test_")]
    assert sum(test.points for test in tests) == 8
    for test in tests:
        test.call_func({"kde_rectangle": kde_rectangle})
