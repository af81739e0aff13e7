"""Grades the submissions that have no current result, storing each as it finishes."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from jointlab_grader.classroom.store import Store
from jointlab_grader.classroom.students import Handin
from jointlab_grader.grading.fingerprint import grading_fingerprint
from jointlab_grader.intake import Refusal, Submission
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import Homework
from jointlab_grader.model.results import Result, Status
from jointlab_grader.model.work import Work

if TYPE_CHECKING:
    from jointlab_grader.grading.grader import Grader


class Batch:
    """Holds only fingerprints, so its memory does not grow with the notebooks or their results."""

    def __init__(self, homework: Homework, config: Config, store: Store, source: Path) -> None:
        self.homework = homework
        self.config = config
        self.store = store
        self.source = source
        self.grading = grading_fingerprint(homework, config)
        self.handins: dict[str, Handin] = {}
        self.graded_now: set[str] = set()  # fingerprints

    def grade(
        self, submissions: Sequence[Submission], jobs: int, private: Sequence[Path], confined: bool
    ) -> None:
        waiting = deque(submissions)
        while waiting and self._ungraded_work(waiting[0]) is None:
            waiting.popleft()
        if not waiting:
            return
        from jointlab_grader.grading.grader import Grader  # slow, and an unchanged run needs none

        # On Ctrl-C this unwinds from the last line up: drop the queue, end the workers, join.
        with ExitStack() as stack:
            bar = stack.enter_context(
                tqdm(desc="Grading", total=len(waiting), unit=" notebooks", disable=None)
            )
            pool = stack.enter_context(ThreadPoolExecutor(jobs))
            grader = stack.enter_context(Grader(self.config, private=private, confined=confined))
            stack.callback(pool.shutdown, wait=False, cancel_futures=True)
            bar.unpause()  # the warm-up would spoil the estimate of the time left
            for future in as_completed(pool.submit(self._grade, grader, s) for s in waiting):
                future.result()
                bar.update()

    def _ungraded_work(self, submission: Submission) -> Work | None:
        try:
            work = submission.read()
            fingerprint = work.fingerprint()
        except Refusal as refusal:
            problem = Result(status=refusal.status, message=refusal.message)
        except Exception as error:  # our reader's bug must not stop the class
            message = f"The grader could not read the file: {type(error).__name__}: {error}"
            problem = Result(status=Status.FAULT, message=message)
        else:
            self._note(submission, work.file, fingerprint)
            stored = self.store.load_result(fingerprint)
            return None if stored and stored.grading == self.grading else work
        self._note(submission, submission.file, problem=problem)
        return None

    def _grade(self, grader: "Grader", submission: Submission) -> None:
        if (work := self._ungraded_work(submission)) is None:
            return
        fingerprint = self.handins[submission.student].work
        result = grader.grade(self.homework, work)
        if result.status is Status.FAULT:  # never stored, so the next run tries again
            self._note(submission, work.file, fingerprint, result)
        else:
            # Identical notebooks share one result, so it must not name one student's file.
            nameless = result.model_copy(update={"file": ""})
            self.store.save_result(fingerprint, self.grading, nameless)
            self.graded_now.add(fingerprint)

    def _note(
        self, submission: Submission, file: str, work: str = "", problem: Result | None = None
    ) -> None:
        self.handins[submission.student] = Handin(
            source=str(self.source),
            file=file,
            late=submission.late,
            submitted=submission.submitted,
            work=work,
            problem=problem,
        )
