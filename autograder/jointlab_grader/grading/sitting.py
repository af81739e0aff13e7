"""The workers that grading one notebook takes, and what went wrong in them."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from jointlab.verdict import NOT_ANSWERED, WrongAnswer
from jointlab_grader.grading.judge import Judgement, Test, judge
from jointlab_grader.grading.meter import Budget
from jointlab_grader.grading.namespace import RemoteFunction, RemoteNamespace
from jointlab_grader.grading.notebook_run import NotebookRun, with_resumption
from jointlab_grader.grading.plan import Cells, Plan
from jointlab_grader.grading.remote import Remote
from jointlab_grader.grading.solution import StandIns
from jointlab_grader.grading.troubles import Troubles, missing_library
from jointlab_grader.grading.workers import Workers
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import Homework
from jointlab_grader.model.results import CellFailure
from jointlab_grader.model.work import Work

_SHOWN_SOURCE = 2000


@dataclass(frozen=True)
class Try:
    judgement: Judgement
    is_function: bool
    alters_arguments: bool
    untouched: Callable[[], RemoteNamespace]  # for feedback on the answer that was tried
    given: tuple[str, ...] = ()  # the answers that were stood in for
    refused: bool = False  # whether the solution could not be called as the student's version was


class _Samples(NamedTuple):
    question: str
    cells: Cells
    run: NotebookRun
    env: RemoteNamespace


class Sitting:
    """The whole notebook is run once. An answer that loses marks is run again by itself.

    Only the whole run's failures are reported, and it ends before any hidden input is sent. So no
    cell can show one, whatever the notebook does to its worker.
    """

    def __init__(
        self,
        workers: Workers,
        homework: Homework,
        work: Work,
        config: Config,
        deadline: float | None,
    ) -> None:
        self.plan = Plan(homework, work.cells)
        self.deadline = deadline
        # The plan does not see into them, so any answer may use any other.
        self.has_modules = any(
            path.endswith(".py") for path in work.helpers.keys() - homework.given_files.keys()
        )
        self._workers = workers
        self.homework = homework
        self._helpers = work.helpers
        self._seed = config.seed
        self._budget = Budget(config.limits, deadline)
        self._feedback_budget = Budget(config.limits, deadline)  # so that feedback costs no mark
        self._troubles = Troubles(config.limits, workers.root)
        self._for_samples: _Samples | None = None  # only the latest is kept running
        start = self._starter(self._budget)
        self.whole = NotebookRun(start, with_resumption(self.plan.cells), self._budget)

    def run_cells(self) -> tuple[CellFailure, ...]:
        self.whole.worker()
        sources = self.plan.sources
        return tuple(
            CellFailure(number=index + 1, source=sources[index][:_SHOWN_SOURCE], error=error.text)
            for index, error in sorted(self.whole.errors.items())
            if index in sources
        )

    def judge_together(self, tests: list[Test], hidden: bool) -> Iterator[Try]:
        """At the notebook's end, in one worker for as long as that lives."""
        with ExitStack() as stack:
            copies: list[Remote] = []

            def worker() -> Remote:
                if not (copies and copies[-1].alive):
                    stack.close()
                    copies.append(stack.enter_context(self.whole.copy(is_last=hidden)))
                return copies[-1]

            envs = [self._namespace(worker, hidden, test, None) for test in tests]
            for test, env in zip(tests, envs, strict=True):
                for name in test.answers:  # first, since a call may change another answer's value
                    env.get(name)
            for test, env in zip(tests, envs, strict=True):
                attempt = self._try(test, env, self.whole, self.plan.cells)
                if copies:
                    copies[-1].meter.kill_strays()
                yield attempt

    def judge_alone(
        self, test: Test, cells: Cells, hidden: bool, stand_ins: StandIns | None = None
    ) -> Try:
        """In a new worker that runs only these cells, so that nothing else can be in its way."""
        with self._replay(cells, self._budget, stand_ins) as run:
            return self._try(test, self._namespace(run.worker, hidden, test, cells), run, cells)

    def _try(self, test: Test, env: RemoteNamespace, run: NotebookRun, cells: Cells) -> Try:
        judgement = self._explained(judge(test, env), run, cells)
        is_function = any(isinstance(env.get(name), RemoteFunction) for name in test.answers)
        return Try(judgement, is_function, any(env.altered), env.untouched)

    def untouched(self, test: Test, cells: Cells | None) -> RemoteNamespace:
        """A worker and a folder of their own, which get no hidden input and no stand-in."""
        cells = cells or self.plan.ways_to(test.name, whole=test.is_plain)[0]
        if self._for_samples is None or self._for_samples[:2] != (test.name, cells):
            self._close_samples()
            run = self._replay(cells, self._feedback_budget, None)
            env = RemoteNamespace(run.worker, self._feedback_budget, self._troubles, hidden=False)
            self._for_samples = _Samples(test.name, cells, run, env)
        return self._for_samples.env

    def _close_samples(self) -> None:
        if self._for_samples:
            self._for_samples.run.close()

    def close(self) -> None:
        self.whole.close()
        self._close_samples()

    def _replay(self, cells: Cells, budget: Budget, stand_ins: StandIns | None) -> NotebookRun:
        # A statement that took too long is not waited for again, unless a stand-in may mend it.
        stops = None if stand_ins else self.whole.too_slow
        return NotebookRun(self._starter(budget, stand_ins), with_resumption(cells), budget, stops)

    def _starter(self, budget: Budget, stand_ins: StandIns | None = None) -> Callable[[], Remote]:
        def start() -> Remote:
            worker = Remote.start(self._workers, self.homework, self._helpers, budget)
            if stand_ins and budget.left() > 0:
                stand_ins.install(worker)
            return worker

        return start

    def _namespace(
        self, worker: Callable[[], Remote], hidden: bool, test: Test, cells: Cells | None
    ) -> RemoteNamespace:
        """Without `cells`, they are those that the answer needs at the notebook's end."""
        if not hidden:
            return RemoteNamespace(worker, self._budget, self._troubles, hidden=False)
        untouched = partial(self.untouched, test, cells)
        return RemoteNamespace(
            worker, self._budget, self._troubles, hidden=True, seed=self._seed, untouched=untouched
        )

    def _explained(self, judgement: Judgement, run: NotebookRun, cells: Cells) -> Judgement:
        """Where the answer is missing or raises, the cause may lie in a cell."""
        name = judgement.test.name
        if not judgement.broke_down:
            return judgement
        if self.plan.definitions(name) and (trouble := self._trouble_in_cells(name, run, cells)):
            return judgement.blaming(trouble)
        if judgement.causes == {NOT_ANSWERED}:
            return judgement.blaming(self._why_blank(name))
        return judgement

    def _trouble_in_cells(self, name: str, run: NotebookRun, cells: Cells) -> WrongAnswer | None:
        needed = self.plan.ways_to(name)[0].keys() & cells.keys()
        errors = [error for index, error in run.errors.items() if index in needed]
        lacking = {each for error in errors for each in error.names}
        if lacking & {"*", *self.plan.names_behind(name)}:
            return missing_library()
        # Any cell may have written a file that the answer reads.
        anywhere = [error.text for each in (self.whole, run) for error in each.errors.values()]
        texts = [error.text for error in errors]
        return self._troubles.of_disk(anywhere) or self._troubles.of_memory(texts)

    def _why_blank(self, name: str) -> WrongAnswer | None:
        for index, statement in reversed(self.plan.definitions(name).items()):
            advice = f"Cell {index + 1} should define it, but that cell failed."
            if statement.error and index in self.whole.errors:
                problem = f"`{name}` has a syntax error: {statement.error}."
                return WrongAnswer("syntax-error", problem, advice)
            if index in self.whole.errors:
                return WrongAnswer("cell-failed", f"`{name}` has no value.", advice)
        if not self.plan.code_of(name):
            advice = "No code cell defines this name. Check its spelling and the cell's type."
            return WrongAnswer(NOT_ANSWERED, f"`{name}` is not answered yet.", advice)
        return None
