"""The libraries that a homework adds to the usual ones."""

from importlib.metadata import PackageNotFoundError, version

from jointlab_grader.model.course import Homework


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
