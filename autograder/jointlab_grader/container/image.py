"""The image: Gradescope's system and libraries, with neither the grader nor a course."""

import hashlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from jointlab_grader.gradescope.bundle import scripts
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError

_TEMPLATES = Path(__file__).with_name("templates")
_FROM_GRADESCOPE = ("setup.sh", "requirements.txt", "requirements.pins")
_STDERR = 2


def ready_image(program: str, homework: Homework) -> str:
    """Its name, which changes with all that it is made from. It is built if it is not there."""
    recipe = _recipe(homework)
    name = "jointlab:" + hashlib.sha256(json.dumps(recipe).encode()).hexdigest()[:12]
    if subprocess.run([program, "image", "inspect", name], capture_output=True).returncode:
        _build(program, name, recipe)
    return name


def _recipe(homework: Homework) -> dict[str, str]:
    for_gradescope = scripts(homework)
    return {
        **{name: for_gradescope[name].decode() for name in _FROM_GRADESCOPE},
        **{name: (_TEMPLATES / name).read_text("utf-8") for name in ("Dockerfile", "start.py")},
    }


def _build(program: str, name: str, recipe: dict[str, str]) -> None:
    print(
        f"Building the image {name}, in which notebooks are graded here. "
        "This is done once, and takes a few minutes, the network and 1.2 GB of disk.",
        file=sys.stderr,
        flush=True,
    )
    with tempfile.TemporaryDirectory(prefix="jointlab-") as folder:
        for file, text in recipe.items():
            Path(folder, file).write_bytes(text.encode())  # with Linux's line ends
        command = [program, "build", "--force-rm", "--tag", name, folder]
        if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=_STDERR).returncode:
            raise UsageError(
                "the image could not be built, for the reason above. "
                "Check the network and the free disk, and run the same command again."
            )
