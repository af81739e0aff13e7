"""What goes into each of the two zips."""

import json
from pathlib import Path

from jointlab_grader.authoring.release.needed import without_unused_parts
from jointlab_grader.gradescope.bundle import (
    HELPER,
    course_files,
    engine_files,
    filled_in,
    handed_out,
    scripts,
)
from jointlab_grader.marking.stock_otter import otter_file
from jointlab_grader.model.config import FILE_NAME
from jointlab_grader.model.course import COURSE_FOLDER, PACKAGE, Homework
from jointlab_grader.model.files import Files, below, tree


def student_files(homework: Homework) -> Files:
    """All in one folder, so that two homeworks unpacked side by side do not mix their tests."""
    start = filled_in(PACKAGE / "authoring" / "release" / "templates", homework)
    files = {
        **below(homework.name, handed_out(homework)),
        **tree(HELPER, f"{homework.name}/jointlab"),
        **below(homework.name, start),
    }
    return without_unused_parts(files)


def autograder_files(homework: Homework, config_file: Path) -> Files:
    """Otter's layout. `files/` holds our two packages, the course, and the notebook's own files."""
    # Written afresh because otter, unlike us, cannot read a byte-order mark.
    settings = json.dumps(json.loads(config_file.read_bytes()), indent=2, sort_keys=True)
    config = {FILE_NAME: f"{settings}\n".encode()}
    tests = {f"{q.name}.py": otter_file(homework.name, q.name).encode() for q in homework.automatic}
    return {
        **config,
        **scripts(homework),
        **below("tests", tests),
        **below("files", homework.given_files),  # where stock otter's notebook looks for them
        **below(f"files/{COURSE_FOLDER}", {**course_files(homework), **config}),
        **below("files", engine_files()),
    }
