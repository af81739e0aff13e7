"""The solved notebook, kept running in workers of its own, where no student code ever runs."""

import builtins
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any

import numpy as np

from jointlab.answers import Raised
from jointlab.verdict import WrongAnswer
from jointlab_grader.grading.judge import Test, judge
from jointlab_grader.grading.meter import Budget
from jointlab_grader.grading.namespace import RemoteFunction, RemoteNamespace
from jointlab_grader.grading.notebook_run import NotebookRun
from jointlab_grader.grading.plan import Plan
from jointlab_grader.grading.remote import Remote
from jointlab_grader.grading.troubles import Troubles
from jointlab_grader.grading.workers import Workers
from jointlab_grader.model.config import Limits
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import GraderFault


@dataclass(frozen=True)
class RightAnswer:
    """What is known of the solution to one question, from putting it to its tests."""

    is_function: bool
    value: Any
    draws: bool
    calls: list[tuple[Any, ...]]  # the arguments that it is known to take


class Solution:
    """Threads may share it. Nothing is started until a notebook needs it."""

    def __init__(self, workers: Workers, homework: Homework, limits: Limits) -> None:
        self._workers = workers
        self._homework = homework
        self._limits = limits
        self._idle: SimpleQueue[tuple[NotebookRun, Budget]] = SimpleQueue()
        self._answers: dict[str, RightAnswer] = {}
        self.pictures: dict[bytes, str] = {}  # already drawn, by their pickled requests

    @contextmanager
    def namespace(self, deadline: float | None) -> Iterator[RemoteNamespace]:
        """In a copy, so that one student's arguments leave nothing for the next."""
        try:
            run, budget = self._idle.get_nowait()
        except Empty:
            run, budget = self._new_run()
        budget.restart(deadline)
        troubles = Troubles(self._limits, self._workers.root)
        try:
            with run.copy() as worker:
                if trouble := troubles.of_disk(error.text for error in run.errors.values()):
                    raise GraderFault(trouble.problem)
                yield RemoteNamespace(lambda: worker, budget, troubles, hidden=False)
        except BaseException:
            run.close()
            raise
        self._idle.put((run, budget))

    def passes(self, test: Test, deadline: float | None) -> bool:
        with self.namespace(deadline) as env:
            return judge(test, env).is_right

    def answer(self, test: Test, name: str, deadline: float | None) -> RightAnswer:
        if name not in self._answers:
            with self.namespace(deadline) as env:
                value = env.get(name)
                judge(test, env)
            if env.trouble or isinstance(value, WrongAnswer):
                raise GraderFault(f"the solution of {name} could not be run")
            calls = [(do, args) for do, called, args in env.calls if called == name]
            self._answers[name] = RightAnswer(
                is_function=isinstance(value, RemoteFunction),
                value=value,
                draws=any(do == "draw" for do, _ in calls),
                calls=[args for _, args in calls],
            )
        return self._answers[name]

    def _new_run(self) -> tuple[NotebookRun, Budget]:
        homework, budget = self._homework, Budget(self._limits, None)

        def start() -> Remote:
            return Remote.start(self._workers, homework, {}, budget)

        return NotebookRun(start, Plan(homework, homework.solved_cells).cells, budget), budget

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get()[0].close()


class StandIns:
    """Right answers in place of a student's. Only their results cross to the student's worker."""

    def __init__(
        self, answers: dict[str, RightAnswer], solution: Callable[[], RemoteNamespace]
    ) -> None:
        self._answers = answers
        self._solution = solution
        self.used = {name for name, answer in answers.items() if not answer.is_function}
        self.refused = False  # whether one was called in a way that the solution cannot be

    def install(self, worker: Remote) -> None:
        functions = [name for name, answer in self._answers.items() if answer.is_function]
        values = {name: a.value for name, a in self._answers.items() if not a.is_function}
        worker.serve = self._serve
        worker.ask(5, do="stand_in", values=values, functions=functions)

    def _serve(self, request: dict[str, Any]) -> tuple[dict[str, Any], float]:
        """The reply to a stand-in's call, and the seconds that it is charged."""
        solution = self._solution()
        before = solution.budget.spent
        try:
            reply = self._call(solution, request)
        except (WrongAnswer, TypeError, ValueError, KeyError, IndexError) as error:
            if solution.trouble:
                raise solution.trouble from None
            self.refused = True
            kinds = error.kinds if isinstance(error, Raised) else ()
            # The error's text is the solution's, so only its class is passed on.
            reply = {"raises": next((k for k in kinds if hasattr(builtins, k)), "TypeError")}
        return reply, solution.budget.spent - before

    def _call(self, solution: RemoteNamespace, request: dict[str, Any]) -> dict[str, Any]:
        name = request["stand_in"]
        answer = self._answers[name]
        self.used.add(name)
        given = request["args"]
        if answer.calls and request["suits_own"]:  # which may have further parameters
            given = given[: max(map(len, answer.calls))]
        known = [[call[n] for call in answer.calls if n < len(call)] for n in range(len(given))]
        args = tuple(map(_like, given, known, strict=True))
        keywords = {key: _like(value, []) for key, value in request["keywords"].items()}
        if answer.draws:
            return {"figures": solution.ask("figures", name, args=args, keywords=keywords)}
        return {
            "value": RemoteFunction(name, solution)(*args, **keywords),
            "reshaped": list(map(np.ndim, args)) != list(map(np.ndim, given)),
        }


def _like(given: Any, known: list[Any]) -> Any:
    """The argument in a form that the solution is `known` to take: a number may become a row."""
    if isinstance(given, dict) and given.keys() == {"seed"}:
        return np.random.default_rng(given["seed"])
    ranks = {example.ndim for example in known if isinstance(example, np.ndarray)}
    if not ranks:
        return given
    array = np.asarray(given)
    if array.ndim in ranks:
        return array
    return array.reshape(-1, *array.shape[array.ndim + 1 - min(ranks) :])
