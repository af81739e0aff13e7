"""The pinned libraries, and those that a homework adds."""

import re
from importlib.metadata import PackageNotFoundError, version
from itertools import groupby

from jointlab_grader.model.course import PACKAGED, Homework

PINS = PACKAGED.root / "requirements.txt"  # the engine's own, whatever the course


def pins() -> dict[str, str]:
    """Each package's lines in the engine's requirements."""
    lines = PINS.read_text(encoding="utf-8").splitlines()
    by_package = groupby(lines, key=lambda line: line.partition("==")[0])
    return {package: "\n".join(group) for package, group in by_package}


def extra_requirements(homework: Homework) -> str:
    pinned = pins()
    return "".join(
        f"{pinned.get(normal_name(name), f'{name}=={version}')}\n"
        for name, version in extra_libraries(homework).items()
    )


def extra_libraries(homework: Homework) -> dict[str, str]:
    """Their installed versions. Without one of them, every notebook would lose marks."""
    versions = {}
    for name in homework.settings.libraries:
        try:
            versions[name] = version(name)
        except PackageNotFoundError:
            problem = f"{name} is not installed here. Run `python -m pip install {name}`."
            raise homework.settings.error(name, problem) from None
    return versions


def normal_name(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
