"""The grader imports only part of otter, which must leave the rest usable."""

import subprocess
import sys

SCRIPT = """
import sys
from jointlab_grader.grading.light_otter import put_off_the_rest
put_off_the_rest()
from otter.test_files import test_case
assert not {"IPython", "nbconvert", "nbformat", "pandas"} & set(sys.modules)

import otter.assign, nbformat
assert otter.Notebook and nbformat.current_nbformat == 4
"""


def test_the_rest_is_put_off_and_still_works():
    subprocess.run([sys.executable, "-c", SCRIPT], check=True, timeout=120)
