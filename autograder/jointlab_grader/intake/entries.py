"""Files and folders, alike whether they lie on disk or in a zip. Nothing is read until asked."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import IO, NoReturn

from jointlab_grader.intake.limits import MB
from jointlab_grader.intake.refusal import Refusal, unreadable

COURSE_FOLDERS = {"tests", "jointlab"}

_LITTER = re.compile(
    r"\.[_~].*|(?!.*\.(ipynb|zip)$)\..*|~\$.*|.*~|.*zone\.identifier|icon%0d|(eh)?thumbs\.db"
    r"|desktop\.ini|__macosx|__pycache__|\$recycle\.bin|lost\+found|site-packages|node_modules"
    r"|venv|__zip_filename__",
    re.IGNORECASE,
)
_ENVIRONMENT_SIGNS = {"pyvenv.cfg", "conda-meta"}
_ENVIRONMENT = re.compile(r"bin|conda-meta|dlls|etc|include|lib(64|rary)?|scripts|share", re.I)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class File:
    name: str
    label: str  # the path to show, from what the instructor pointed at
    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]]  # fails only with a Refusal
    on_disk: bool = False
    modified: float = 0  # in seconds since 1970, or 0 if that is not known

    @property
    def suffix(self) -> str:
        _, dot, suffix = self.name.lower().rpartition(".")
        return dot + suffix if dot else ""

    @property
    def is_notebook(self) -> bool:
        """By its name, to which a browser or an editor may have added."""
        return ".ipynb" in self.name.lower() and self.suffix not in (".zip", ".pdf", ".html", ".py")

    def chunks(self) -> Iterator[bytes]:
        """Never more than `size` in all, which is what the limits were checked against."""
        with self.open() as stream:
            left = self.size
            while left > 0 and (chunk := stream.read(min(left, MB))):
                yield chunk
                left -= len(chunk)

    def read(self) -> bytes:
        buffer = BytesIO()  # unlike `join`, this never holds the file twice
        buffer.writelines(self.chunks())
        return buffer.getvalue()

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)


@dataclass(frozen=True, slots=True)
class Folder:
    name: str
    label: str
    listing: Callable[[], list[Entry]]  # fails only with a Refusal

    def contents(self) -> list[Entry]:
        """What a person put here, without what systems and tools leave behind."""
        entries = self.listing()
        if any(entry.name in _ENVIRONMENT_SIGNS for entry in entries):
            # An environment can be made in the very folder that holds the work.
            entries = [entry for entry in entries if not _ENVIRONMENT.fullmatch(entry.name)]
        kept = (entry for entry in entries if not _LITTER.fullmatch(entry.name))
        return sorted(kept, key=lambda entry: entry.name)


Entry = File | Folder


def printable(name: str) -> str:
    """A name that can be written anywhere, and is the same on every system."""
    escaped = _UNPRINTABLE.sub(lambda match: f"%{ord(match[0]) & 0xFF:02X}", name)
    return unicodedata.normalize("NFC", escaped)


def joined(label: str, name: str) -> str:
    return f"{label}/{name}" if label else name


def labels(entries: Iterable[Entry]) -> str:
    return "; ".join(entry.label for entry in entries)


def files_in(entries: Iterable[Entry], most: int = 1000) -> Iterator[File]:
    """The files among the first `most` entries, nearest first."""
    queue = list(entries)
    for entry in islice(queue, most):
        if isinstance(entry, File):
            yield entry
        else:
            with suppress(Refusal):
                queue += entry.contents()


def stem(entry: Entry) -> str:
    if isinstance(entry, Folder):
        return entry.name
    return re.sub(r"(?i)(?<=.)(\.ipynb|\.py|\.tar)?\.\w+$", "", entry.name)


def barred(name: str, label: str, cause: str) -> File:
    """Something that is never opened. It is still listed, so that a student is told why."""

    def refuse() -> NoReturn:
        raise unreadable(label, cause)

    return File(name, label, 0, refuse)


def disk_file(path: Path, label: str) -> File:
    status, opener = path.stat(), partial(_open, path, label)
    name = printable(path.name)
    return File(name, label, status.st_size, opener, on_disk=True, modified=status.st_mtime)


def disk_folder(path: Path, label: str = "", ignore: Path | None = None) -> Folder:
    return Folder(printable(path.name), label, partial(_list, path, label, ignore))


@contextmanager
def _open(path: Path, label: str) -> Iterator[IO[bytes]]:
    try:
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        raise _inaccessible(label, error) from None


def _list(folder: Path, label: str, ignore: Path | None) -> list[Entry]:
    entries: list[Entry] = []
    try:
        with os.scandir(folder) as listing:
            for item in listing:
                path, name = folder / item.name, printable(item.name)
                if item.is_file(follow_symlinks=False):
                    entries.append(disk_file(path, joined(label, name)))
                elif not item.is_dir(follow_symlinks=False):
                    # Even a link that stays inside the class could lead to a classmate's work.
                    entries.append(barred(name, joined(label, name), "is a link, not a file"))
                elif not _only_leads_to(path, ignore):
                    entries.append(disk_folder(path, joined(label, name), ignore))
    except OSError as error:
        raise _inaccessible(label or printable(folder.name), error) from None
    return entries


def _only_leads_to(path: Path, ignore: Path | None) -> bool:
    """With `--out graded/hw4`, `graded` is no more a student than `hw4` is."""
    if ignore is None or not ignore.is_relative_to(path):
        return False
    return path == ignore or all(_only_leads_to(child, ignore) for child in path.iterdir())


def _inaccessible(label: str, error: OSError) -> Refusal:
    return unreadable(label, f"cannot be read ({error.strerror})", "Check it and grade again.")
