"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "anomaly_scores"
points = 0

@test_case(points=None, hidden=False)
def test_points_off_a_line(env):
    line = np.array([[0.0, 5], [1, 5], [5, 5]])
    points = np.array([[3.0, 5], [1, 7], [2, 1], [4, 6]])
    check.returns(env, 'anomaly_scores', (line, points, 1), [0, 2, 8, 0.5], advice='Each point is rebuilt as its nearest point on the line y = 5. Average its two squared errors.')
    check.returns(env, 'anomaly_scores', (line[:, ::-1], points[:, ::-1], 1), [0, 2, 8, 0.5], advice='Keep the direction of greatest variance, wherever `eig` or `eigh` lists it.')
    check.keeps_arguments(env, 'anomaly_scores', (line, points, 1))
