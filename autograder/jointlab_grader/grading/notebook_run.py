"""Runs a notebook's cells in a worker, and gives access to its state at each check."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from jointlab.verdict import WrongAnswer
from jointlab_grader.grading.meter import OUT_OF_TIME, Breach, Budget
from jointlab_grader.grading.remote import Failed, Remote
from jointlab_grader.grading.workers import Workers
from jointlab_grader.model.course import Homework
from jointlab_grader.model.results import CellFailure
from jointlab_grader.model.work import Cell, Work
from jointlab_grader.worker import scratch

MAX_RESTARTS = 25
_SHOWN_SOURCE = 2000
_CHECK = re.compile(
    r"""^[^#\n]{0,200}?\.check\(\s*(?:question\s*=\s*)?["'](\w+)["']""", re.MULTILINE
)
_ONLY_CHECKS = re.compile(r"""(?:grader\.check\("\w+"\)\s*)*""")
_DEFINED = re.compile(r"^(?:def (?=\w+\()|(?=\w+ *=[^=]))(\w+)", re.MULTILINE)
_LAST_CELL = Cell("code", "get_ipython().resume_cells()")


class NotebookRun:
    """A position is a number of cells run; `end` is all of them.

    With forks, every cell has run before the first hidden input is sent, to a snapshot taken at
    the check. So no cell can show a hidden input, whatever the notebook does to its worker.
    Without forks the one worker is simply advanced from check to check.
    """

    def __init__(
        self, workers: Workers, homework: Homework, work: Work, budget: Budget, questions: list[str]
    ) -> None:
        self._workers = workers
        self.homework = homework
        self._work = work
        self._budget = budget
        self._cells = (*work.cells, _LAST_CELL)
        self._skipped = _needless(homework, work)
        self.end = len(self._cells)
        self.checks = dict.fromkeys(questions, self.end)
        for position, cell in enumerate(work.cells, start=1):
            if cell.kind == "code":
                found = self.checks.keys() & _CHECK.findall(cell.source)
                self.checks.update(dict.fromkeys(found, position))
        self.values: dict[str, Any] = {}  # the answers that were not functions at their checks
        self._failures: dict[int, CellFailure] = {}
        self._cut_short: dict[int, int] = {}  # cell → how many of its statements are safe to run
        self._worker: Remote | None = None
        self._snapshots: dict[str, Remote] = {}
        self._position = self._furthest = self._restarts = 0

    def start(self) -> None:
        if self._workers.forks:
            self.finish()

    def finish(self) -> None:
        if self._furthest < self.end or not self._worker:
            self._advance(self.end)

    def failures(self) -> tuple[CellFailure, ...]:
        return tuple(self._failures[index] for index in sorted(self._failures))

    def why_blank(self, question: str) -> str:
        """Advice on an answer that has no value, if the notebook shows the reason."""
        cells = [i for i, cell in enumerate(self._work.cells) if question in _defined(cell)]
        if not cells:
            return "No code cell defines this name. Check its spelling and the cell's type."
        failure = next((self._failures[i] for i in cells[::-1] if i in self._failures), None)
        return f"Cell {failure.number} should define it, but that cell failed." if failure else ""

    @contextmanager
    def state(self, question: str, *, at_end: bool, keep: bool) -> Iterator[Remote]:
        """A worker as it was at the question's check, or at the end. `keep` saves it for later."""
        if not self._workers.forks:
            yield self._advance(self.end if at_end else self.checks[question])
            return
        assert self._worker
        snapshot = None if at_end else self._snapshots.pop(question, None)
        snapshot = snapshot or self._worker.fork()
        files = scratch.contents(snapshot.folder) or {}
        try:
            yield snapshot
        finally:
            if keep and not at_end and snapshot.alive:
                self._snapshots[question] = snapshot
            else:
                snapshot.close()
            scratch.remove_new(snapshot.folder, files)

    def _advance(self, position: int) -> Remote:
        while True:
            if not (self._worker and self._worker.alive) or self._position > position:
                self.close()
                files = {**self._work.helpers, **self.homework.given_files}
                self._worker = Remote.start(self._workers, files, self._budget)
                self._position = 0
            if self._position == position:
                return self._worker
            self._position += 1
            self._run_cell(self._worker, self._position - 1)
            if self._worker.alive:
                self._furthest = max(self._furthest, self._position)

    def _run_cell(self, worker: Remote, index: int) -> None:
        cell, limit = self._cells[index], self._budget.limits.cell_seconds
        if cell.kind != "code":
            return
        try:
            if index not in self._skipped:
                # A cell that has finished once keeps its full time when it must be run again.
                seconds = limit if index < self._furthest else self._budget.allowance(limit)
                self._send(worker, index, seconds)
        except Failed as error:
            self._note(index, f"{error.problem}\n{error.advice}")
        except Breach as breach:
            self._note(index, f"The cell {breach}")
            self._cut(index, worker, breach)
        for name, position in self.checks.items():
            if position == index + 1 < self.end and worker.alive and self._workers.forks:
                self._keep_answer(worker, name)

    def _send(self, worker: Remote, index: int, seconds: float) -> None:
        statements = self._cut_short.get(index)
        if statements != 0:
            try:
                source = self._cells[index].source
                worker.ask(seconds, do="run", source=source, statements=statements)
            finally:
                worker.meter.kill_strays()

    def _cut(self, index: int, worker: Remote, breach: Breach) -> None:
        """When the notebook is run again, this cell stops where an exception would have left it."""
        again = index in self._cut_short
        self._cut_short[index] = 0 if again else worker.statement
        if not worker.alive:
            self._restarts += 1
            if self._restarts >= MAX_RESTARTS or breach.cause == OUT_OF_TIME:
                self._cut_short.update(dict.fromkeys(range(index, self.end), 0))

    def _keep_answer(self, worker: Remote, question: str) -> None:
        """A value is fetched now. A function needs a snapshot, which costs far more."""
        seconds = self._budget.allowance(self._budget.limits.call_seconds)
        try:
            match worker.ask(seconds, do="look", name=question):
                case (False, value):
                    self.values[question] = value
                case _:
                    self.values.pop(question, None)
                    self._snapshots[question] = worker.fork()
        except WrongAnswer:  # the notebook has broken its worker; the question is judged at the end
            self.checks[question] = self.end

    def _note(self, index: int, error: str) -> None:
        if self._cells[index] is _LAST_CELL:
            return
        source = self._cells[index].source[:_SHOWN_SOURCE]
        failure = CellFailure(number=index + 1, source=source, error=error.strip())
        self._failures.setdefault(index, failure)

    def close(self) -> None:
        if self._worker:
            self._worker.meter.kill_all()
            for remote in (self._worker, *self._snapshots.values()):
                remote.close()
            scratch.remove_tree(self._worker.folder)
        self._worker, self._snapshots = None, {}


def _needless(homework: Homework, work: Work) -> set[int]:
    """Checks, unchanged demonstrations, and untouched blanks that would erase an answer above."""
    demonstrations = {_normal(cell.source) for cell in homework.demonstration_cells}
    given = {_normal(cell.source) for cell in homework.blank_cells}
    questions = {question.name for question in homework.automatic}
    needless, blanks, answered = set(), {}, {}
    for index, cell in enumerate(work.cells):
        source, names = _normal(cell.source), _defined(cell) & questions
        if _ONLY_CHECKS.fullmatch(cell.source) or source in demonstrations:
            needless.add(index)
        elif source not in given:
            answered.update(dict.fromkeys(names, index))
        elif names:
            blanks[index] = names.pop()
    return needless | {i for i, name in blanks.items() if answered.get(name, i) < i}


def _defined(cell: Cell) -> set[str]:
    return set(_DEFINED.findall(cell.source)) if cell.kind == "code" else set()


def _normal(source: str) -> str:
    """Without the blank lines and trailing spaces that editors and exports change."""
    return "\n".join(line.rstrip() for line in source.splitlines() if line.strip())
