"""Grades the stored work that has no current result, storing each result as it comes."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from threading import Event

from tqdm import tqdm

from jointlab_grader.classroom.store import Store
from jointlab_grader.container.choice import Machine
from jointlab_grader.grading.reuse import Regrade
from jointlab_grader.model.course import Homework
from jointlab_grader.model.students import Attempt
from jointlab_grader.model.work import Work


def grade_waiting(store: Store, homework: Homework, machine: Machine, jobs: int | None) -> set[str]:
    """Returns the fingerprints of the work that it graded. Identical notebooks are graded once."""
    grading = machine.fingerprint()
    store.set("grading", grading)
    readable = [attempt for attempt in store.counting().values() if attempt.notebook]
    waiting = {attempt.work: attempt for attempt in readable if store.grading(attempt) != grading}
    if not waiting:
        return set()
    now = machine.bases()

    def work_of(attempt: Attempt) -> Work:
        work = store.work(attempt, outputs=False)
        assert work, "it has a notebook"
        return work

    to_run = []
    for attempt in waiting.values():
        regrade = Regrade(homework, now, store.result(attempt))
        if regrade.questions:
            to_run.append(attempt)
        else:  # new points or an omission need no notebook
            store.save_result(attempt.work, grading, regrade.result(work_of(attempt), None))
    if not to_run:
        return set(waiting)

    def grade(attempt: Attempt) -> None:
        regrade, work = Regrade(homework, now, store.result(attempt)), work_of(attempt)
        fresh = grader.grade(homework, work, only=regrade.questions, before=regrade.before)
        if not stopping.is_set():  # else the fault is only that we ended its worker
            store.save_result(attempt.work, grading, regrade.result(work, fresh))

    stopping = Event()
    # On Ctrl-C this unwinds from the last line up: drop the queue, end the workers, join.
    with ExitStack() as stack:
        bar = stack.enter_context(
            tqdm(desc="Grading", total=len(to_run), unit=" notebooks", disable=None)
        )
        pool = stack.enter_context(ThreadPoolExecutor(jobs or machine.jobs()))
        grader = stack.enter_context(machine.grader())
        stack.callback(pool.shutdown, wait=False, cancel_futures=True)
        stack.callback(stopping.set)
        bar.unpause()  # the warm-up would spoil the estimate of the time left
        for future in as_completed([pool.submit(grade, attempt) for attempt in to_run]):
            future.result()
            bar.update()
    return set(waiting)
