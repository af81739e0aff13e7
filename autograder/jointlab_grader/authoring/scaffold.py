"""Makes a course of one's own, and starts a homework in it."""

from collections.abc import Mapping
from pathlib import Path

from jointlab_grader.model.config import FILE_NAME
from jointlab_grader.model.course import PACKAGED, Course, Homework, files_below
from jointlab_grader.model.errors import UsageError

_STARTER = Path(__file__).with_name("starter")
# Where each of its files goes. They end in .txt there, since they are no part of the engine.
_PLACES = {
    "master.md": "solutions/{name}/master.md",
    "settings.toml": "solutions/{name}/settings.toml",
    "reference.py.txt": "reference/{name}_answers.py",
    "mean_height.py.txt": "autograder/{name}/mean_height.py",
    "tallest_tree.py.txt": "autograder/{name}/tallest_tree.py",
    "one_giant.py.txt": "autograder/{name}/one_giant.py",
    "mean_height.md": "autograder/{name}/mean_height.md",
    "trees.csv": "assignments/{name}/trees.csv",
}
_COURSE_SETTINGS = b"""# The course's name, shown in each notebook and on each page.
# course = "Probability 101"
"""
_IGNORED = b"__pycache__/\n.ipynb_checkpoints/\n.OTTER_LOG\n"


def init_course(root: Path, *, empty: bool) -> Course:
    """A copy of the packaged course, or of only what its homeworks share."""
    source = PACKAGED.root
    paths = [source / FILE_NAME, source / "solutions/opening.md", source / "solutions/closing.md"]
    if not empty:
        paths += files_below(PACKAGED.reference)
        paths += files_below(source / "solutions")
        for name in PACKAGED.masters:
            paths += files_below(source / "assignments" / name)
            paths += files_below(PACKAGED.hidden_tests(name))
    files = {root / "solutions/settings.toml": _COURSE_SETTINGS}
    files |= {root / path.relative_to(source): path.read_bytes() for path in paths}
    if not (root / ".gitignore").exists():
        files[root / ".gitignore"] = _IGNORED
    _write_new(files)
    for folder in ("assignments", "autograder", "reference"):
        (root / folder).mkdir(exist_ok=True)
    return Course(root.resolve())


def start_homework(course: Course, name: str) -> list[Path]:
    """Writes a small homework's sources, and returns their paths."""
    if not name.isidentifier():
        raise UsageError(
            f"{name!r} cannot name a homework; use letters, digits and underscores, "
            "and no digit first"
        )
    homework = Homework(course, name)
    for folder in (homework.master.parent, homework.hidden_tests, homework.blank_notebook.parent):
        # On macOS and Windows, names that differ only in case are one name.
        for taken in folder.parent.glob("*"):
            if taken.name.casefold() == name.casefold():
                raise UsageError(f"{taken} already exists; choose another name")
    files = {}
    for starter, place in _PLACES.items():
        text = (_STARTER / starter).read_text(encoding="utf-8").replace("@NAME@", name)
        files[course.root / place.format(name=name)] = text.encode()
    _write_new(files)
    return list(files)


def _write_new(files: Mapping[Path, bytes]) -> None:
    for path in files:
        if path.exists():
            raise UsageError(f"{path} already exists, so nothing was written")
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
