"""Grades the submissions that have no current result, storing each as it finishes."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import AbstractContextManager, ExitStack
from typing import Protocol

from tqdm import tqdm

from jointlab_grader.classroom.store import Store
from jointlab_grader.course import Homework
from jointlab_grader.errors import UsageError
from jointlab_grader.intake import Refusal, Submission
from jointlab_grader.results import Result, Status
from jointlab_grader.work import Work


class Grades(Protocol):
    def grade(self, homework: Homework, work: Work) -> Result: ...


class Batch:
    """Holds only fingerprints. Notebooks and results are read again when they are needed."""

    def __init__(self, homework: Homework, store: Store, grading: str) -> None:
        self.homework = homework
        self.store = store
        self.grading = grading
        self.submissions: dict[str, Submission] = {}
        self.work: dict[str, str] = {}  # each student's fingerprint, if the file could be read
        self.faults: dict[str, Result] = {}  # by fingerprint; never stored, so tried again
        self._files: dict[str, str] = {}
        self._refusals: dict[str, Result] = {}
        self._waiting: dict[str, Submission] = {}

    @property
    def graded_now(self) -> int:
        return sum(work in self._waiting and work not in self.faults for work in self.work.values())

    def survey(self, submissions: Sequence[Submission]) -> None:
        """Read every submission and note which need grading."""
        for submission in tqdm(submissions, "Reading", leave=False, disable=None, delay=1):
            student = submission.student
            self.submissions[student] = submission
            try:
                work = submission.read()
                fingerprint = work.fingerprint()
            except Refusal as refusal:
                self._refusals[student] = Result(status=refusal.status, message=refusal.message)
            except Exception as error:
                self._refusals[student] = _fault(error)
            else:
                self.work[student], self._files[student] = fingerprint, work.file
                stored = self.store.load_result(fingerprint)
                if stored is None or stored.grading != self.grading:
                    self._waiting.setdefault(fingerprint, submission)

    def grade(self, start: Callable[[], AbstractContextManager[Grades]], jobs: int) -> None:
        """`start` is slow, so it is called only if something is waiting."""
        if not self._waiting:
            return
        # On Ctrl-C the stack unwinds in this order: drop the queue, kill the workers, join.
        with ThreadPoolExecutor(jobs) as pool, start() as grader, ExitStack() as stack:
            stack.callback(pool.shutdown, wait=False, cancel_futures=True)
            bar = stack.enter_context(
                tqdm(total=len(self._waiting), desc="Grading", unit="notebook", disable=None)
            )
            for future in as_completed(
                pool.submit(self._grade_one, grader, fingerprint) for fingerprint in self._waiting
            ):
                future.result()
                bar.update()

    def _grade_one(self, grader: Grades, fingerprint: str) -> None:
        try:
            work = self._waiting[fingerprint].read()
            if work.fingerprint() != fingerprint:
                raise RuntimeError("the file changed during the run")
            result = grader.grade(self.homework, work)
        except UsageError:
            raise
        except Exception as error:
            result = _fault(error)
        if result.status is Status.FAULT:
            self.faults[fingerprint] = result
        else:
            # Identical notebooks share one result, so it must not name one student's file.
            self.store.save_result(
                fingerprint, self.grading, result.model_copy(update={"file": ""})
            )

    def result(self, student: str) -> Result:
        """After a fault, an earlier result of the same work stands."""
        if student not in self.submissions:
            return Result(status=Status.MISSING, message="Nothing is in this download.")
        if student in self._refusals:
            file = self.submissions[student].file
            return self._refusals[student].model_copy(update={"file": file})
        fingerprint = self.work[student]
        if stored := self.store.load_result(fingerprint):
            result = stored.result
        else:
            result = self.faults.get(fingerprint) or _fault(OSError("the stored result is gone"))
        return result.model_copy(update={"file": self._files[student]})

    def fault(self, student: str) -> Result | None:
        return self.faults.get(self.work.get(student, ""))


def _fault(error: Exception) -> Result:
    return Result(status=Status.FAULT, message=f"{type(error).__name__}: {error}")
