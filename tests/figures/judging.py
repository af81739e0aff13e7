"""Runs a snippet as the body of a plotting function, and gives the cause that each rule names."""

from functools import cache

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from sklearn.datasets import load_digits

from jointlab.figures.capture import read_plot
from jointlab.figures.drawing import Drawing
from jointlab.verdict import WrongAnswer

digits = cache(load_digits)


def draw(code, **names):
    """What the snippet draws, after the trip that it makes from the worker to the grader."""
    scope = {"np": np, "pd": pd, "plt": plt, "sns": sns, "digits": digits(), **names}
    return Drawing.from_plain(read_plot(exec, (code, scope)).to_plain())


def causes(drawing, rules, *args):
    """For each rule, the cause of its verdict, or None if it is satisfied."""
    found = []
    for rule in rules:
        try:
            rule(drawing, *args)
            found.append(None)
        except WrongAnswer as verdict:
            assert verdict.problem
            assert verdict.advice
            found.append(verdict.cause)
    return tuple(found)
