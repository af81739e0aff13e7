"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "empirical_probability"
points = 0

@test_case(points=None, hidden=False)
def test_five_values(env):
    data = np.array([2.0, 1, 4, 2, 3])
    check.returns(env, 'empirical_probability', (data, 1.5, 3.5), 0.6, advice='Return a fraction of all the values.')
    check.returns(env, 'empirical_probability', (data, 2.0, 4.0), 0.4, advice='A value equal to a is out, and one equal to b is in.')
