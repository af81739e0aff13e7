"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "joint_and_marginals"
points = 0

@test_case(points=None, hidden=False, 
    success_message="The format is fine. This check does not say whether the answer is right.")
def test_format_only(env):
    check.choice(env, 'joint_and_marginals', 'ABCDE')
