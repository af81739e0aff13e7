"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "kde_sample"
points = 0

@test_case(points=None, hidden=False)
def test_two_distant_bumps(env):
    data = np.array([[0.0, 10], [10, 0]])
    for d in (1, 2):
        check.numbers(check.call(env, 'kde_sample', data[:, :d], 0.5, 7, np.random.default_rng(0)), (7, d))
    draws = check.numbers(check.call(env, 'kde_sample', data, 0.5, 4000, np.random.default_rng(0)), (4000, 2))
    first = draws[draws[:, 0] < 5]
    check.that(1750 < len(first) < 2250, 'With two observations, about half of the draws should lie near each.')
    check.that(np.allclose(first.mean(axis=0), [0, 10], atol=0.1), 'The draws near (0, 10) should be centred on it.', 'Both coordinates must come from the same observation.')
    check.that(np.allclose(first.std(axis=0), 0.5, atol=0.05), 'With a bandwidth of 0.5, the draws near one observation should have standard deviation 0.5.')
    check.that(abs(np.corrcoef(first.T)[0, 1]) < 0.15, 'The draws near one observation should form a round cloud.', 'Each coordinate needs its own noise.')
