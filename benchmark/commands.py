"""Runs and times whole commands."""

import compileall
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from jointlab_grader.model.course import PACKAGED

_NOT_IMPORTED = re.compile(r"/tests?/")


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int


def run(
    *command: object, cwd: Path = PACKAGED.root, watch_memory: bool = False, **variables: str
) -> Run:
    """Fails if the command does. Programs are those beside this Python."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = {**os.environ, "PATH": path, **variables}
    with tempfile.TemporaryFile("w+") as log:
        start, peak = time.perf_counter(), 0
        process = subprocess.Popen(
            list(map(str, command)), cwd=cwd, env=environment, stdout=log, stderr=log
        )
        while watch_memory and process.poll() is None:
            peak = max(peak, psutil.Process(process.pid).memory_info().rss)
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.1)
        failed, seconds = process.wait(), time.perf_counter() - start
        log.seek(0)
        output = log.read()
    if failed:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{output[-2000:]}")
    return Run(seconds, peak)


def compile_bytecode(*folders: Path) -> None:
    """A machine that does not keep bytecode would otherwise compile otter on every start."""
    ours = (PACKAGED.root / part for part in ("assignments", "autograder", "reference"))
    libraries = (Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib"))
    for folder in folders or (*libraries, *ours):
        compileall.compile_dir(folder, quiet=2, rx=_NOT_IMPORTED)
