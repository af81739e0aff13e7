"""Divides what the instructor points at among the students, without reading their work."""

import re
import weakref
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from jointlab_grader.course import Homework
from jointlab_grader.errors import UsageError
from jointlab_grader.intake import limits
from jointlab_grader.intake.archive import Archive
from jointlab_grader.intake.entries import (
    Entry,
    File,
    Folder,
    disk_file,
    disk_folder,
    printable,
    stem,
)
from jointlab_grader.intake.gradescope import named_by_gradescope
from jointlab_grader.intake.ownership import is_course_material, is_one_students
from jointlab_grader.intake.platforms import named_by_platform
from jointlab_grader.intake.reader import read_work
from jointlab_grader.intake.refusal import Refusal
from jointlab_grader.intake.submission import Submission
from jointlab_grader.work import Work

# What an instructor keeps beside the submissions.
_STAFF_FILE = re.compile(
    r".*\.(csv|tsv|xlsx?|ods|ya?ml|toml|cfg|log|otter)"
    r"|readme(\.\w+)?|otter_config\.json|requirements\.txt",
    re.IGNORECASE,
)
_MOST_ENCLOSING_FOLDERS = 10


def find_submissions(
    path: Path, homework: Homework, ignore: Path | None = None
) -> list[Submission]:
    """One submission per student in a notebook, script, folder or zip, less the folder `ignore`."""
    try:
        if path.is_dir():
            found = _in_folder(path.resolve(), homework, ignore.resolve() if ignore else None)
        elif path.is_file():
            found = _in_file(path, homework)
        else:
            raise UsageError(f"{printable(str(path))} is not a notebook, a folder or a zip")
    except OSError as error:
        raise UsageError(f"cannot read {printable(str(path))}: {error.strerror}") from None
    except Refusal as refusal:
        raise UsageError(refusal.message) from None
    if not found:
        raise UsageError(f"{printable(str(path))} holds no submissions")
    return sorted(_with_unique_students(found), key=lambda submission: submission.student)


def read_folder(folder: Path, homework: Homework) -> Work:
    """The whole folder as one student's submission."""
    return read_work([replace(disk_folder(folder), name="")], "The submission", homework)


def _in_folder(path: Path, homework: Homework, ignore: Path | None) -> list[Submission]:
    if ignore == path:
        raise UsageError("the output folder cannot be the folder of submissions; choose another")
    folder = disk_folder(path, ignore=ignore)
    if found := _in_download(_levels(folder), homework):
        return found
    if is_one_students(folder, homework, zipped=False):
        return [replace(_plain(folder, homework), file=folder.name)]
    return _plain_class(folder.contents(), homework)


def _in_file(path: Path, homework: Homework) -> list[Submission]:
    file = disk_file(path, printable(path.name))
    alone = named_by_platform([file], homework)[0] or [_plain(file, homework)]
    if file.suffix not in (".zip", ""):
        return alone
    stream = path.open("rb")
    try:
        archive = Archive(stream, file.label, limits.CLASS_ZIP_ENTRIES)
    except Refusal:
        stream.close()
        return alone  # whose row will give the reason
    # The submissions share the one open zip, which closes when the last of them is gone.
    weakref.finalize(archive, stream.close)
    levels = _levels(archive.folder(file.name, ""))
    if found := _in_download(levels, homework):
        return found
    if is_one_students(levels[-1], homework, zipped=True):
        return alone
    return _plain_class(levels[-1].contents(), homework)


def _levels(folder: Folder) -> list[Folder]:
    """The folder, and each inner one that has nothing beside it."""
    levels = [folder]
    while len(levels) <= _MOST_ENCLOSING_FOLDERS:
        match _handed_in(levels[-1].contents()):
            case [Folder() as inner]:
                levels.append(inner)
            case _:
                break
    return levels


def _in_download(levels: Sequence[Folder], homework: Homework) -> list[Submission]:
    for level in levels:
        found, rest = named_by_gradescope(level.contents(), homework)
        if not found:
            found, rest = named_by_platform(rest, homework)
        if found:
            return found + _plain_class(rest, homework)
    return []


def _handed_in(entries: Sequence[Entry]) -> list[Entry]:
    return [e for e in entries if isinstance(e, Folder) or not _STAFF_FILE.fullmatch(e.name)]


def _plain_class(entries: Sequence[Entry], homework: Homework) -> list[Submission]:
    return [
        _plain(entry, homework) for entry in _handed_in(entries) if not is_course_material(entry)
    ]


def _plain(entry: Entry, homework: Homework) -> Submission:
    student = stem(entry)
    return Submission(
        student=student, ids=(student,), file=entry.label, homework=homework, entries=(entry,)
    )


def _with_unique_students(found: Sequence[Submission]) -> list[Submission]:
    """Of those who would share a name, the likeliest keeps it and the others add their file's."""
    unique: dict[str, Submission] = {}
    clashing = []
    for submission in sorted(found, key=_claim):
        if unique.setdefault(submission.student.casefold(), submission) is not submission:
            clashing.append(submission)
    numbers = {submission.file.casefold(): count(2) for submission in clashing}
    for submission in clashing:
        student = base = f"{submission.student} ({submission.file.rpartition('/')[2]})"
        while student.casefold() in unique:
            student = f"{base} {next(numbers[submission.file.casefold()])}"
        unique[student.casefold()] = replace(submission, student=student)
    return list(unique.values())


def _claim(submission: Submission) -> tuple[bool, int, str]:
    match submission.entries:
        case [File() as file] if not file.is_notebook:
            rank = {".zip": 2, ".py": 3}.get(file.suffix, 4)
        case [Folder()]:
            rank = 1
        case _:
            rank = 0
    return not submission.platform, rank, submission.file.swapcase()
