"""How much memory this machine or container can give to notebooks, and how much they take."""

import ctypes
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import psutil

from jointlab_grader.model.config import Limits
from jointlab_grader.worker import headroom

_OURS_MB = 480  # the grader, and the libraries that all workers share
_LEAST_MB = 64
_OUR_GROUPS = Path("/proc/self/cgroup")
_CGROUPS = Path("/sys/fs/cgroup")


def ceiling_mb(limits: Limits) -> float:
    """`memory_mb`, or less where that much would get the grader killed."""
    return min(limits.memory_mb, max(_for_notebooks_mb(), _LEAST_MB))


def notebooks_at_once(limits: Limits) -> int:
    """How many can all reach the limit together."""
    return max(int(_for_notebooks_mb() / limits.memory_mb), 1)


def kills_so_far() -> int:
    """How many processes the kernel has killed for want of memory."""
    with suppress(OSError):
        if found := re.search(r"oom_kill (\d+)", Path("/proc/vmstat").read_text()):
            return int(found[1])
    return 0


def shared_out(pids: Iterable[int]) -> int:
    """The bytes of these processes, with each shared page divided among its users. Linux only."""
    total = 0
    for pid in pids if psutil.LINUX else ():
        with suppress(psutil.Error), _reading_as_owner(process := psutil.Process(pid)):
            total += process.memory_full_info().pss
    return total


@contextmanager
def _reading_as_owner(process: psutil.Process) -> Iterator[None]:
    """In Docker, root may not look into another user's process. This changes only our thread."""
    library, user, group = ctypes.CDLL(None), process.uids().real, process.gids().real
    library.setfsgid(group)
    library.setfsuid(user)
    try:
        yield
    finally:
        library.setfsuid(os.geteuid())
        library.setfsgid(os.getegid())


@cache
def machine_mb() -> float:
    return min(psutil.virtual_memory().total, *_container_limits(), 2**62) / 2**20


def _for_notebooks_mb() -> int:
    return int((machine_mb() - _OURS_MB) / (1 + headroom.SHARE))


def _container_limits() -> Iterator[int]:
    """Those of our control group and of each above it, in either version's layout."""
    with suppress(OSError):
        for line in _OUR_GROUPS.read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if controllers in ("", "memory"):
                name = "memory.limit_in_bytes" if controllers else "memory.max"
                group = Path(path.lstrip("/"))
                for folder in (group, *group.parents):
                    with suppress(OSError, ValueError):  # "max" is no limit
                        yield int((_CGROUPS / controllers / folder / name).read_text())
