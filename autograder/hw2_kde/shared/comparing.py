"""How near an answer must be."""

from dataclasses import dataclass

import numpy as np

from jointlab.compare import agrees
from jointlab_grader.marking import Close, WrongAnswer, numbers


def scale_of(expected):
    """A tall density is allowed an error in proportion."""
    return max(1, np.max(expected))


@dataclass(frozen=True)
class Within:
    """For an answer that may be integrated numerically. One within `roughly` is told so."""

    exactly: float
    roughly: float

    def __call__(self, result, expected):
        if agrees(Close(0, self.exactly * scale_of(expected)), result, expected):
            return
        self.rough(result, expected)
        raise WrongAnswer(
            "not-accurate-enough",
            "The result is close, but not within 0.0005.",
            "A grid must be fine, and an integral from infinity must start well beyond the data. "
            "The normal CDF needs neither.",
        )

    def rough(self, result, expected):
        Close(0, self.roughly * scale_of(expected))(result, expected)


# Students are told 0.0005. The margin is for a method that only just reaches that in the checks.
INTEGRAL = Within(0.002, 0.025)
NEARLY = Close(relative=0.12)  # as with a bandwidth that is a few per cent out


def up_to_a_constant(result, expected):
    found = numbers(result, expected.shape)
    total = found.sum()
    Close(relative=1e-3)(found * (expected.sum() / total if 1e-9 < total < 1e9 else 1), expected)
