"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "components_needed"
points = 0

@test_case(points=None, hidden=False)
def test_halves(env):
    ratios = np.array([0.5, 0.25, 0.125])
    check.returns(env, 'components_needed', (ratios, 0.3), 1)
    check.returns(env, 'components_needed', (ratios, 0.8), 3)
    check.returns(env, 'components_needed', (ratios, 0.75), 2, advice='A total that equals the fraction reaches it.')
