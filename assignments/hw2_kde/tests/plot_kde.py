"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "plot_kde"
points = 0

@test_case(points=None, hidden=False)
def test_a_bell(env):
    from scipy.stats import norm
    from jointlab.plot_checks import kde
    bell = np.random.default_rng(0).permutation(norm.ppf(np.linspace(0.005, 0.995, 100), 0.45, 0.1))
    rules = kde.Rules(lambda x, data, h: norm.pdf(x, 0.45, np.hypot(0.1, h)))
    check.plot(env, 'plot_kde', (bell, 0.07, 0.35, 0.6), rules.shows_histogram, rules.shows_curve, rules.shades)
