"""Divides what the instructor points at among the students."""

import re
import weakref
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Literal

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
from jointlab_grader.intake.ownership import is_course_material, is_one_students, two_authors
from jointlab_grader.intake.reader import read_work
from jointlab_grader.intake.refusal import Refusal
from jointlab_grader.intake.submission import Submission
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.results import Status

# What the path holds: one student's files, an entry for each student, or one for each section.
Layout = Literal["one", "students", "sections"]
# The submissions that a platform named, and the entries that it did not.
Download = tuple[list[Submission], list[Entry]]

# What an instructor keeps beside the submissions.
_STAFF_FILE = re.compile(
    r".*\.(csv|tsv|xlsx?|ods|ya?ml|toml|cfg|log|otter)"
    r"|readme(\.\w+)?|otter_config\.json|requirements\.txt",
    re.IGNORECASE,
)
_MODULE = re.compile(r"((my_?)?(helpers?|utils?)|otter)\.py")
_SAVED_AGAIN = re.compile(r" ?\(\d\)$")  # added by a browser to a name that is taken
_MOST_ENCLOSING_FOLDERS = 10


@dataclass(frozen=True)
class Roster:
    homework: Homework
    named_by_platform: Callable[[Sequence[Entry], Homework], Download]
    layout: Layout | None = None

    def find(self, path: Path, ignore: Path | None = None) -> list[Submission]:
        """One submission per student in a notebook, script, folder or zip, less `ignore`."""
        shown = printable(str(path))
        if ignore and ignore.resolve() == path.resolve():
            raise UsageError(
                "the output folder cannot be the folder of submissions; choose another"
            )
        try:
            if path.is_dir():
                found = self._in(disk_folder(path.resolve(), ignore=ignore and ignore.resolve()))
            elif path.is_file():
                found = self._in(disk_file(path, printable(path.name)))
            else:
                raise UsageError(f"{shown} is not a notebook, a folder or a zip")
        except OSError as error:
            raise UsageError(f"cannot read {shown}: {error.strerror}") from None
        except Refusal as refusal:
            raise UsageError(refusal.message) from None
        if not found:
            raise UsageError(f"{shown} holds no submissions")
        return sorted(_with_unique_students(found), key=lambda s: (s.student, s.section))

    def _in(self, top: Entry) -> list[Submission]:
        levels = _levels(top)
        if not levels or self.layout == "one":
            return self._alone(top)
        zipped = isinstance(top, File)
        if self.layout == "students":
            return self._students(levels[-1] if zipped else levels[0])
        if self.layout == "sections":
            return self._sections(levels[-1] if zipped else levels[0])
        if found := self._download(levels):
            return found
        if is_one_students(levels[-1] if zipped else levels[0], self.homework, zipped):
            return self._alone(top)
        # A class is often given as the folder that it was downloaded or unpacked into.
        is_enclosed = len(levels) > 1 and (zipped or two_authors(levels[-1], self.homework))
        return self._students_or_sections(levels[-1] if is_enclosed else levels[0])

    def _alone(self, top: Entry) -> list[Submission]:
        named, _ = self.named_by_platform([top], self.homework)
        submission = named[0] if named else replace(self._plain([top]), file=top.name)
        return [replace(submission, alone=True)]

    def _download(self, levels: Sequence[Folder]) -> list[Submission]:
        for level in levels:
            found, rest = self.named_by_platform(level.contents(), self.homework)
            if found:
                return found + self._plain_class(rest)
        return []

    def _students_or_sections(self, folder: Folder) -> list[Submission]:
        entries = _handed_in(folder.contents())
        downloads, crowded = 0, []
        for entry in entries:
            levels = _section_levels(entry)
            if self._download(levels):
                downloads += 1
            elif levels and (authors := two_authors(levels[-1], self.homework)):
                crowded.append((entry, authors))
        if crowded and 2 * len(crowded) >= len(entries):
            entry, (first, second) = crowded[0]
            raise UsageError(
                f"{entry.label} holds work under two names, {first.name} and {second.name}. "
                "If the subfolders are sections of the class, add --layout sections; "
                "if each is one student's, add --layout students"
            )
        if downloads and 2 * downloads >= len(entries):
            return self._sections(folder)
        notes = {
            entry.label: f"It holds both {first.name} and {second.name}. "
            "If they are two people's, grade that folder by itself."
            for entry, (first, second) in crowded
        }
        return [replace(s, note=notes.get(s.file, "")) for s in self._students(folder)]

    def _students(self, folder: Folder) -> list[Submission]:
        return self._plain_class(folder.contents())

    def _sections(self, folder: Folder) -> list[Submission]:
        found, rest = [], []
        for entry in folder.contents():
            levels = _section_levels(entry)
            zipped = isinstance(entry, File)
            if download := self._download(levels):
                found += download
            elif not levels or is_one_students(levels[-1], self.homework, zipped=True):
                rest.append(entry)
            else:
                students = self._students(levels[-1] if zipped else levels[0])
                found += [replace(student, section=entry.label) for student in students]
        return found + self._plain_class(rest)

    def _plain_class(self, entries: Sequence[Entry]) -> list[Submission]:
        scripts = {e.name: e for e in entries if isinstance(e, File) and e.suffix == ".py"}
        by_stem: dict[str, list[Entry]] = defaultdict(list)
        for entry in _handed_in(entries):
            if not is_course_material(entry) and not _MODULE.fullmatch(entry.name):
                by_stem[stem(entry)].append(entry)
        found = []
        for namesakes in by_stem.values():
            if self._are_different_attempts(namesakes):
                found += [self._plain([entry]) for entry in namesakes]
            else:
                found.append(self._plain(namesakes))
        return [replace(submission, loose_scripts=scripts) for submission in found]

    def _are_different_attempts(self, namesakes: Sequence[Entry]) -> bool:
        if len(namesakes) > 1:
            try:
                read_work(namesakes, "", self.homework)
            except Refusal as refusal:
                return refusal.status is Status.AMBIGUOUS
        return False

    def _plain(self, entries: Sequence[Entry]) -> Submission:
        student = stem(entries[0])
        return Submission(
            student=student,
            ids=tuple(dict.fromkeys([student, _SAVED_AGAIN.sub("", student)])),
            file=labels(entries),
            homework=self.homework,
            entries=tuple(entries),
        )


def _handed_in(entries: Sequence[Entry]) -> list[Entry]:
    return [e for e in entries if isinstance(e, Folder) or not _STAFF_FILE.fullmatch(e.name)]


def _levels(entry: Entry, label: str = "") -> list[Folder]:
    """The folder or zip, and each inner one that has nothing beside it. None for another file."""
    levels: list[Folder] = []
    while len(levels) <= _MOST_ENCLOSING_FOLDERS and (folder := _opened(entry, label)):
        levels.append(folder)
        inside = _handed_in(folder.contents())
        if len(inside) != 1:
            break
        entry = inside[0]
    return levels


def _section_levels(entry: Entry) -> list[Folder]:
    with suppress(Refusal):  # it is then one submission, whose row gives the reason
        return _levels(entry, entry.label)
    return []


def _opened(entry: Entry, label: str) -> Folder | None:
    if isinstance(entry, Folder):
        return entry
    if entry.suffix in (".zip", "") and entry.on_disk:  # inside a zip, it could unpack to any size
        with suppress(Refusal), ExitStack() as stack:
            stream = stack.enter_context(entry.open())
            archive = Archive(stream, entry.label, limits.CLASS_ZIP_ENTRIES)
            # The submissions share the one open zip, which closes when the last of them is gone.
            weakref.finalize(archive, stack.pop_all().close)
            return archive.folder(entry.name, label)
    return None


def _with_unique_students(found: Sequence[Submission]) -> list[Submission]:
    """Of those who would share a name, the likeliest keeps it and the others add their file's."""
    unique: dict[tuple[str, str], Submission] = {}
    clashing = []
    for submission in sorted(found, key=_claim):
        place = submission.section, submission.student.casefold()
        first = unique.setdefault(place, submission)
        if first is submission:
            continue
        if submission.platform and submission.ids == first.ids:  # in two downloads
            unique[place] = replace(first, earlier=(*first.earlier, submission))
        else:
            clashing.append(submission)
    numbers = {submission.file.casefold(): count(2) for submission in clashing}
    for submission in clashing:
        student = base = f"{submission.student} ({submission.file.rpartition('/')[2]})"
        while (submission.section, student.casefold()) in unique:
            student = f"{base} {next(numbers[submission.file.casefold()])}"
        unique[submission.section, student.casefold()] = replace(submission, student=student)
    return list(unique.values())


def _claim(submission: Submission) -> tuple[bool, float, bool, str]:
    is_notebook = any(isinstance(e, File) and e.is_notebook for e in submission.entries)
    latest_first = -(submission.order or 0)
    return not submission.platform, latest_first, not is_notebook, submission.file.swapcase()
