"""What every kind of question shares: it becomes an otter test file, and offers sample answers."""

import math
from collections.abc import Callable
from typing import Any

from otter.test_files import test_case

from jointlab.answers import Namespace
from jointlab_grader.model.sample import Sample


class Key:
    # Whether students answer with code, for which samples must be written by hand.
    coded = False

    def __init__(self, name: str) -> None:
        self.name = name
        self.causes: list[str] = []  # of the known mistakes
        self.samples: list[Sample] = []  # those that follow from the key
        self._tests: list[Any] = []

    def as_otter_test(self) -> dict[str, Any]:
        """The globals that make a module an otter test file."""
        tests = {f"test_{number}": test for number, test in enumerate(self._tests, start=1)}
        return {"OK_FORMAT": False, "name": self.name, **tests}

    def _add_test(self, title: str, points: float, test: Callable[[Namespace], None]) -> None:
        if not isinstance(points, int | float) or not 0 <= points < math.inf:
            raise ValueError(f"a step's points are a number, not {points!r}; its title comes first")
        # Otter passes the namespace to a parameter called `env`.
        self._tests.append(test_case(title, points, hidden=True)(lambda env: test(env)))

    def _add_sample(self, title: str, answer: Any, cause: str | None = None) -> None:
        self.samples.append(Sample(self.name, title, f"{self.name} = {answer!r}", cause))
