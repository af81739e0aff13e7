"""What a mark depends on, besides the submission."""

import hashlib
import json
import platform
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from pathlib import Path

import jointlab
from jointlab_grader.grading import confinement, memory
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import PACKAGE, Homework, files_below

_LIBRARIES = "corner ipython matplotlib numpy otter-grader pandas scikit-learn scipy seaborn sympy"
_ENGINE = ("grading", "marking", "model", "worker")


@cache
def versions() -> dict[str, str]:
    return {
        "python": platform.python_version(),
        **{name: version(name) for name in _LIBRARIES.split()},
    }


def grading_fingerprint(homework: Homework, config: Config, *, confined: bool = True) -> str:
    """Changes with the tests, the data, the code that runs them, the libraries and the settings."""
    circumstances = {
        "settings": config.model_dump(include={"seed", "limits"}),
        "memory": memory.ceiling_mb(config.limits),
        "confined": confined,
        "python": platform.python_version(),
        "libraries": _installed(),
        "questions": [(question.name, question.points) for question in homework.questions],
    }
    digest = hashlib.sha256(json.dumps(circumstances).encode())
    for name, path in _files(homework):
        digest.update(name.encode(errors="replace") + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def _installed() -> list[str]:
    """Every library with its version, since an answer may import any that is there."""
    folders = confinement.package_folders()
    return sorted(path.name for folder in folders for path in folder.glob("*.*-info"))


def _files(homework: Homework) -> Iterator[tuple[str, Path]]:
    course = homework.course
    folders = (
        Path(jointlab.__file__).parent,
        *(PACKAGE / part for part in _ENGINE),
        course.reference,
        homework.blank_notebook.parent,
        homework.hidden_tests,
        *(other.hidden_tests / "shared" for other in course.homeworks),
    )
    samples = {homework.hidden_tests / f"{question.name}.md" for question in homework.questions}
    yield "solution", homework.solved_notebook
    yield "outline", homework.outline
    for folder in folders:
        for path in files_below(folder):
            if path not in samples:
                yield path.relative_to(folder).as_posix(), path
