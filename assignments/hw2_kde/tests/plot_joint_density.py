"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "plot_joint_density"
points = 0

@test_case(points=None, hidden=False)
def test_three_clumps(env):
    from jointlab.plot_checks import kde
    turns = np.exp(2j * np.pi * np.arange(6) / 6)
    tops = 0.5 + 0.5j + 0.25 * turns[::2] * np.exp(0.26j)
    clumps = np.add.outer(tops, np.append(0.04 * turns, 0)).ravel()
    rules = kde.Rules(lambda xy, data, h: sum((np.exp(-abs(xy @ [1, 1j] - top) ** 2 / (2 * h ** 2 + 0.0014)) for top in tops)))
    args = (np.column_stack([clumps.real, clumps.imag]), 0.065, (0.4, 0.7), (0.35, 0.6))
    check.plot(env, 'plot_joint_density', args, rules.shows_map, rules.marks_box, rules.true_bar)
