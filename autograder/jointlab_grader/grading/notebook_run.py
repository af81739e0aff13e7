"""Runs cells in a worker, and starts again past any statement that ruins it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Self

from jointlab.advice import advice_for
from jointlab.verdict import WrongAnswer
from jointlab_grader.grading.meter import OUT_OF_TIME, TOO_SLOW, Breach, Budget
from jointlab_grader.grading.plan import Cells
from jointlab_grader.grading.remote import Remote, crashed
from jointlab_grader.worker import scratch

MAX_RESTARTS = 25
_MAX_TEXT = 400
_QUICK_SECONDS = 1
_RESUME = "get_ipython().resume_cells()"

Stops = Mapping[int, frozenset[int] | None]  # by cell, the statements not to run; None for all


@dataclass
class CellError:
    text: str
    names: set[str] = field(default_factory=set)  # that a library which we lack would have given


class NotebookRun:
    """A context manager. The cells are run when the worker is first asked for."""

    def __init__(
        self, start: Callable[[], Remote], cells: Cells, budget: Budget, stops: Stops | None = None
    ) -> None:
        self._start = start
        self._cells = cells
        self._budget = budget
        self._stops = dict(stops or {})
        self._worker: Remote | None = None
        self._finished: set[int] = set()
        self._restarts = 0
        self.errors: dict[int, CellError] = {}
        self.too_slow: dict[int, frozenset[int] | None] = {}  # the stops that were for time

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def worker(self) -> Remote:
        """One in which every cell has been run."""
        while not (self._worker and self._worker.alive):
            self.close()
            worker = self._worker = self._start()
            for index in self._cells:
                if worker.alive and self._stops.get(index, frozenset()) is not None:
                    self._run_cell(worker, index)
        return self._worker

    @contextmanager
    def copy(self, *, is_last: bool = False) -> Iterator[Remote]:
        """A worker that may be spoilt. Where there is no fork, it is the worker itself.

        So is the last one, unless running the cells again after a crash would take long.
        """
        worker = self.worker()
        if not worker.can_fork or (is_last and self._budget.spent < _QUICK_SECONDS):
            yield worker
            return
        files = scratch.contents(worker.folder) or {}
        copy = worker.fork()
        try:
            yield copy
        finally:
            copy.close()
            scratch.remove_new(worker.folder, files)

    def _run_cell(self, worker: Remote, index: int) -> None:
        limit = self._budget.limits.cell_seconds
        # A cell that has finished once keeps its full time when it must be run again.
        seconds = limit if index in self._finished else self._budget.allowance(limit)
        stops = sorted(self._stops.get(index) or ())
        try:
            reply = worker.ask(seconds, do="run", source=self._cells[index], stops=stops)
            self._finished.add(index)
            self._note(worker, index, reply)
        except Breach as breach:
            self.errors.setdefault(index, CellError(f"The cell {breach}"))
            self._stop(worker, index, worker.statement, breach.cause)
        except WrongAnswer as verdict:  # the notebook has tampered with its worker
            self.errors.setdefault(index, CellError(str(verdict)))
        finally:
            worker.meter.kill_strays()

    def _note(self, worker: Remote, index: int, reply: object) -> None:
        match reply:
            case None:
                return
            case (str(text), list(names), int() | None as out_of_memory):
                description = f"{text[:_MAX_TEXT]}\n{advice_for(text)}".strip()
                self.errors.setdefault(index, CellError(description, set(map(str, names))))
                if out_of_memory is not None:  # starting again frees all that the statement took
                    worker.close()
                    self._stop(worker, index, out_of_memory, "")
            case _:
                raise crashed()

    def _stop(self, worker: Remote, index: int, statement: int, cause: str) -> None:
        """When the cell is run again, it goes on as if this statement had raised an error."""
        known = self._stops.get(index) or frozenset()
        self._stops[index] = None if statement in known else known | {statement}
        if cause == TOO_SLOW:
            self.too_slow[index] = self._stops[index]
        if not worker.alive:
            self._restarts += 1
            if self._restarts >= MAX_RESTARTS or cause == OUT_OF_TIME:
                self._stops.update({later: None for later in self._cells if later >= index})

    def close(self) -> None:
        if self._worker:
            self._worker.dismiss()
            scratch.remove_tree(self._worker.folder)
        self._worker = None


def with_resumption(cells: Cells) -> Cells:
    """Adds a last cell, numbered -1, that takes up those which lacked a name."""
    return {**cells, -1: _RESUME}
