"""What goes into each of the two zips."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

import jointlab
from jointlab_grader import gradescope
from jointlab_grader.authoring.release.archive import Files, tree
from jointlab_grader.authoring.release.needed import without_unused_parts
from jointlab_grader.authoring.release.requirements import PINS, extra_requirements, pins
from jointlab_grader.marking.stock_otter import otter_file
from jointlab_grader.model.config import FILE_NAME
from jointlab_grader.model.course import COURSE_FOLDER, PACKAGE, Homework, files_below
from jointlab_grader.model.errors import AuthorError, UsageError

_TAKEN = ("jointlab", "jointlab_grader", COURSE_FOLDER, "readme.txt", "requirements.txt")
_HELPER = Path(jointlab.__file__).parent
# Staff tools and what the zip holds elsewhere.
_NOT_FOR_GRADING = re.compile(
    r"files/jointlab_grader/(authoring/|classroom/|packaged/|pages/|gradescope/templates/)"
)


def student_files(homework: Homework) -> Files:
    """All in one folder, so that two homeworks unpacked side by side do not mix their tests."""
    start = _filled_in(PACKAGE / "authoring" / "release" / "templates", homework)
    files = {
        **_below(homework.name, _handed_out(homework)),
        **tree(_HELPER, f"{homework.name}/jointlab"),
        **_below(homework.name, start),
    }
    return without_unused_parts(files)


def autograder_files(homework: Homework, config_file: Path) -> Files:
    """Otter's layout. `files/` holds our two packages, the course, and the notebook's own files."""
    # Written afresh because otter, unlike us, cannot read a byte-order mark.
    settings = json.dumps(json.loads(config_file.read_bytes()), indent=2, sort_keys=True)
    config = {FILE_NAME: f"{settings}\n".encode()}
    grader = tree(PACKAGE, "files/jointlab_grader")
    tests = {f"{q.name}.py": otter_file(homework.name, q.name).encode() for q in homework.automatic}
    return {
        **config,
        **_filled_in(PACKAGE / "gradescope" / "templates", homework),
        **_below("tests", tests),
        **_below("files", homework.given_files),  # where stock otter's notebook looks for them
        **_below(f"files/{COURSE_FOLDER}", {**course_files(homework), **config}),
        **tree(_HELPER, "files/jointlab"),
        **{name: content for name, content in grader.items() if not _NOT_FOR_GRADING.match(name)},
    }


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
    return files | _below(f"assignments/{homework.name}", _handed_out(homework))


def _handed_out(homework: Homework) -> Files:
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


def _below(folder: str, files: Mapping[str, bytes]) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def _filled_in(templates: Path, homework: Homework) -> Files:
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
