"""Whole families of mistakes, known by what they do to the result."""

import numpy as np
from scipy.optimize import minimize_scalar

from hw2_kde.shared.mistakes import rewidened
from jointlab_grader.marking import numbers
from jointlab_grader.marking.patterns import in_proportion

# A smaller error than this share may come from a coarse grid, which has its own message.
CLEARLY = 0.1


def wrong_factor(question, reference, advice):
    """For a result with several values, which have the right ratios."""

    def rescaled(result, *args):
        expected = reference(*args)
        factor = numbers(result, expected.shape).sum() / expected.sum()
        return abs(factor - 1) > CLEARLY and in_proportion(result, expected, axis=0)

    question.symptom(
        "wrong-factor",
        "Every value is off by the same factor, so the total probability is not 1.",
        advice,
        when=rescaled,
    )


def wrong_width(question, reference):
    """For a density whose kernels are normal, of any height, but too wide or too narrow."""

    def of_another_width(result, *args):
        def widened(log_factor):
            return rewidened(reference, lambda h, data: h * np.exp(log_factor))(*args)

        def misfit(log_factor):
            heights = widened(log_factor)
            return -(found @ heights) / np.linalg.norm(heights)

        found = numbers(result, (len(args[0]),))
        logs, step = np.linspace(-1.5, 1.5, 13, retstep=True)
        start = min(logs, key=misfit)
        best = minimize_scalar(misfit, bounds=(start - step, start + step)).x
        # Any nearly constant result would pass for very wide kernels.
        return CLEARLY < abs(best) < logs[-1] and in_proportion(found, widened(best), axis=0)

    question.symptom(
        "wrong-width",
        "The kernels are normal bumps, but their standard deviation is not `bandwidth`.",
        "The exponent is `-d**2 / (2 * h**2)` at distance d. Check the 2 and the brackets.",
        when=of_another_width,
    )


def capped(question, reference):
    """For a density at several points."""
    question.mistake(
        "capped-at-one",
        "Densities above 1 are cut down to 1.",
        "A density is no probability. A narrow one must be tall, for its area to be 1.",
        computes=lambda *args: np.minimum(reference(*args), 1),
    )


def above_one(question):
    """For a result that is one probability."""
    question.symptom(
        "probability-above-one",
        "The probability is greater than 1.",
        "Average over the kernels. If you add up heights on a grid, multiply by the cell size.",
        when=lambda result, *args: 1 + CLEARLY < numbers(result, ()) < np.inf,
    )
