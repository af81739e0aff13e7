"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "kde_marginal"
points = 0

@test_case(points=None, hidden=False)
def test_three_bumps(env):
    data = np.array([[0.0, 0], [1, 2], [3, 2]])
    accuracy = check.Close(relative=0, absolute=0.0005)
    x = np.array([2.0, 0.0])
    check.returns(env, 'kde_marginal', (x, data, 0.5, 0), [0.072077, 0.301956], accuracy, 'With axis 0, column 0 is kept and column 1 is integrated over the whole line.')
    check.returns(env, 'kde_marginal', (x, data, 1.5, 1), [0.213754, 0.161547], accuracy, 'With axis 1, column 1 is kept and column 0 is integrated over the whole line.')
