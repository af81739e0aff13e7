"""A toy course for the engine's own tests. It grades in a fraction of a real homework's time.

`toy1_lines` has 12 automatic points and 8 written ones, and its own `points.csv` and `units.py`:

    slope 4, intercept 2 (functions; the second calls the first), rise 2 (a computed value),
    double_rise 2 (a plain otter test), why_squares 2 (a choice, AC), outliers 3, far_away 5.

`toy10` is what `jointlab new` makes.
"""

import atexit
import shutil
import tempfile
from functools import cache
from pathlib import Path

from jointlab_grader.authoring.build import build
from jointlab_grader.authoring.scaffold import init_course, start_homework
from jointlab_grader.model.course import Course, Homework

LINES = "toy1_lines"


@cache
def toy_course():
    """Built once in each process. Tests that change it take `copy_of_toy_course`."""
    root = Path(tempfile.mkdtemp(prefix="toy-course-"))
    atexit.register(shutil.rmtree, root, ignore_errors=True)
    course = init_course(root, empty=True)
    shutil.copytree(Path(__file__).with_name("sources"), root, dirs_exist_ok=True)
    start_homework(course, "toy10")
    for name in course.masters:
        build(Homework(course, name))
    return Course(course.root)


def toy_homework():
    return toy_course().homework(LINES)


def copy_of_toy_course(folder):
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(toy_course().root, folder, ignore=ignore, dirs_exist_ok=True)
    return Course(folder)


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
