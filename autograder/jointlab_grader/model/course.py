"""A course: a folder of homeworks. Quick to import: it loads no scientific library."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.work import Cell

PACKAGE = Path(__file__).resolve().parents[1]
DEMO_TAG = "demonstration"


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


@dataclass(frozen=True)
class Homework:
    course: "Course"
    name: str
    title: str
    questions: tuple[Question, ...]

    @property
    def automatic(self) -> tuple[Question, ...]:
        return tuple(question for question in self.questions if not question.written)

    @property
    def written(self) -> tuple[Question, ...]:
        return tuple(question for question in self.questions if question.written)

    @property
    def blank_notebook(self) -> Path:
        return self.course.root / "assignments" / self.name / f"{self.name}.ipynb"

    @property
    def solved_notebook(self) -> Path:
        return self.course.root / "solutions" / self.name / f"{self.name}.ipynb"

    @property
    def public_tests(self) -> Path:
        return self.course.root / "assignments" / self.name / "tests"

    @property
    def hidden_tests(self) -> Path:
        return self.course.hidden_tests(self.name)

    @cached_property
    def blank_cells(self) -> tuple[Cell, ...]:
        return _cells(self.blank_notebook)

    @cached_property
    def demonstration_cells(self) -> tuple[Cell, ...]:
        return _cells(self.blank_notebook, tag=DEMO_TAG)


@dataclass(frozen=True)
class Course:
    root: Path

    @cached_property
    def homeworks(self) -> tuple[Homework, ...]:
        """Every homework, from the outline that `jointlab build` writes beside its master."""
        found = []
        for path in sorted(self.root.glob("solutions/*/outline.json")):
            outline = json.loads(path.read_bytes())
            questions = tuple(
                Question(**{**question, "number": number})
                for number, question in enumerate(outline["questions"], start=1)
            )
            found.append(Homework(self, path.parent.name, outline["title"], questions))
        return tuple(found)

    def homework(self, name: str) -> Homework:
        """The homework called `name`, in full or up to its first underscore."""
        for candidate in self.homeworks:
            if name.lower().rstrip("/") in (candidate.name, candidate.name.split("_")[0]):
                return candidate
        known = ", ".join(candidate.name for candidate in self.homeworks)
        raise UsageError(f"unknown homework {name!r}; choose from {known}")

    def hidden_tests(self, homework: str) -> Path:
        return self.root / "autograder" / homework

    @property
    def reference(self) -> Path:
        return self.root / "reference"


def _cells(notebook: Path, tag: str | None = None) -> tuple[Cell, ...]:
    return tuple(
        Cell(cell["cell_type"], "".join(cell["source"]))
        for cell in json.loads(notebook.read_bytes())["cells"]
        if tag is None or tag in cell["metadata"].get("tags", ())
    )


# The checkout is a course, and a wheel carries a copy of it.
PACKAGED = Course(PACKAGE / "packaged" if (PACKAGE / "packaged").is_dir() else PACKAGE.parents[1])
