"""A course: a folder of homeworks. Quick to import: it loads no scientific library."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from jointlab_grader.model.errors import AuthorError, UsageError
from jointlab_grader.model.settings import (
    COURSE_KEYS,
    HOMEWORK_KEYS,
    SETTINGS_FILE,
    Settings,
    load_settings,
)
from jointlab_grader.model.work import Cell

PACKAGE = Path(__file__).resolve().parents[1]
COURSE_FOLDER = "jointlab_course"  # in the autograder zip, beside this package
DEMO_TAG = "demonstration"

_RUBRIC_ITEM = re.compile(r"^([-*] )(\d+(?:\.\d+)?) points?:", re.MULTILINE)


@dataclass(frozen=True)
class Question:
    name: str
    title: str
    points: float
    prompt: str = ""
    rubric: str = ""  # only a written question, which staff mark, has one
    number: int = 0  # as in the notebook's heading

    @property
    def written(self) -> bool:
        return bool(self.rubric)

    def worth(self, points: float) -> Question:
        """The question with other points, and its rubric's items scaled to match."""
        if points == self.points:
            return self
        total = 0.0

        def scaled(item: re.Match[str]) -> str:
            # Rounding the running total keeps the items' sum exact.
            nonlocal total
            before = round(total, 2)
            total += float(item[2]) * points / self.points
            return f"{item[1]}{round(total, 2) - before:g} points:"

        rubric = _RUBRIC_ITEM.sub(scaled, self.rubric)
        if self.written:
            rubric += f"\n\nAny other marks named here are out of {self.points:g}, not {points:g}."
        return replace(self, points=points, rubric=rubric)


@dataclass(frozen=True)
class Homework:
    """`questions` are those that are set, with the points that settings.toml gives them."""

    course: Course
    name: str
    title: str = ""
    questions: tuple[Question, ...] = ()

    def __hash__(self) -> int:
        return hash(self.name)  # it is the key of many caches, and its prompts are long

    @property
    def automatic(self) -> tuple[Question, ...]:
        return tuple(question for question in self.questions if not question.written)

    @property
    def written(self) -> tuple[Question, ...]:
        return tuple(question for question in self.questions if question.written)

    @cached_property
    def settings(self) -> Settings:
        return load_settings(self.master.with_name(SETTINGS_FILE), HOMEWORK_KEYS)

    @property
    def course_name(self) -> str:
        return self.settings.course or self.course.settings.course

    @property
    def column(self) -> str | None:
        return self.settings.column

    @property
    def due(self) -> datetime | None:
        """Without a time zone, unless settings.toml gives one."""
        return self.settings.due

    @cached_property
    def omitted(self) -> Mapping[str, str]:
        """The solution's cell for each omitted question. A written one has no code."""
        return dict(_read_json(self.outline).get("omitted", {}))

    @cached_property
    def answered_in_order(self) -> list[str]:
        """The questions that are answered in code, with the omitted ones in their places."""
        names = [question.name for question in self.automatic]
        order = _read_json(self.outline).get("order", names)
        return [name for name in order if name in names or self.omitted.get(name)]

    @property
    def master(self) -> Path:
        return self.course.root / "solutions" / self.name / "master.md"

    @property
    def outline(self) -> Path:
        return self.master.with_name("outline.json")

    @property
    def solved_notebook(self) -> Path:
        return self.master.with_name(f"{self.name}.ipynb")

    @property
    def blank_notebook(self) -> Path:
        return self.course.root / "assignments" / self.name / f"{self.name}.ipynb"

    @property
    def public_tests(self) -> Path:
        return self.blank_notebook.with_name("tests")

    @property
    def hidden_tests(self) -> Path:
        return self.course.hidden_tests(self.name)

    @cached_property
    def given_files(self) -> Mapping[str, bytes]:
        """The data and modules that students get beside the notebook, by relative POSIX path."""
        folder = self.blank_notebook.parent
        return {
            path.relative_to(folder).as_posix(): path.read_bytes()
            for path in files_below(folder)
            if path.suffix != ".ipynb"
            and not path.is_relative_to(self.public_tests)
            and not path.match(f"{self.name}[-_]*.zip")  # a release, or the last cell's export
        }

    @cached_property
    def blank_cells(self) -> tuple[Cell, ...]:
        return _cells(self.blank_notebook)

    @cached_property
    def solved_cells(self) -> tuple[Cell, ...]:
        """With the omitted answers too, which an older notebook may still use."""
        omitted = (Cell("code", source) for source in self.omitted.values() if source)
        return (*_cells(self.solved_notebook), *omitted)

    @cached_property
    def demonstration_cells(self) -> tuple[Cell, ...]:
        """With those that a notebook released before an omission still has."""
        dropped = _read_json(self.outline).get("omitted_demonstrations", ())
        earlier = (Cell("code", source) for source in dropped)
        return (*_cells(self.blank_notebook, tag=DEMO_TAG), *earlier)

    def require_built(self) -> None:
        """Other settings take effect at once, but an omission changes the notebook."""
        self.settings.require_known([*(q.name for q in self.questions), *self.omitted])
        if set(self.settings.omit) != set(self.omitted):
            raise UsageError(
                f"`omit` has changed since {self.name} was built; run `jointlab build {self.name}`"
            )


# Compared by identity, so that what is cached for one reading of a folder ends with it.
@dataclass(frozen=True, eq=False)
class Course:
    root: Path

    @cached_property
    def settings(self) -> Settings:
        return load_settings(self.root / "solutions" / SETTINGS_FILE, COURSE_KEYS)

    @cached_property
    def homeworks(self) -> tuple[Homework, ...]:
        """Those that are built: `jointlab build` writes an outline beside each master."""
        found = []
        for path in sorted(self.root.glob("solutions/*/outline.json")):
            homework, outline = Homework(self, path.parent.name), _read_json(path)
            written_down = (Question(**question) for question in outline["questions"])
            points = homework.settings.points
            questions = tuple(q.worth(points.get(q.name, q.points)) for q in written_down)
            found.append(replace(homework, title=outline["title"], questions=questions))
        return tuple(found)

    @property
    def masters(self) -> list[str]:
        """The names of the homeworks that have a master, whether or not they are built."""
        return sorted(path.parent.name for path in self.root.glob("solutions/*/master.md"))

    def homework(self, name: str) -> Homework:
        built = {homework.name: homework for homework in self.homeworks}
        name = full_name(name, {*built, *self.masters})
        if name not in built:
            raise UsageError(f"{name} is not built yet; run `jointlab build {name}`")
        built[name].require_built()
        return built[name]

    def hidden_tests(self, homework: str) -> Path:
        return self.root / "autograder" / homework

    @property
    def reference(self) -> Path:
        return self.root / "reference"

    @property
    def staff_folders(self) -> tuple[Path, ...]:
        """What student code must not read."""
        return (self.root / "autograder", self.reference, self.root / "solutions")


def is_course(folder: Path) -> bool:
    return (folder / "solutions" / "opening.md").is_file()


def full_name(given: str, names: Collection[str]) -> str:
    """The homework called `given`: in full, or up to its first underscore if only one is."""
    wanted = Path(given).name.casefold()  # the shell completes a name to its folder
    matches = [name for name in names if name.casefold() == wanted]
    matches = matches or [name for name in names if name.casefold().split("_")[0] == wanted]
    if len(matches) == 1:
        return matches[0]
    problem = "ambiguous" if matches else "unknown"
    raise UsageError(
        f"{problem} homework {given!r}; choose from {', '.join(sorted(matches or names))}"
    )


def files_below(folder: Path) -> Iterator[Path]:
    """Less what Python, Jupyter and editors leave there."""
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        left_behind = any(part.startswith((".", "__pycache__")) for part in parts)
        if path.is_file() and not left_behind and not path.name.endswith("~"):
            yield path


def _read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError:
        raise AuthorError(path, None, "this file is damaged; run `jointlab build`.") from None


def _cells(notebook: Path, tag: str | None = None) -> tuple[Cell, ...]:
    return tuple(
        Cell(cell["cell_type"], "".join(cell["source"]))
        for cell in _read_json(notebook)["cells"]
        if tag is None or tag in cell["metadata"].get("tags", ())
    )


# The checkout is a course, and a wheel carries a copy of it.
PACKAGED = Course(PACKAGE / "packaged" if (PACKAGE / "packaged").is_dir() else PACKAGE.parents[1])
