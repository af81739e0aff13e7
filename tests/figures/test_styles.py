"""Model-written answers to every plot question, through the homeworks' own hidden tests.

In styles.txt, a heading gives a function's signature and its first line. Each line under it is
`right` or a cause, and then the rest of the function.
"""

import re
from pathlib import Path

import pytest

from jointlab.verdict import WrongAnswer
from jointlab_grader.marking.loading import hidden_cases
from jointlab_grader.model.course import PACKAGED

IMPORTS = """
import corner, matplotlib, matplotlib.pyplot as plt, numpy as np, pandas as pd, scipy
import seaborn as sns
from jointlab_reference.gaussians import gaussian_pdf
from jointlab_reference.kde import kde_pdf, kde_pdf_2d
"""


class Notebook(dict):
    seed = 1


def styles():
    text = (Path(__file__).parent / "styles.txt").read_text(encoding="utf-8")
    for number, line in enumerate(text.splitlines(), start=1):
        if heading := re.fullmatch(r"# ((\w+)\(.*?\)): (.*)", line):
            signature, name, start = heading.groups()
        elif line:
            expected, rest = line.split(" | ", 1)
            code = f"def {signature}:\n    {start}\n    {rest}"
            yield pytest.param(name, code, expected, id=f"{name}, line {number}")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("name", "code", "expected"), list(styles()))
def test_style(name, code, expected):
    (path,) = PACKAGED.root.glob(f"autograder/*/{name}.py")
    names, causes = {"__name__": "__main__"}, []
    exec(IMPORTS + code, names)
    notebook = Notebook(names)
    for case in hidden_cases(PACKAGED.homework(path.parent.name), name):
        try:
            case.body.test_func(notebook)
        except WrongAnswer as verdict:
            causes.append(verdict.cause)
    assert causes == [] if expected == "right" else expected in causes
