"""Whether a plain zip or folder holds one student's files or several people's."""

import re
from collections import defaultdict

from jointlab_grader.intake.attempts import EXPORT_TIME, answers
from jointlab_grader.intake.entries import COURSE_FOLDERS, Entry, File, Folder, files_in, stem
from jointlab_grader.intake.limits import ReadingBudget
from jointlab_grader.intake.reader import read_work
from jointlab_grader.intake.refusal import Refusal
from jointlab_grader.model.course import Homework
from jointlab_grader.model.results import Status

_OTTER_FILES = ("__zip_filename__", ".OTTER_LOG", ".otter")
# What a browser, Jupyter, Colab, a file manager or otter adds to the name of a copy.
_COPY = re.compile(
    rf"^copy of |( ?\(\d+\)|-copy\d+|( -)? copy( \d+)?|_{EXPORT_TIME.pattern})+$", re.I
)


def is_named_for(name: str, homework: Homework) -> bool:
    """Whether it holds the homework's short name, so that `hw10` is not `hw1`."""
    short = re.escape(homework.name.split("_")[0])
    # After a digit, as in `hw4pca`, a letter starts a new word.
    end = r"(?!\d)" if short[-1].isdigit() else r"(?![^\W_])"
    return bool(re.search(rf"(?<![^\W\d_]){short}{end}", name.rpartition(".")[0], re.IGNORECASE))


def holds_work(entry: Entry) -> bool:
    return any(file.is_notebook or file.suffix == ".zip" for file in files_in([entry]))


def is_course_material(entry: Entry) -> bool:
    """The `tests` and `jointlab` folders that come with a homework."""
    return entry.name in COURSE_FOLDERS and isinstance(entry, Folder) and not holds_work(entry)


def is_one_students(folder: Folder, homework: Homework, zipped: bool) -> bool:
    """It is otter's export, or a homework folder that holds one person's work.

    In doubt it is a class: a needless row is seen at once, and a hidden student is not.
    """
    entries = folder.contents()
    notebooks = [entry for entry in entries if isinstance(entry, File) and entry.is_notebook]
    if zipped and any(entry.name.endswith(_OTTER_FILES) for entry in folder.listing()):
        return not two_authors(folder, homework)
    if not (zipped or any(map(is_course_material, entries))):
        return False
    if not any(is_named_for(notebook.name, homework) for notebook in notebooks):
        return False
    has_exports = any(isinstance(entry, File) and entry.suffix == ".zip" for entry in entries)
    if has_exports and not any(_may_be_answered([n], homework, ReadingBudget()) for n in notebooks):
        return False  # the handout, beside a class's exports
    return not two_authors(folder, homework)


def two_authors(folder: Folder, homework: Homework) -> list[Entry]:
    """The first two pieces of answered work that have different names, or else none."""
    by_name: dict[str, list[Entry]] = defaultdict(list)
    for entry in filter(holds_work, folder.contents()):
        by_name[_COPY.sub("", stem(entry))].append(entry)
    if len(by_name) < 2:
        return []
    budget = ReadingBudget()
    found = []
    for copies in by_name.values():
        if _may_be_answered(copies, homework, budget):
            found.append(copies[0])
        if len(found) == 2:
            return found
    return []


def _may_be_answered(entries: list[Entry], homework: Homework, budget: ReadingBudget) -> bool:
    try:
        return bool(answers(read_work(entries, "", homework, budget).cells, homework))
    except Refusal as refusal:
        return refusal.status not in (Status.OTHER_HOMEWORK, Status.MISSING)
