"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "kde_pdf_2d"
points = 0

@test_case(points=None, hidden=False)
def test_three_bumps(env):
    data = np.array([[0.0, 0], [1, 2], [3, 2]])
    points = np.array([[0.0, 0], [2, 2], [0, 2], [1, 1.5]])
    check.returns(env, 'kde_pdf_2d', (points, data, 0.5), [0.212216, 0.057438, 0.02879, 0.129072], advice='At (0, 0), only one bump matters: it has volume 1/3. Multiply first, and average last.')
    check.returns(env, 'kde_pdf_2d', (points, data, 1.5), [0.032652, 0.041745, 0.031765, 0.042925], advice='Does your function use its argument `bandwidth`?')
