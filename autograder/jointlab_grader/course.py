"""The homeworks, and where their files are. Quick to import: it loads no scientific library."""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from jointlab_grader.errors import UsageError
from jointlab_grader.work import Cell

PACKAGE = Path(__file__).resolve().parent
CHECKOUT = None if (PACKAGE / "packaged").is_dir() else PACKAGE.parents[1]
# Holds assignments/, solutions/, otter_config.json and requirements.txt.
ROOT = CHECKOUT or PACKAGE / "packaged"

DEMO_TAG = "demonstration"


@dataclass(frozen=True)
class Question:
    name: str
    title: str
    points: float
    # Only a written question, which staff mark, has these two.
    prompt: str = ""
    rubric: str = ""

    @property
    def written(self) -> bool:
        return bool(self.rubric)


@dataclass(frozen=True)
class Homework:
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
        return ROOT / "assignments" / self.name / f"{self.name}.ipynb"

    @property
    def solved_notebook(self) -> Path:
        return ROOT / "solutions" / self.name / f"{self.name}.ipynb"

    @property
    def public_tests(self) -> Path:
        return ROOT / "assignments" / self.name / "tests"

    @property
    def hidden_tests(self) -> Path:
        return hidden_tests_folder(self.name)

    @cached_property
    def blank_cells(self) -> tuple[Cell, ...]:
        return _cells(self.blank_notebook)

    @cached_property
    def demonstration_cells(self) -> tuple[Cell, ...]:
        return _cells(self.blank_notebook, tag=DEMO_TAG)


def _cells(notebook: Path, tag: str | None = None) -> tuple[Cell, ...]:
    return tuple(
        Cell(cell["cell_type"], "".join(cell["source"]))
        for cell in json.loads(notebook.read_bytes())["cells"]
        if tag is None or tag in cell["metadata"].get("tags", ())
    )


def hidden_tests_folder(name: str) -> Path:
    return PACKAGE / "hidden" / name


@cache
def homeworks() -> tuple[Homework, ...]:
    """Every homework, from the outline that `jointlab build` writes beside its master."""
    found = []
    for path in sorted(ROOT.glob("solutions/*/outline.json")):
        outline = json.loads(path.read_bytes())
        questions = tuple(Question(**question) for question in outline["questions"])
        found.append(Homework(path.parent.name, outline["title"], questions))
    return tuple(found)


def homework(name: str) -> Homework:
    """The homework called `name`, in full ("hw4_pca") or by its number ("hw4")."""
    for candidate in homeworks():
        if name.lower().rstrip("/") in (candidate.name, candidate.name.split("_")[0]):
            return candidate
    known = ", ".join(candidate.name for candidate in homeworks())
    raise UsageError(f"unknown homework {name!r}; choose from {known}")
