"""What a mark depends on, besides the submission."""

import hashlib
import json
import platform
from functools import cache
from importlib.metadata import version
from pathlib import Path

import jointlab
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import PACKAGE, Homework

_LIBRARIES = "corner ipython matplotlib numpy otter-grader pandas scikit-learn scipy seaborn"


@cache
def versions() -> dict[str, str]:
    return {
        "python": platform.python_version(),
        **{name: version(name) for name in _LIBRARIES.split()},
    }


def grading_fingerprint(homework: Homework, config: Config) -> str:
    """Changes with the tests, the code that runs them, the libraries, the seed and the limits."""
    code = (
        Path(jointlab.__file__).parent,
        homework.course.reference,
        *(PACKAGE / part for part in ("grading", "marking", "worker")),
        homework.hidden_tests,
    )
    settings = config.model_dump(include={"seed", "limits"})
    questions = [question.name for question in homework.questions]
    digest = hashlib.sha256(json.dumps([settings, versions(), questions]).encode())
    digest.update(homework.blank_notebook.read_bytes())
    for folder in code:
        for path in sorted(folder.rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()
