"""The workers of macOS and Windows."""

import pytest

from course.using import solved
from jointlab_grader.authoring.samples import as_work
from jointlab_grader.grading.grader import Grader
from jointlab_grader.model.config import Config
from toy import toy_homework

MEDDLING = """
import os, units
left_behind = units.left_behind = np.polyfit = plt.xlabel = 1
plt.rcParams["lines.linewidth"] = 9
np.seterr(all="raise")
kept_open = open("kept", "w")
raise RuntimeError(os.getpid())
"""
LOOKING = """
import os, units
assert "left_behind" not in {*globals(), *vars(units)} and not os.path.exists("kept")
assert callable(np.polyfit) and callable(plt.xlabel)
assert plt.rcParams["lines.linewidth"] != 9 and np.geterr()["divide"] != "raise"
raise RuntimeError(os.getpid())
"""


def error_of(grader, cell):
    work = as_work(solved(toy_homework(), double_rise=cell))
    return grader.grade(toy_homework(), work, only=[]).cell_failures[0].error


@pytest.mark.parametrize("own_code", [True, False])
def test_only_our_own_code_shares_a_process_and_it_finds_nothing_left(own_code):
    with Grader(Config(), confined=False, forks=False, own_code=own_code) as grader:
        first, second = error_of(grader, MEDDLING), error_of(grader, LOOKING)
    assert first.startswith("RuntimeError") and second.startswith("RuntimeError")
    assert (first == second) == own_code
