"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "kde_rectangle"
points = 0

@test_case(points=None, hidden=False)
def test_three_bumps(env):
    data = np.array([[0.0, 0], [1, 2], [3, 2]])
    accuracy = check.Close(relative=0, absolute=0.0005)
    check.returns(env, 'kde_rectangle', ((0.0, 3.0), (1.0, 3.5), data, 0.6), 0.46576, accuracy, "Find each bump's volume over the box, and then average. `x_range` goes with column 0.")
    check.returns(env, 'kde_rectangle', ((1.5, 2.5), (-1.0, 1.0), data, 1.5), 0.050578, accuracy, 'No observation lies in this box, but part of every bump does.')
