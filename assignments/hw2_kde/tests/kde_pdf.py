"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "kde_pdf"
points = 0

@test_case(points=None, hidden=False)
def test_three_bumps(env):
    data = np.array([-1.0, 0, 3])
    x = np.array([3.0, -0.5])
    check.returns(env, 'kde_pdf', (x, data, 0.5), [0.265962, 0.322628], advice='At 3, only one bump matters: it has standard deviation 0.5 and area 1/3.')
    check.returns(env, 'kde_pdf', (x, data, 2.0), [0.097075, 0.143269], advice='Does your function use its argument `bandwidth`?')
    check.whole_numbers(env, 'kde_pdf', (np.array([3, 0]), np.array([-1, 0, 3]), 0.5), [0.265962, 0.301956])
