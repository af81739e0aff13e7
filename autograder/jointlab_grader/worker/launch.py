"""How a worker comes to be: forked from a warm process, or spawned where fork is not safe."""

import gc
import os
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import psutil

from jointlab_grader.worker.libraries import libraries
from jointlab_grader.worker.scratch import remove_tree

ENVIRONMENT = {
    # With Python's objects in huge pages, a fork takes half as long.
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",
    "PYTHONMALLOC": "malloc",
    # One thread each, as the parallelism is across submissions; fixed hashes, so reruns agree.
    "JOBLIB_MULTIPROCESSING": "0",
    "MALLOC_ARENA_MAX": "1",
    "MKL_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}
_LONGEST_PATH = 4096


def fork_on_request(control: socket.socket, scratch_root: Path, wanted: list[str]) -> None:
    """Forks a worker for each socket that arrives. When the grader is gone, it cleans up."""
    try:
        gc.disable()  # imports make no garbage worth the time
        from jointlab_grader.worker import light_numpy

        light_numpy.unlist_the_tools()
        from jointlab_grader.worker import confine, warm

        shell = warm.warm_shell(wanted, rehearse=wanted == libraries())
        light_numpy.list_the_tools()
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # children are reaped unasked
        control.send(b"ready")
        while True:
            rules_file, descriptors, *_ = socket.recv_fds(control, _LONGEST_PATH, 1)
            if not descriptors:
                break
            confine.prepare(os.fsdecode(rules_file))
            if os.fork() == 0:
                try:
                    control.close()
                    os.setsid()
                    _serve(shell, socket.socket(fileno=descriptors[0]), confine.restrict)
                finally:
                    os._exit(1)  # without running a student's exit handlers
            os.close(descriptors[0])
    finally:
        workers = psutil.Process().children()
        for worker in workers:
            with suppress(ProcessLookupError):
                os.killpg(worker.pid, signal.SIGKILL)
        psutil.wait_procs(workers, timeout=5)
        remove_tree(scratch_root)


def spawned(connection: socket.socket) -> NoReturn:
    """Serves one notebook, and another each time that the grader asks it to leave the last."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the grader, which then ends this
    from jointlab_grader.worker import lending, warm, wire

    shell = warm.warm_shell([], rehearse=False)
    try:
        while True:
            with lending.lent(shell):
                _serve(shell, connection, lambda setup: None)
            wire.Channel(connection).send({"value": None})
    finally:
        os._exit(0)


def _serve(shell: Any, connection: socket.socket, restrict: Any) -> None:
    from jointlab_grader.worker.server import Server
    from jointlab_grader.worker.wire import Channel

    connection.setblocking(True)
    channel = Channel(connection)
    setup = channel.receive(trusted=True)
    nothing = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nothing, standard)
    os.close(nothing)
    restrict(setup)
    Server(shell, channel, setup).serve()


if __name__ == "__main__":
    fork_on_request(socket.socket(fileno=int(sys.argv[1])), Path(sys.argv[2]), sys.argv[3:])
    os._exit(0)  # unloading the libraries would take half a second
