"""Whether a plain zip or folder holds one student's files or a class."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from jointlab_grader.intake.entries import COURSE_FOLDERS, Entry, File, Folder, stem
from jointlab_grader.intake.limits import Budget
from jointlab_grader.intake.reader import read_work
from jointlab_grader.intake.refusal import Refusal
from jointlab_grader.model.course import Homework
from jointlab_grader.model.results import Status

_MOST_PIECES = 30  # of work in one student's folder
_HANDED_IN = (".py", ".zip", ".pdf", ".html")
_OTTER_FILES = ("__zip_filename__", ".OTTER_LOG", ".otter")
_NOBODY = re.compile(
    r"\(\d+\)|(?<![a-z])"
    r"(hw|homework|untitled|scratch|copy( of)?|draft|attempt|backup|blank|final|old|new|notes"
    r"|solution|submission(?! ?\d)|report|helpers?|utils?)( ?\d\d?)?(?![a-z\d])"
)


def is_course_material(entry: Entry) -> bool:
    """The `tests` and `jointlab` folders that come with a homework."""
    return entry.name in COURSE_FOLDERS and isinstance(entry, Folder) and not holds_work(entry)


def is_one_students(folder: Folder, homework: Homework, zipped: bool) -> bool:
    """It must look like a homework folder, and name at most one person who has work in it.

    In doubt it is a class: a needless row is seen at once, and a hidden student is not.
    """
    entries = folder.contents()
    pieces = [entry for entry in entries if holds_work(entry)]
    if len(pieces) > _MOST_PIECES:
        return False
    signs = any(map(is_course_material, entries))
    if zipped:
        signs |= any(entry.name.endswith(_OTTER_FILES) for entry in folder.listing())
        signs |= any(
            not _person(piece, homework)
            or (isinstance(piece, File) and is_titled(piece.name, homework))
            for piece in pieces
            if not piece.name.lower().endswith(".zip")
        )
    if not signs:
        return False
    budget = Budget()
    named = [piece for piece in pieces if _is_someones(piece, homework, budget)]
    if any(not is_titled(piece.name, homework) for piece in named):
        # Beside student_01.ipynb, an answered hw4.ipynb is somebody else's.
        titled = (piece for piece in pieces if is_titled(piece.name, homework))
        named += [piece for piece in titled if _is_answered(piece, homework, budget)]
    return len({_person(piece, homework) for piece in named}) <= 1


def is_class(folder: Folder, homework: Homework) -> bool:
    """Whether a folder that would count as one student names too many people for that."""
    pieces = [
        p
        for p in islice(filter(holds_work, folder.contents()), _MOST_PIECES)
        if _person(p, homework)
    ]
    budget = Budget()
    return (
        len(pieces) > 2
        and len({_person(p, homework) for p in pieces if _is_answered(p, homework, budget)}) > 2
    )


def is_titled(name: str, homework: Homework) -> bool:
    return homework.name.split("_")[0] in name.lower()


def holds_work(entry: Entry) -> bool:
    if isinstance(entry, File):
        return entry.is_notebook or entry.suffix in _HANDED_IN
    return any(file.is_notebook or file.suffix == ".zip" for file in islice(_files(entry), 1000))


def _files(folder: Folder) -> Iterator[File]:
    queue = [folder]
    for inner in islice(queue, 1000):
        with suppress(Refusal):
            for entry in inner.contents():
                if isinstance(entry, File):
                    yield entry
                else:
                    queue.append(entry)


def _person(entry: Entry, homework: Homework) -> str:
    """What is left of a name without the words that anybody would use."""
    text = stem(entry).lower()
    for other in homework.course.homeworks:
        text = text.replace(other.name, " ").replace(other.name.replace("_", " "), " ")
    return re.sub(r"[\W_]", "", _NOBODY.sub(" ", text))


def _is_someones(piece: Entry, homework: Homework, budget: Budget) -> bool:
    if not _person(piece, homework):
        return False
    if is_titled(piece.name, homework):
        return True
    try:
        read_work([piece], piece.label, homework, budget)
    except Refusal as refusal:
        is_module = isinstance(piece, File) and piece.suffix == ".py"
        return refusal.status != Status.OTHER_HOMEWORK and not is_module
    return True


def _is_answered(piece: Entry, homework: Homework, budget: Budget) -> bool:
    try:
        return read_work([piece], piece.label, homework, budget).cells != homework.blank_cells
    except Refusal:
        return False
