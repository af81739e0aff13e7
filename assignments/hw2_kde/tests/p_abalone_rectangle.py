"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "p_abalone_rectangle"
points = 0

@test_case(points=None, hidden=False, 
    success_message="The format is fine. This check does not say whether the answer is right.")
def test_format_only(env):
    p = check.value(env, 'p_abalone_rectangle')
    check.that(0.001 < p < 1, 'This should be a probability that is neither tiny nor 1.', 'The data are in units of 200 mm and 200 g, and length is column 0.')
