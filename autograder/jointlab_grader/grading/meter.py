"""Holds one submission's processes to their limits."""

import io
import os
import signal
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from jointlab.verdict import WrongAnswer
from jointlab_grader.grading import memory
from jointlab_grader.model.config import Limits
from jointlab_grader.model.errors import GraderFault
from jointlab_grader.worker import scratch

TICK_SECONDS = 0.05
_GRACE_SECONDS = 1  # between the interrupt and the kill
_LEAST_SECONDS = 2
_SHARE_OF_A_CPU = 0.45  # what is counted on, before a deadline
_WALL_FACTOR = 20

OUT_OF_TIME = "out-of-time"
TOO_SLOW = "too-slow"


class Breach(WrongAnswer):
    """A limit was passed or the worker died. The problem continues "The cell ..."."""


class Budget:
    """The time that is left to a submission. `deadline` is a `time.monotonic()` value."""

    def __init__(self, limits: Limits, deadline: float | None) -> None:
        self.limits = limits
        self.restart(deadline)

    def restart(self, deadline: float | None) -> None:
        self.deadline = deadline or float("inf")
        self.spent = 0.0

    def left(self) -> float:
        by_the_clock = (self.deadline - time.monotonic()) * _SHARE_OF_A_CPU
        return min(self.limits.submission_seconds - self.spent, by_the_clock)

    def allowance(self, limit: float) -> float:
        """At most a quarter of what is left, so that endless loops cannot starve other answers."""
        return min(limit, max(self.left() / 4, _LEAST_SECONDS))


@dataclass
class _Request:
    pid: int
    allowed: float
    started: float
    used: float = 0
    interrupted: bool = False
    waits_for_us: bool = False


class Meter:
    """Watches a worker and all its descendants, none of which can leave its process group."""

    def __init__(self, leader: int, folder: Path, budget: Budget) -> None:
        self._leader = leader
        self._folder = folder
        self._budget = budget
        self.ours = {leader}  # the worker and its copy; any other member is a stray
        self._base_memory = psutil.Process(leader).memory_info().rss
        self._ignored: set[int] = set()  # other programs, and strays that were killed
        self._present: set[int] = set()
        self._newest = 0
        self._cpu: dict[int, float] = {}
        self._last_tick = time.monotonic()
        self._request: _Request | None = None

    def begin(self, pid: int, allowed: float) -> None:
        if self._budget.left() <= 0:
            raise _no_time_left()
        self._request = _Request(pid, allowed, time.monotonic())

    def charge(self, seconds: float) -> None:
        """For work that we did at the worker's request, in place of the time that it waited."""
        if self._request:
            self._request.used += seconds
            self._request.waits_for_us = True
        self._budget.spent += seconds

    def end(self) -> Breach | None:
        """Checks the disk. Returns the breach if the request was interrupted."""
        request, self._request = self._request, None
        self._check_disk()
        return _too_slow() if request and request.interrupted else None

    def tick(self) -> None:
        """Call often while waiting for the worker. Raises Breach when it must be killed."""
        now, request = time.monotonic(), self._request
        if request is None or now - self._last_tick < TICK_SECONDS:
            return
        waited = min(now - max(self._last_tick, request.started), 2 * TICK_SECONDS)
        self._last_tick = now
        used = self._inspect(0 if request.waits_for_us else waited)
        request.waits_for_us = False
        request.used += used
        self._budget.spent += used
        if self._budget.left() <= 0:
            raise _no_time_left()
        if request.used > request.allowed + _GRACE_SECONDS:
            raise _too_slow()
        if request.used > request.allowed and not request.interrupted:
            request.interrupted = True
            if not psutil.WINDOWS:  # which has no such signal, so there the kill follows
                self.signal(request.pid, signal.SIGINT)
        if now - request.started > _WALL_FACTOR * (request.allowed + _GRACE_SECONDS):
            raise GraderFault("the machine is too busy to time this notebook fairly; grade again")

    def _inspect(self, waited: float) -> float:
        """Checks the other limits, and returns the time used since the last look.

        That is CPU time, or time asleep. Waiting for a busy machine's CPU costs nothing.
        """
        members, cpu, threads, runnable = self.members(), 0.0, 0, False
        for pid in members:
            with suppress(psutil.NoSuchProcess), (process := psutil.Process(pid)).oneshot():
                total = sum(process.cpu_times()[:2])
                cpu += total - self._cpu.get(pid, 0)
                self._cpu[pid] = total
                threads += process.num_threads() - (pid in self.ours)
                # Other systems call a sleeping process running too.
                runnable |= psutil.LINUX and process.status() == psutil.STATUS_RUNNING
        limits = self._budget.limits
        if threads > limits.processes:
            raise Breach(
                "too-many-processes", f"started over {limits.processes} processes or threads."
            )
        # The kernel holds each process to the limit. Only several together can pass it.
        strays, megabytes = members - self.ours, memory.ceiling_mb(limits)
        if strays and memory.shared_out(members) > self._base_memory + megabytes * 2**20:
            raise Breach("too-much-memory", f"used more than {megabytes:g} MB of memory.")
        self._check_disk()
        return cpu if runnable else max(cpu, waited)

    def _check_disk(self) -> None:
        sizes, megabytes = scratch.contents(self._folder), self._budget.limits.disk_mb
        if sizes is None or sum(sizes.values()) >= megabytes * 2**20:
            raise Breach(
                "too-much-disk", f"wrote too many files, or over {megabytes:g} MB of them."
            )

    def members(self) -> set[int]:
        if not hasattr(os, "getpgid"):  # Windows
            return {self._leader}
        newest = _newest_process()
        if newest < self._leader or newest != self._newest:  # else no process has begun since
            self._newest, self._present = newest, set(psutil.pids())
        present = self._present
        self._ignored &= present
        self._ignored |= {pid for pid in present - self._ignored if not self.is_member(pid)}
        return present - self._ignored

    def is_member(self, pid: int) -> bool:
        try:
            return pid == self._leader or os.getpgid(pid) == self._leader
        except ProcessLookupError, OverflowError:
            return False

    def kill_strays(self) -> None:
        for _ in range(2):  # a stray may fork between the look and the kill
            if not (strays := self.members() - self.ours):
                return
            for pid in strays:
                self.signal(pid)
            self._ignored |= strays  # they take a while to go, and must not count against the next

    def signal(self, pid: int, number: int | None = None) -> None:
        """Kills the process, or sends it `number`. The pid is checked, as a worker may lie."""
        with suppress(psutil.NoSuchProcess):
            if self.is_member(pid):
                process = psutil.Process(pid)
                process.kill() if number is None else process.send_signal(number)

    def kill_all(self) -> None:
        if hasattr(os, "killpg"):
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._leader, signal.SIGKILL)
        self.signal(self._leader)


def _newest_process() -> int:
    """0 where the system does not say."""
    with suppress(OSError, ValueError), io.FileIO("/proc/loadavg") as file:
        return int(file.read(100).split()[-1])
    return 0


def _too_slow() -> Breach:
    return Breach(
        TOO_SLOW,
        "did not finish in the time allowed.",
        "Look for a loop that never ends, a long sleep, or an integral over too wide a range.",
    )


def _no_time_left() -> Breach:
    return Breach(
        OUT_OF_TIME,
        "could not be run: the notebook had used all its time.",
        "Mend or remove the slow cells and functions.",
    )
