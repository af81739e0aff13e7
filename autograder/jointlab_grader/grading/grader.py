"""The one grading path. `grade`, `verify` and Gradescope are its callers."""

import logging
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Self

from jointlab.verdict import FAULT
from jointlab_grader.grading import confinement, light_otter
from jointlab_grader.grading.fingerprint import versions
from jointlab_grader.grading.meter import Budget
from jointlab_grader.grading.notebook_run import NotebookRun
from jointlab_grader.grading.remote import Remote
from jointlab_grader.grading.workers import Workers
from jointlab_grader.grading.written import written_answers
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import GraderFault, UsageError
from jointlab_grader.model.results import Mark, Result, Status
from jointlab_grader.model.work import Work
from jointlab_grader.worker import light_numpy
from jointlab_grader.worker.libraries import libraries
lazy from jointlab_grader.grading.examiner import Examiner, checked_in_public
lazy from jointlab_grader.grading.sitting import Sitting
lazy from jointlab_grader.grading.solution import Solution

_log = logging.getLogger(__name__)


class Grader:
    """A context manager that grades notebooks, from any number of threads.

    `private` names paths that student code must not read even if they lie among the libraries.
    `separate_user` is for root in a container that is thrown away: each notebook gets a user of
    its own, and the caller must have closed to other users whatever Landlock would have closed.
    `only_for` names the one notebook that will be graded, so that starting takes less time.
    `own_code` is for a course's solutions and samples: without fork, they may share processes.
    """

    def __init__(
        self,
        config: Config,
        *,
        private: Iterable[Path] = (),
        confined: bool = True,
        separate_user: bool = False,
        own_code: bool = False,
        forks: bool = sys.platform == "linux",
        only_for: Work | None = None,
    ) -> None:
        if confined and (obstacle := confinement.obstacle(separate_user=separate_user)):
            raise _refusal(obstacle)
        self._config = config
        self._confined = confined
        code = _code_of(only_for) if only_for else None
        self._workers = Workers(
            config,
            private,
            confined=confined,
            separate_user=separate_user,
            own_code=own_code,
            forks=forks,
            libraries=libraries(code),
        )
        self._solutions: dict[Homework, Solution] = {}

    def __enter__(self) -> Self:
        try:
            light_otter.put_off_the_rest()
            light_numpy.unlist_the_tools()
            import_module("jointlab_grader.grading.examiner")  # while the workers warm up

            if self._confined:
                self._prove_confinement()
        except BaseException:
            self._workers.close()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        for solution in self._solutions.values():
            solution.close()
        self._workers.close()

    def _prove_confinement(self) -> None:
        budget = Budget(Config().limits, None)
        start = partial(Remote.start, self._workers, None, {}, budget)
        try:
            with NotebookRun(start, {0: confinement.probe_cell()}, budget) as run:
                run.worker()
        except GraderFault as error:
            raise _refusal(str(error)) from error
        if failure := run.errors.get(0):
            raise _refusal(failure.text.removeprefix("RuntimeError: "))

    def grade(
        self,
        homework: Homework,
        work: Work,
        *,
        only: Sequence[str] | None = None,
        before: Mark | None = None,
        public_checks: bool = False,
        pictures: bool = True,
        deadline: float | None = None,
        progress: Callable[[Result], None] = lambda result: None,
    ) -> Result:
        """Never raises: a fault of ours gives a result with that status, and any marks reached.

        `only` limits it to some questions. If that is one, `before` is its earlier mark, which can
        spare a run of the whole notebook. Grading ends by `deadline`, a `time.monotonic()` value.
        `progress` gets the result so far, after the cells and whenever a mark changes.
        """

        names = [q.name for q in homework.automatic if only is None or q.name in only]
        result = Result(status=Status.GRADED, file=work.file, versions=versions())
        marks: dict[str, Mark] = {}

        def note(**news: object) -> None:
            nonlocal result
            result = result.model_copy(update={"marks": tuple(marks.values()), **news})
            progress(result)

        try:
            result = result.model_copy(update={"written": written_answers(homework, work.cells)})
            new_sitting = partial(Sitting, self._workers, homework, work, self._config, deadline)
            if before:
                with closing(new_sitting()) as sitting:  # so that it takes no time from the next
                    examiner = Examiner(sitting, self._solution(homework), pictures)
                    if quick := examiner.mark_again(before):
                        return _with_marks(result, (quick,))
            sitting = new_sitting()
            examiner = Examiner(sitting, self._solution(homework), pictures)
            with closing(sitting):
                failures = sitting.run_cells()
                # These come first, so that nothing hidden can show in them.
                checks = tuple(checked_in_public(sitting, names)) if public_checks else ()
                note(cell_failures=failures, public_checks=checks)
                for mark in examiner.first_marks(names):
                    marks[mark.name] = mark
                    note()
                sitting.whole.close()  # its memory is free for the tries that follow
                for name in names:
                    first, marks[name] = marks[name], examiner.mark(name)
                    if marks[name].steps != first.steps:
                        note()
            self._workers.check_running()  # else it was we who killed the worker
        except Exception as error:
            return result.model_copy(
                update={"status": Status.FAULT, "message": self._fault(error, work), "marks": ()}
            )
        return _with_marks(result, tuple(marks.values()))

    def _solution(self, homework: Homework) -> Solution:
        new = Solution(self._workers, homework, self._config.limits)
        return self._solutions.setdefault(homework, new)

    def _fault(self, error: Exception, work: Work) -> str:
        if self._workers.closed:
            return "Grading was stopped."
        if isinstance(error, GraderFault | OSError):
            return f"The grader failed: {error}."
        # The details may hold a hidden value, so they go to staff only.
        _log.exception("The grader failed on %r", work.file)
        return f"The grader failed with {type(error).__name__}. This is not the notebook's fault."


def _code_of(work: Work) -> str:
    return "\n".join(cell.source for cell in work.cells if cell.kind == "code")


def _with_marks(result: Result, marks: tuple[Mark, ...]) -> Result:
    causes = {
        mark.name: step.problem for mark in marks for step in mark.steps if step.cause == FAULT
    }
    message = " ".join(f"{name} is still to be graded. {cause}" for name, cause in causes.items())
    status = Status.FAULT if causes else Status.GRADED
    return result.model_copy(update={"marks": marks, "status": status, "message": message})


def _refusal(reason: str) -> UsageError:
    return UsageError(f"cannot confine student code here ({reason}). {confinement.WAYS_OUT}")
