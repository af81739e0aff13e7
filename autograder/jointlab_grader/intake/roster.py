"""Divides what the instructor points at among the students, without reading their work."""

import re
import weakref
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from jointlab_grader.intake import limits
from jointlab_grader.intake.archive import Archive
from jointlab_grader.intake.entries import (
    Entry,
    File,
    Folder,
    disk_file,
    disk_folder,
    labels,
    printable,
    stem,
)
from jointlab_grader.intake.gradescope import named_by_gradescope
from jointlab_grader.intake.ownership import (
    holds_work,
    is_class,
    is_course_material,
    is_one_students,
)
from jointlab_grader.intake.platforms import named_by_platform
from jointlab_grader.intake.reader import read_work
from jointlab_grader.intake.refusal import Refusal
from jointlab_grader.intake.submission import Submission
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.results import Status
from jointlab_grader.model.work import Work

# What an instructor keeps beside the submissions.
_STAFF_FILE = re.compile(
    r".*\.(csv|tsv|xlsx?|ods|ya?ml|toml|cfg|log|otter)"
    r"|readme(\.\w+)?|otter_config\.json|requirements\.txt",
    re.IGNORECASE,
)
_MODULE = re.compile(r"((my_?)?(helpers?|utils?)|otter)\.py")
_SAVED_AGAIN = re.compile(r" ?\(\d\)$")  # added by a browser to a name that is taken
_MOST_ENCLOSING_FOLDERS = 10
_MOST_SECTIONS = 30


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
    levels = _levels(folder)
    if found := _in_download(levels, homework):
        return found
    if is_one_students(folder, homework, zipped=False):
        return [replace(_plain([folder], homework), file=folder.name)]
    # A class is often given as the folder that it was downloaded or unpacked into.
    match _handed_in(folder.contents()):
        case [File(suffix=".zip") as file] if inner := _zip_levels(file):
            levels = inner
            if found := _in_download(levels, homework):
                return found
    is_enclosed = levels[-1] is not folder and is_class(levels[-1], homework)
    return _in_sections((levels[-1] if is_enclosed else folder).contents(), homework)


def _in_file(path: Path, homework: Homework) -> list[Submission]:
    file = disk_file(path, printable(path.name))
    levels = _zip_levels(file) if file.suffix in (".zip", "") else []
    if found := _in_download(levels, homework):
        return found
    if levels and not is_one_students(levels[-1], homework, zipped=True):
        return _in_sections(levels[-1].contents(), homework)
    return named_by_platform([file], homework)[0] or [_plain([file], homework)]


def _zip_levels(file: File) -> list[Folder]:
    """None if the zip cannot be opened. It is then one submission, whose row gives the reason."""
    with suppress(Refusal), ExitStack() as stack:
        stream = stack.enter_context(file.open())
        archive = Archive(stream, file.label, limits.CLASS_ZIP_ENTRIES)
        # The submissions share the one open zip, which closes when the last of them is gone.
        weakref.finalize(archive, stack.pop_all().close)
        return _levels(archive.folder(file.name, ""))
    return []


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


def _in_sections(entries: Sequence[Entry], homework: Homework) -> list[Submission]:
    """A subfolder or zip is one student's, unless half of them, and two or more, hold a class."""
    pieces = _handed_in(entries)
    few = pieces if len(pieces) <= _MOST_SECTIONS else []
    classes = [e for e in few if (levels := _opened(e)) and is_class(levels[-1], homework)]
    if len(classes) < max(2, len(pieces) / 2):
        return _plain_class(entries, homework)
    found, rest = [], []
    for entry in pieces:
        levels = _opened(entry)
        if download := _in_download(levels, homework):
            found += download
        elif entry in classes:
            found += _plain_class(levels[-1].contents(), homework)
        elif levels and holds_work(entry) and not is_one_students(levels[0], homework, zipped=True):
            found += _plain_class(levels[0].contents(), homework)  # a section of one or two
        else:
            rest.append(entry)
    return found + _plain_class(rest, homework)


def _opened(entry: Entry) -> list[Folder]:
    with suppress(Refusal):
        if isinstance(entry, Folder):
            return _levels(entry)
        if entry.suffix == ".zip" and entry.on_disk:  # inside a zip, it could unpack to any size
            return _zip_levels(entry)
    return []


def _handed_in(entries: Sequence[Entry]) -> list[Entry]:
    return [e for e in entries if isinstance(e, Folder) or not _STAFF_FILE.fullmatch(e.name)]


def _plain_class(entries: Sequence[Entry], homework: Homework) -> list[Submission]:
    scripts = {e.name: e for e in entries if isinstance(e, File) and e.suffix == ".py"}
    by_stem: dict[str, list[Entry]] = defaultdict(list)
    for entry in _handed_in(entries):
        if not is_course_material(entry) and not _MODULE.fullmatch(entry.name):
            by_stem[stem(entry)].append(entry)
    return [
        replace(_plain(files, homework), loose_scripts=scripts)
        for namesakes in by_stem.values()
        for files in ([[e] for e in namesakes] if _differ(namesakes, homework) else [namesakes])
    ]


def _differ(namesakes: Sequence[Entry], homework: Homework) -> bool:
    """Files of one stem are one student's, unless they are different attempts."""
    if len(namesakes) > 1:
        try:
            read_work(namesakes, "", homework)
        except Refusal as refusal:
            return refusal.status is Status.AMBIGUOUS
    return False


def _plain(entries: Sequence[Entry], homework: Homework) -> Submission:
    student = stem(entries[0])
    return Submission(
        student=student,
        ids=tuple(dict.fromkeys([student, _SAVED_AGAIN.sub("", student)])),
        file=labels(entries),
        homework=homework,
        entries=tuple(entries),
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


def _claim(submission: Submission) -> tuple[bool, bool, str]:
    is_notebook = any(isinstance(e, File) and e.is_notebook for e in submission.entries)
    return not submission.platform, not is_notebook, submission.file.swapcase()
