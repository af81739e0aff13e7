"""What a mark depends on, besides the submission."""

import hashlib
import json
import platform
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from pathlib import Path

import jointlab
from jointlab.definitions import statements
from jointlab_grader.grading import confinement, memory
from jointlab_grader.grading.plan import Plan, demonstrations, given_forms
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import PACKAGE, Homework, files_below

_LIBRARIES = "corner ipython matplotlib numpy otter-grader pandas scikit-learn scipy seaborn sympy"
EVERY_QUESTION = "*"
_ENGINE = ("grading", "marking", "model", "worker")


@cache
def versions() -> dict[str, str]:
    return {
        "python": platform.python_version(),
        **{name: version(name) for name in _LIBRARIES.split()},
    }


def grading_fingerprint(homework: Homework, config: Config, *, confined: bool = True) -> str:
    """Changes whenever a stored result might: then `bases` says which of its marks."""
    questions = [(question.name, question.points) for question in homework.questions]
    everything = [bases(homework, config, confined=confined), questions]
    return _digest([everything, _file_digest(homework.blank_notebook)])


def bases(homework: Homework, config: Config, *, confined: bool = True) -> dict[str, str]:
    """A digest of what each question's mark rests on, and one of what all of them do.

    Points and omissions are in none, since they change no verdict.
    """
    shared = {
        "settings": config.model_dump(include={"seed", "limits"}),
        "memory": memory.ceiling_mb(config.limits),
        "confined": confined,
        "python": platform.python_version(),
        "libraries": _installed(),
        "order": homework.answered_in_order,
        "skipped": sorted(demonstrations(homework)),
        "given": {name: _bytes_digest(data) for name, data in homework.given_files.items()},
        "files": [(name, _file_digest(path)) for name, path in _shared_files(homework)],
    }
    solution = Plan(homework, homework.solved_cells)
    own = {name: _digest(_own(homework, solution, name)) for name in homework.answered_in_order}
    return {EVERY_QUESTION: _digest(shared), **own}


def _own(homework: Homework, solution: Plan, question: str) -> list[object]:
    """Its test, its solution, and any start that the notebook gives to its answer."""
    cells = solution.ways_to(question)[0].values()
    solved = {found.form for cell in cells for found in statements(cell)}
    names = () if question in homework.omitted else solution.answer_names(question)
    given = {form for name in names for form in given_forms(homework)[name]}
    test = _file_digest(homework.hidden_tests / f"{question}.py")
    return [test, sorted(solved | given)]


def _digest(data: object) -> str:
    return _bytes_digest(json.dumps(data).encode())


def _file_digest(path: Path) -> str:
    return _bytes_digest(path.read_bytes())


def _bytes_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def _installed() -> list[str]:
    """Every library with its version, since an answer may import any that is there."""
    folders = confinement.package_folders()
    return sorted(path.name for folder in folders for path in folder.glob("*.*-info"))


def _shared_files(homework: Homework) -> Iterator[tuple[str, Path]]:
    course = homework.course
    folders = (
        Path(jointlab.__file__).parent,
        *(PACKAGE / part for part in _ENGINE),
        course.reference,
        homework.hidden_tests,
        *(other.hidden_tests / "shared" for other in course.homeworks),
    )
    names = {*homework.answered_in_order, *homework.omitted, *(q.name for q in homework.written)}
    own = {homework.hidden_tests / f"{name}.{kind}" for name in names for kind in ("py", "md")}
    for folder in folders:
        for path in files_below(folder):
            if path not in own:
                yield path.relative_to(folder).as_posix(), path
