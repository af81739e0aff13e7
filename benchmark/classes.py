"""The synthetic classes that are timed."""

import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from benchmark.commands import run
from jointlab_grader.authoring.synthetic import write_class
from jointlab_grader.model.course import Homework

_FIRST_RELEASE = "9598c87"
_WRITE_AS_RELEASED = """
import pathlib, sys
from jointlab_grader import course, synthetic
name, folder, size, seed = sys.argv[1:]
synthetic.write_class(course.homework(name), pathlib.Path(folder), int(size), int(seed))
"""


@dataclass(frozen=True)
class Classes:
    """A class changes whenever a sample is added. The `released` one stays the same."""

    seed: int
    released: bool

    def write(self, homework: Homework, folder: Path, size: int) -> None:
        if not self.released:
            write_class(homework, folder, size, self.seed)
            return
        with tempfile.TemporaryDirectory() as name:
            source = Path(name)
            run("git", "archive", "--output", source / "release.zip", _FIRST_RELEASE)
            shutil.unpack_archive(source / "release.zip", source)
            path = ":".join(("assignments", "autograder", "reference"))
            command = (sys.executable, "-c", _WRITE_AS_RELEASED, homework.name, folder, size)
            run(*command, self.seed, cwd=source, watch_memory=False, PYTHONPATH=path)
