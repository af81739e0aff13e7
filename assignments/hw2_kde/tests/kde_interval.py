"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "kde_interval"
points = 0

@test_case(points=None, hidden=False)
def test_three_bumps(env):
    data = np.array([-1.0, 0, 3])
    accuracy = check.Close(relative=0, absolute=0.0005)
    check.returns(env, 'kde_interval', (1.0, 3.0, data, 0.5), 0.17425, accuracy, 'About half of the bump at 3 is inside, and a little of the bump at 0.')
    check.returns(env, 'kde_interval', (0.5, 2.5, data, 2.0), 0.259285, accuracy, 'No observation lies in this interval, but part of every bump does.')
