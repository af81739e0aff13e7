"""Starts workers, and ends them all."""

import itertools
import json
import os
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import Any

import platformdirs

import jointlab
from jointlab_grader.grading import confinement, memory
from jointlab_grader.grading.spawner import Spawner
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import PACKAGE, Course, Homework
from jointlab_grader.model.errors import GraderFault
from jointlab_grader.worker import launch
from jointlab_grader.worker.scratch import remove_tree

_FIRST_USER_ID = 50_000  # no account has these, and containers map ids up to 65,535
_USERS = 10_000


class Workers:
    """A source of workers. With `forks`, it starts the warm process at once."""

    def __init__(
        self,
        config: Config,
        private: Iterable[Path],
        *,
        confined: bool,
        separate_user: bool,
        own_code: bool,
        forks: bool,
        libraries: list[str],
    ) -> None:
        self.forks = forks
        self._spawner = Spawner({**_environment(), "PYTHONMALLOC": "default"})
        # Given the socket of a worker that has finished, if its process may serve again.
        self.take_back = self._spawner.take_back if own_code and not forks else None
        self.closed = False
        self.root = Path(tempfile.mkdtemp(prefix="jointlab-")).resolve()
        self.root.chmod(0o711)  # a separate user must pass through to its own folder
        self._numbers = itertools.cycle(range(_USERS))
        self._separate_user = separate_user
        self._lock = threading.Lock()
        self._ready = False
        self._private = [*private, self.root]
        self._file_rules: dict[Course | None, dict[str, Any]] = {}
        if forks:
            self._start_warm_process(libraries)
        self._setup = {
            **config.limits.model_dump(),
            "memory_mb": memory.ceiling_mb(config.limits),
            "seed": config.seed,
            "confined": confined,
            "listable": [str(folder) for folder in confinement.package_folders()],
        }

    def _start_warm_process(self, libraries: list[str]) -> None:
        # A new program, not a fork: it must hold neither our memory nor our environment.
        sources = {
            Path(jointlab.__file__).parents[1],
            PACKAGE.parent,
            *confinement.package_folders(),
        }
        environment = {
            **_environment(),
            **{
                k: v
                for k, v in os.environ.items()
                if k.startswith(("LD_LIBRARY_", "OPENBLAS_CORE"))
            },
            "HOME": str(self.root),
            "PYTHONPATH": os.pathsep.join(sorted(map(str, sources))),
        }
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._warm = subprocess.Popen(
                [
                    sys.executable,
                    "-m",
                    launch.__name__,
                    str(theirs.fileno()),
                    self.root,
                    *libraries,
                ],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                cwd=self.root,
                env=environment,
                start_new_session=True,  # Ctrl-C is for the grader, which then closes this
            )

    def start(
        self, homework: Homework | None, helpers: Mapping[str, bytes]
    ) -> tuple[socket.socket, dict[str, Any]]:
        """A new worker's socket, and the set-up that it waits for."""
        with self._lock:
            self.check_running()
            if self.forks and not self._ready:
                if not self._control.recv(16):
                    raise GraderFault("the worker process could not start")
                self._ready = True
            course = homework.course if homework else None
            if course not in self._file_rules:
                self._file_rules[course] = self._write_file_rules(course)
            rules = self._file_rules[course]
            # A number comes round again, but never while its last user still has a folder.
            number = next(n for n in self._numbers if not (self.root / str(n)).exists())
            user = _FIRST_USER_ID + number if self._separate_user else None
            files = _beside_the_notebook(helpers, homework.given_files if homework else {})
            scratch = self._make_scratch(self.root / str(number), files, user)
            ours = self._fork(rules["rules_file"]) if self.forks else self._spawner.connection()
        return ours, {**self._setup, **rules, "scratch": str(scratch), "user": user}

    def _write_file_rules(self, course: Course | None) -> dict[str, Any]:
        """For `worker.confine`. Returns their part of a worker's set-up."""
        closed = [*self._private, *(course.staff_folders if course else ())]
        readable = confinement.readable_paths(closed) if self._setup["confined"] else []
        rules = {"readable": readable, "listable": self._setup["listable"]}
        file = self.root / f"rules-{len(self._file_rules)}.json"
        file.write_text(json.dumps({**rules, "writable": str(self.root)}))
        return {"rules_file": str(file), "beside_scratch": confinement.widened(readable, self.root)}

    def _fork(self, rules_file: str) -> socket.socket:
        ours, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(self._control, [os.fsencode(rules_file)], [theirs.fileno()])
        return ours

    def check_running(self) -> None:
        if self.closed or (self.forks and self._warm.poll() is not None):
            raise GraderFault("the process that starts workers has ended")

    @staticmethod
    def _make_scratch(scratch: Path, helpers: Mapping[str, bytes], user: int | None) -> Path:
        scratch.mkdir(mode=0o700)
        for name, content in helpers.items():
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_bytes(content)
        if user:
            for path in (scratch, *scratch.rglob("*")):
                os.chown(path, user, user)
        return scratch

    def close(self) -> None:
        self.closed = True
        if self.forks:
            self._control.shutdown(socket.SHUT_RDWR)
            if not self._ready:
                self._warm.kill()  # it is still importing, and has no workers
            self._warm.wait()
            self._control.close()
        with self._lock:
            self._spawner.close()
            remove_tree(self.root)


def _environment() -> dict[str, str]:
    settings = platformdirs.user_cache_path("jointlab") / "matplotlib"  # and not the user's own
    return {**launch.ENVIRONMENT, "MPLCONFIGDIR": str(settings)}


def _beside_the_notebook(own: Mapping[str, bytes], given: Mapping[str, bytes]) -> dict[str, bytes]:
    """The course's files win over a student's that would take their place."""
    taken = [PurePosixPath(name) for name in given]

    def is_in_the_way(path: PurePosixPath) -> bool:
        return any(path.is_relative_to(other) or other.is_relative_to(path) for other in taken)

    kept = {name: data for name, data in own.items() if not is_in_the_way(PurePosixPath(name))}
    return {**kept, **given}
