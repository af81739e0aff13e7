"""What a forked worker gives up before any student code runs. Linux only.

Landlock, or on Gradescope a user of its own, guards files. Seccomp guards everything else.
"""

import ctypes
import errno
import json
import os
import resource
import socket
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import landlock
import psutil

from jointlab_grader.worker import headroom

# Computing, threads, and files by name or descriptor. Absent on purpose: sockets, signals to
# processes, exec, links, changes of mode, owner or time, shared memory, and leaving the group.
_ALLOWED = """
    access arch_prctl brk chdir clock_getres clock_gettime clock_nanosleep close close_range dup
    dup2 dup3 epoll_create1 epoll_ctl epoll_pwait epoll_wait eventfd2 exit exit_group faccessat
    faccessat2 fchdir fdatasync fstat fstatfs fsync ftruncate futex getcpu getcwd getdents64
    getegid geteuid getgid getitimer getpeername getpgid getpid getppid getrandom getrlimit
    getrusage getsockname getsockopt gettid gettimeofday getuid lseek lstat madvise mkdir mkdirat
    mmap mprotect mremap munmap nanosleep newfstatat pause pipe pipe2 poll ppoll pread64 pselect6
    pwrite64 read readlink readlinkat readv recvfrom recvmsg rename renameat renameat2
    restart_syscall rmdir rseq rt_sigaction rt_sigprocmask rt_sigreturn sched_getaffinity
    sched_yield select sendto set_robust_list set_tid_address setitimer alarm sigaltstack stat
    statx sysinfo time times umask uname unlink unlinkat wait4 waitid write writev
"""
_CLONE_NAMESPACES_OR_PARENT = 0x7E02_8000
_FCNTL_DUP_AND_FLAGS = (0, 1, 2, 3, 4, 1030)  # not F_SETOWN, which can aim a signal
_IOCTL_CLOEXEC_AND_BLOCKING = (0x5450, 0x5451, 0x5421)
_OPEN_FILES = 128
_SET_DUMPABLE = 4


def has_landlock() -> bool:
    ctypes.set_errno(0)  # the library takes any stale error number for a failure
    try:
        return bool(landlock.landlock_abi_version() >= 1)
    except landlock.LandlockError:
        return False


@cache
def system_call_filter() -> Any:
    """Raises RuntimeError if libseccomp is not installed."""
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(call: str, *conditions: Any) -> None:
        rules.add_rule(seccomp.ALLOW, call, *conditions)

    def masked(index: int, mask: int, value: int) -> Any:
        return seccomp.Arg(index, seccomp.MASKED_EQ, mask, value)

    for call in _ALLOWED.split():
        allow(call)
    for command in _FCNTL_DUP_AND_FLAGS:
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))
    for command in _IOCTL_CLOEXEC_AND_BLOCKING:
        allow("ioctl", seccomp.Arg(1, seccomp.EQ, command))
    allow("prlimit64", seccomp.Arg(2, seccomp.EQ, 0))  # to read a limit, not to set one
    allow("socketpair", masked(1, 0xF, socket.SOCK_STREAM))  # for asyncio; it reaches nobody
    allow("clone", masked(0, _CLONE_NAMESPACES_OR_PARENT, 0))
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")  # the C library then uses clone
    # Before Linux 6.2, Landlock lets a file that is opened only to read be truncated.
    allow("openat", masked(2, os.O_TRUNC, 0))
    allow("openat", masked(2, os.O_ACCMODE, os.O_WRONLY))
    allow("openat", masked(2, os.O_ACCMODE, os.O_RDWR))
    return rules


def prepare(rules_file: str) -> None:
    """Builds in the warm process what workers share. If that fails, so does their `restrict`."""
    with suppress(RuntimeError, OSError):
        system_call_filter()
        if has_landlock():
            shared_rules(rules_file)


def restrict(setup: dict[str, Any]) -> None:
    with suppress(OSError):  # when memory runs out, the kernel should pick the worker
        Path("/proc/self/oom_score_adj").write_text("1000")
    megabytes = setup["memory_mb"] * (1 + headroom.SHARE)  # the server keeps that share back
    for kind, limit in (
        (resource.RLIMIT_AS, psutil.Process().memory_info().vms + megabytes * 2**20),
        (resource.RLIMIT_FSIZE, setup["disk_mb"] * 2**20),
        (resource.RLIMIT_CPU, 2 * setup["submission_seconds"] + 10),  # if all else has died
        (resource.RLIMIT_CORE, 0),
    ):
        resource.setrlimit(kind, (int(limit), int(limit)))
    if setup["confined"]:
        if has_landlock():
            _restrict_files(setup)
        if user := setup["user"]:
            os.setgroups([])
            os.setgid(user)
            os.setuid(user)
            ctypes.CDLL(None).prctl(_SET_DUMPABLE, 1, 0, 0, 0)  # so that it can still be measured
    resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES, _OPEN_FILES))
    if setup["confined"]:
        system_call_filter().load()


def _restrict_files(setup: dict[str, Any]) -> None:
    """A file must pass both sets of rules. The short one closes the other workers' folders."""
    shared_rules(setup["rules_file"]).apply()
    _rules(setup["beside_scratch"], setup["listable"], setup["scratch"]).apply()


@cache
def shared_rules(file: str) -> landlock.Ruleset:
    """They name every library, so the warm process builds them once, before it forks."""
    return _rules(**json.loads(Path(file).read_bytes()))


def _rules(readable: list[str], listable: list[str], writable: str) -> landlock.Ruleset:
    access = landlock.FSAccess
    rules = landlock.Ruleset()
    folders = [path for path in readable if path.endswith("/")]
    rules.allow(*folders, rules=access.READ_FILE | access.READ_DIR)
    rules.allow(*set(readable).difference(folders), rules=access.READ_FILE)
    rules.allow(*listable, rules=access.READ_DIR)
    rules.allow(os.devnull, rules=access.all_file())
    rules.allow(writable)
    return rules
