"""What goes into each of the two zips."""

import json
import re
from itertools import groupby
from pathlib import Path

import jointlab
from jointlab_grader import gradescope
from jointlab_grader.authoring.release.archive import Files, tree
from jointlab_grader.marking.loading import otter_source
from jointlab_grader.model.config import FILE_NAME
from jointlab_grader.model.course import PACKAGE, PACKAGED, Homework
from jointlab_grader.model.errors import UsageError

_PINS = PACKAGED.root / "requirements.txt"
_HELPER = Path(jointlab.__file__).parent
# Staff tools and what the zip holds elsewhere.
_NOT_FOR_GRADING = re.compile(
    r"files/jointlab_grader/(authoring/|classroom/|packaged/|pages/|gradescope/templates/)"
)


def student_files(homework: Homework) -> Files:
    """All in one folder, so that two homeworks unpacked side by side do not mix their tests."""
    start = _filled_in(PACKAGE / "authoring" / "release" / "templates", homework)
    return {
        **tree(homework.blank_notebook.parent, homework.name),
        **tree(_HELPER, f"{homework.name}/jointlab"),
        **{f"{homework.name}/{name}": content for name, content in start.items()},
    }


def autograder_files(homework: Homework, config_file: Path) -> Files:
    """Otter's layout. `files/` holds our three packages, as an installed copy would have them."""
    # Written afresh because otter, unlike us, cannot read a byte-order mark.
    settings = json.dumps(json.loads(config_file.read_bytes()), indent=2, sort_keys=True)
    config = f"{settings}\n".encode()
    grader = tree(PACKAGE, "files/jointlab_grader")
    # Every outline, so that a notebook handed in for the wrong homework is named.
    outlines = [
        other.solved_notebook.with_name("outline.json") for other in homework.course.homeworks
    ]
    packaged = {
        FILE_NAME: config,
        **tree(homework.blank_notebook.parent, f"assignments/{homework.name}"),
        **{
            path.relative_to(homework.course.root).as_posix(): path.read_bytes()
            for path in (homework.solved_notebook, *outlines)
        },
    }
    return {
        FILE_NAME: config,
        **_filled_in(PACKAGE / "gradescope" / "templates", homework),
        **{
            f"tests/{path.name}": otter_source(path).encode()
            for path in homework.hidden_tests.glob("*.py")
        },
        **tree(_HELPER, "files/jointlab"),
        **tree(homework.course.reference, "files"),
        **tree(homework.hidden_tests / "shared", f"files/{homework.name}/shared"),
        **{name: content for name, content in grader.items() if not _NOT_FOR_GRADING.match(name)},
        **{f"files/jointlab_grader/packaged/{name}": content for name, content in packaged.items()},
    }


def _filled_in(templates: Path, homework: Homework) -> Files:
    """The templates with each `@name@` replaced, and the pins that their requirements refer to."""
    pins = _PINS.read_text(encoding="utf-8")
    by_package = groupby(pins.splitlines(), key=lambda line: line.partition("==")[0])
    values = {
        **{package: "\n".join(lines) for package, lines in by_package},
        "HOMEWORK": homework.name,
        "TITLE": homework.title,
        "PREFIX": str(gradescope.PREFIX),
        "PYTHON": gradescope.PYTHON_VERSION,
    }

    def value(placeholder: re.Match[str]) -> str:
        if placeholder[1] not in values:
            raise UsageError(f"{_PINS} does not pin {placeholder[1]}; run `make pins`")
        return values[placeholder[1]]

    texts = {
        path.name: re.sub(r"@([\w-]+)@", value, path.read_text(encoding="utf-8"))
        for path in templates.iterdir()
        if path.is_file() and not path.name.startswith(".")
    }
    return {name: text.encode() for name, text in {**texts, "requirements.pins": pins}.items()}
