"""The one grading path. `grade`, `verify` and Gradescope are its callers."""

import logging
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Self

from jointlab.verdict import WrongAnswer
from jointlab_grader.grading import confinement
from jointlab_grader.grading.fingerprint import versions
from jointlab_grader.grading.meter import Budget
from jointlab_grader.grading.notebook_run import NotebookRun
from jointlab_grader.grading.remote import Remote
from jointlab_grader.grading.workers import Workers
from jointlab_grader.grading.written import written_answer
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import GraderFault, UsageError
from jointlab_grader.model.results import Mark, PublicCheck, Result, Status
from jointlab_grader.model.work import Work

_log = logging.getLogger(__name__)


class Grader:
    """A context manager that grades notebooks, from any number of threads.

    `private` names paths that student code must not read even if they lie among the libraries.
    `separate_user` is for root in a container that is thrown away: each notebook gets a user of
    its own, and the caller must have closed to other users whatever Landlock would have closed.
    """

    def __init__(
        self,
        config: Config,
        *,
        private: Iterable[Path] = (),
        confined: bool = True,
        separate_user: bool = False,
        forks: bool = sys.platform == "linux",
    ) -> None:
        if confined and (obstacle := confinement.obstacle(separate_user=separate_user)):
            raise _refusal(obstacle)
        self._config = config
        self._confined = confined
        self._workers = Workers(
            config, private, confined=confined, separate_user=separate_user, forks=forks
        )

    def __enter__(self) -> Self:
        try:
            from jointlab_grader.grading import judge  # noqa: F401  while the workers warm up

            if self._confined:
                self._prove_confinement()
        except BaseException:
            self._workers.close()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self._workers.close()

    def _prove_confinement(self) -> None:
        try:
            budget = Budget(Config().limits, None)
            with closing(Remote.start(self._workers, {}, budget)) as worker:
                worker.ask(30, do="run", source=confinement.probe_cell(), statements=None)
        except (WrongAnswer, GraderFault) as error:
            raise _refusal(str(error).removeprefix("RuntimeError: ")) from error

    def grade(
        self,
        homework: Homework,
        work: Work,
        *,
        only: Sequence[str] | None = None,
        public_checks: bool = False,
        pictures: bool = True,
        deadline: float | None = None,
        progress: Callable[[Result], None] = lambda result: None,
    ) -> Result:
        """Never raises: a fault of ours gives a result with that status and no marks.

        `only` limits it to some questions. Grading ends by `deadline`, a `time.monotonic()` value.
        `progress` gets the result so far, after the cells and after each question.
        """
        from jointlab_grader.grading.judge import Judge

        names = [q.name for q in homework.automatic if only is None or q.name in only]
        budget = Budget(self._config.limits, deadline)
        result = Result(status=Status.GRADED, file=work.file, versions=versions())
        try:
            written = {
                q.name: written_answer(homework, q.name, work.cells) for q in homework.written
            }
            result = result.model_copy(update={"written": written})
            with closing(NotebookRun(self._workers, homework, work, budget, names)) as run:
                run.start()
                if public_checks:  # first, so that nothing hidden can show in them
                    judge = Judge(run, budget, None, pictures=False)
                    found = {
                        m.name: m for m in judge.marks(homework.public_tests, names, last=False)
                    }
                    checks = tuple(_public_check(found[name]) for name in names)
                    result = result.model_copy(update={"public_checks": checks})
                marks: dict[str, Mark] = {}

                def so_far() -> Result:
                    in_order = tuple(marks[name] for name in names if name in marks)
                    return result.model_copy(
                        update={"marks": in_order, "cell_failures": run.failures()}
                    )

                progress(so_far())
                judge = Judge(run, budget, self._config.seed, pictures)
                for mark in judge.marks(homework.hidden_tests, names, last=True):
                    marks[mark.name] = mark
                    progress(so_far())
                run.finish()
            self._workers.check_running()  # else it was we who killed the worker
            return so_far()
        except Exception as error:
            return result.model_copy(
                update={"status": Status.FAULT, "message": self._fault(error, work)}
            )

    def _fault(self, error: Exception, work: Work) -> str:
        if self._workers.closed:
            return "Grading was stopped."
        if isinstance(error, GraderFault):
            return f"The grader failed: {error}."
        # The details may hold a hidden value, so they go to staff only.
        _log.exception("The grader failed on %r", work.file)
        return f"The grader failed with {type(error).__name__}. This is not the notebook's fault."


def _public_check(mark: Mark) -> PublicCheck:
    problems = (f"{step.problem} {step.advice}".strip() for step in mark.steps if not step.passed)
    return PublicCheck(name=mark.name, problems=tuple(dict.fromkeys(problems)))


def _refusal(reason: str) -> UsageError:
    return UsageError(f"cannot confine student code here ({reason}). {confinement.WAYS_OUT}")
