"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "kde_conditional"
points = 0

@test_case(points=None, hidden=False)
def test_three_bumps(env):
    data = np.array([[0.0, 0], [1, 2], [3, 2]])
    accuracy = check.Close(relative=0, absolute=0.0005)
    x = np.array([0.0, 1, 2, 3])
    check.returns(env, 'kde_conditional', (x, 2.0, data, 0.5), [0.054116, 0.399027, 0.107964, 0.399009], accuracy, 'The line y = 2 runs through two of the bumps, so each gets half of the area.')
    check.returns(env, 'kde_conditional', (x, 0.5, data, 1.5), [0.186469, 0.198742, 0.167563, 0.121203], accuracy, 'Divide by the area of the whole slice, which is one number.')
