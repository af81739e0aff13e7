"""Keeps results.json for Gradescope, and results.pkl for `otter grade`, whole and up to date."""

import json
import pickle
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

lazy from otter.test_files import ExceptionTestFile, GradingResults, TestCase, TestCaseResult

from jointlab_grader.gradescope.results_json import to_gradescope
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import Homework
from jointlab_grader.model.results import Result, Status
from jointlab_grader.model.whole_file import write_whole

_UNFINISHED = (
    "The grader stopped before it had finished, so this is not your final score. "
    "Please tell the course staff."
)


@dataclass
class Outputs:
    folder: Path
    homework: Homework
    config: Config = field(default_factory=Config)
    _so_far: Result | None = None

    def write_so_far(self, result: Result) -> None:
        """What should be left if we are killed now."""
        self._so_far = result
        self._write_unfinished("The grader was stopped. Its output may say why.")

    def write(self, result: Result) -> None:
        if result.status is Status.FAULT:
            print(f"jointlab: {result.message}", file=sys.stderr)
            if result.marks:  # the other questions are marked
                self._so_far = result.model_copy(update={"status": Status.GRADED})
            self._write_unfinished(result.message)
        else:
            self._write(to_gradescope(result, self.homework, self.config), result)

    def _write_unfinished(self, cause: str) -> None:
        """Gradescope shows no message without a score, so it gets the points so far."""
        fault = Result(status=Status.FAULT, message=cause)
        results = to_gradescope(self._so_far or fault, self.homework, self.config)
        results["extra_data"] |= {"status": Status.FAULT.value, "cause": cause}
        self._write({"score": 0, **results, "output": _UNFINISHED}, fault)

    def _write(self, for_gradescope: dict[str, Any], result: Result) -> None:
        write_whole(self.folder / "results.json", json.dumps(for_gradescope, indent=1).encode())
        write_whole(self.folder / "results.pkl", pickle.dumps(self._for_otter(result)))

    def _for_otter(self, result: Result) -> Any:
        """Made of otter's classes alone, as it is read where jointlab may not be installed."""
        if result.status is not Status.GRADED:
            return GradingResults.without_results(
                RuntimeError(f"{result.status}: {result.message}")
            )
        possible = sum(mark.possible for mark in result.marks)
        score, maximum = self.config.automatic_score(round(result.earned, 6), possible)
        files = []
        for mark in result.marks:
            outcomes = [
                TestCaseResult(
                    TestCase(step.title, "", True, step.possible * maximum / possible, None, None),
                    f"{step.problem} {step.advice}".strip() or "Passed.",
                    step.passed,
                )
                for step in mark.steps
            ]
            cases = [outcome.test_case for outcome in outcomes]
            file = ExceptionTestFile(mark.name, f"tests/{mark.name}.py", cases, False)
            file.test_case_results = outcomes
            if self.config.score_threshold is not None:  # otter's total is the sum of the files
                file.update_score(file.possible if score else 0)
            files.append(file)
        return GradingResults(files)
