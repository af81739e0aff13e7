"""What a grader needs on another machine: on Gradescope, or in a container."""

import re
from pathlib import Path

import jointlab
from jointlab_grader import gradescope
from jointlab_grader.model.course import COURSE_FOLDER, PACKAGE, Homework, files_below
from jointlab_grader.model.errors import AuthorError, UsageError
from jointlab_grader.model.files import Files, below, tree
from jointlab_grader.model.libraries import PINS, extra_requirements, pins

_TAKEN = ("jointlab", "jointlab_grader", COURSE_FOLDER, "readme.txt", "requirements.txt")
HELPER = Path(jointlab.__file__).parent
# Staff tools and what the zip holds elsewhere.
_NOT_FOR_GRADING = re.compile(
    r"jointlab_grader/(authoring/|classroom/|container/|packaged/|pages/|gradescope/templates/)"
)


def engine_files() -> Files:
    """Our two packages."""
    grader = tree(PACKAGE, "jointlab_grader")
    kept = {name: content for name, content in grader.items() if not _NOT_FOR_GRADING.match(name)}
    return tree(HELPER, "jointlab") | kept


def scripts(homework: Homework) -> Files:
    """Those that set the machine up and start the grader, and their lists of libraries."""
    return filled_in(PACKAGE / "gradescope" / "templates", homework)


def course_files(homework: Homework) -> Files:
    """As much of the course as grading this homework needs."""
    course = homework.course
    paths = [homework.solved_notebook, homework.settings.path, course.settings.path]
    paths += [*files_below(course.reference), *files_below(homework.hidden_tests)]
    for other in course.homeworks:
        # With every outline, a notebook handed in for the wrong homework is named.
        paths += [other.outline, *files_below(other.hidden_tests / "shared")]
    samples = {homework.hidden_tests / f"{question.name}.md" for question in homework.questions}
    files = {
        path.relative_to(course.root).as_posix(): path.read_bytes()
        for path in paths
        if path.exists() and path not in samples
    }
    return files | below(f"assignments/{homework.name}", handed_out(homework))


def handed_out(homework: Homework) -> Files:
    for name in homework.given_files:
        if name.split("/")[0].casefold() in _TAKEN:
            path = homework.blank_notebook.parent / name
            advice = "List extra libraries in settings.toml." if "requirements" in name else ""
            raise AuthorError(path, None, f"the zips use this name, so rename it. {advice}".strip())
    return {
        **homework.given_files,
        **tree(homework.public_tests, "tests"),
        homework.blank_notebook.name: homework.blank_notebook.read_bytes(),
    }


def filled_in(templates: Path, homework: Homework) -> Files:
    """The templates with each `@name@` replaced, and the pins that their requirements refer to."""
    values = {
        **pins(),
        "HOMEWORK": homework.name,
        "TITLE": homework.title,
        "PREFIX": str(gradescope.PREFIX),
        "PYTHON": gradescope.PYTHON_VERSION,
    }

    def value(placeholder: re.Match[str]) -> str:
        if placeholder[1] not in values:
            raise UsageError(f"{PINS} does not pin {placeholder[1]}; run `make pins`")
        return values[placeholder[1]]

    texts = {
        path.name: re.sub(r"@([\w-]+)@", value, path.read_text(encoding="utf-8"))
        for path in templates.iterdir()
        if path.is_file() and not path.name.startswith(".")
    }
    texts["requirements.txt"] += extra_requirements(homework)
    texts["requirements.pins"] = PINS.read_text(encoding="utf-8")
    return {name: text.encode() for name, text in texts.items()}
