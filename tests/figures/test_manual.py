"""The example in docs/plots.md, exactly as it is printed there."""

import re
from pathlib import Path

import numpy as np
import pytest

from figures.judging import causes, draw
from jointlab.figures import expect

MANUAL = Path(__file__).parents[2] / "docs" / "plots.md"
EXAMPLE = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)[0]

START = """
_, (left, right) = plt.subplots(1, 2); left.set(xlabel='x', ylabel='y')
slope, intercept = np.polyfit(x, y, 1); fit = slope * x + intercept
"""
DOTS, LINE, HIST = "left.scatter(x, y)\n", "left.plot(x, fit)\n", "right.hist(y - fit)\n"


@pytest.mark.parametrize(
    ("cause", "code"),
    [
        (None, DOTS + LINE + HIST),
        (None, DOTS + "left.axline((0, intercept), slope=slope)\n" + HIST),
        (None, "sns.regplot(x=x, y=y, ax=left, n_boot=20); sns.histplot(y=y - fit, ax=right)"),
        ("cloud-distorted", "left.scatter(-x, y)\n" + LINE + HIST),
        ("axes-swapped", "left.scatter(y, x)\n" + LINE + HIST),
        ("no-curve", DOTS + HIST),
        ("no-curve", DOTS + "right.plot(x, fit)\n" + HIST),
        ("no-curve", DOTS + "left.axline((0, slope), slope=1.5 * slope)\n" + HIST),
        ("other-data", DOTS + LINE + "right.hist(y)"),
        ("unlabelled-axes", DOTS + LINE + HIST + "left.set_ylabel('')"),
    ],
)
def test_a_fit_with_its_residuals(cause, code, seed):
    names = {}
    exec(EXAMPLE, names)
    (inputs,) = names["question"]._inputs
    x, y = inputs(np.random.default_rng(seed))
    assert causes(draw(START + code, x=x, y=y), [names["shows_fit"]], x, y) == (cause,)


def test_an_unknown_option_is_refused_with_the_choices():
    drawing, values = draw("plt.hist([1, 2, 2, 3])"), np.array([1.0, 2, 2, 3])
    with pytest.raises(ValueError, match="histogram, curve, cumulative"):
        expect.distribution(drawing, values, "the values", forms=["hist"])
    with pytest.raises(ValueError, match="place, shape, layout"):
        expect.cloud(drawing, np.c_[values, values], "the points", keeps="size")


def test_a_curve_has_the_tolerance_that_is_asked_for():
    x = np.linspace(-1, 1, 20)
    rules = [
        lambda drawing: expect.curve(drawing, lambda x: x, x, "the line"),
        lambda drawing: expect.curve(drawing, lambda x: x, x, "the line", tolerance=0.005),
    ]
    assert causes(draw("plt.plot(x, x)", x=x), rules) == (None, None)
    assert causes(draw("plt.plot(x, 1.034 * x)", x=x), rules) == (None, "curve-rescaled")
