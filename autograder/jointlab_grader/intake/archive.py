"""A zip as a folder. Entries are read in place, and none is ever written under its own name."""

import re
import stat
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from jointlab_grader.intake import limits
from jointlab_grader.intake.entries import Entry, File, Folder, barred, joined, printable
from jointlab_grader.intake.refusal import Refusal, too_large, unreadable

MAGIC = (b"PK\x03\x04", b"PK\x05\x06")

_INDEX_RECORD = b"PK\x01\x02"
_ENCRYPTED, _UTF8 = 0x1, 0x800
_CLIMBS = re.compile(r"^/|^[A-Za-z]:/|(^|/)\.\.(/|$)")
_IDLE_STEPS = re.compile(r"(?<![^/])\.?(/|$)")  # as in ./a//b
_ZIP_AGAIN = "Hand in the notebook itself, or a new, ordinary zip."

Member = tuple[str, ZipInfo]  # with its tidied path


class _Guard:
    """`ZipFile` loads a whole index in one read, whatever its size. This checks that read."""

    def __init__(self, stream: IO[bytes], label: str, most: int) -> None:
        self._stream, self._label, self._most = stream, label, most
        self.seek, self.tell, self.seekable = stream.seek, stream.tell, stream.seekable
        self.indexing = True

    def read(self, size: int = -1, /) -> bytes:
        if size > limits.ZIP_INDEX_BYTES:
            raise self._refusal()
        data = self._stream.read(size)
        if self.indexing and data.count(_INDEX_RECORD) > self._most:
            raise self._refusal()
        return data

    def _refusal(self) -> Refusal:
        cause = f"lists too many files: the limit is {self._most:,} zip entries"
        return too_large(self._label, cause, "Leave out folders such as .venv, or unpack it.")


class Archive:
    """An open zip, which threads may share. The caller keeps `stream` open."""

    def __init__(self, stream: IO[bytes], label: str, most_entries: int) -> None:
        guard = _Guard(stream, label, most_entries)
        with _refusing_damage(label):
            self._zip = ZipFile(guard)
        guard.indexing = False
        self.entries = len(self._zip.infolist())

    def folder(self, name: str, label: str) -> Folder:
        members: list[Member] = []
        unsafe: list[Entry] = []
        for info in self._zip.infolist():
            path = _path(info)
            if not (fault := _fault(path)):
                members.append((_IDLE_STEPS.sub("", path), info))
            elif not path.endswith("/"):
                last = printable(path.rpartition("/")[2][-100:])
                unsafe.append(barred(last, joined(label, last), fault))
        return Folder(name, label, lambda: self._list(members, 0, label) + unsafe)

    def _list(self, members: list[Member], start: int, label: str) -> list[Entry]:
        """The members' paths all begin with this folder's, which is `start` letters long."""
        entries: list[Entry] = []
        folders: dict[str, list[Member]] = defaultdict(list)
        for member in members:
            name, slash, _ = member[0][start:].partition("/")
            if slash:
                folders[name].append(member)
            elif name:
                entries.append(self._file(member[1], printable(name), label))
        for name, inside in folders.items():
            inner = joined(label, printable(name))
            listing = partial(self._list, inside, start + len(name) + 1, inner)
            entries.append(Folder(printable(name), inner, listing))
        return entries

    def _file(self, member: ZipInfo, name: str, folder: str) -> File:
        label = joined(folder, name)
        if stat.S_ISLNK(member.external_attr >> 16):
            return barred(name, label, "is a link, not a file")
        if member.flag_bits & _ENCRYPTED:
            return barred(name, label, "is encrypted with a password")
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            # Python puts no bound on what a few bytes of bzip2 or LZMA unpack to.
            return barred(name, label, "is packed with an unusual compression method")
        size = max(member.file_size, member.compress_size)
        modified = time.mktime((*member.date_time, 0, 0, -1))
        return File(name, label, size, partial(self._open, member, label), modified=modified)

    @contextmanager
    def _open(self, member: ZipInfo, label: str) -> Iterator[IO[bytes]]:
        with _refusing_damage(label), self._zip.open(member) as stream:
            yield stream


def _path(member: ZipInfo) -> str:
    path = member.filename
    if not path.isascii() and not member.flag_bits & _UTF8:
        # macOS and most servers write UTF-8 without saying so; ZipFile then assumes code page 437.
        path = member.orig_filename.encode("cp437").decode("utf-8", "surrogateescape")
    return path.replace("\\", "/")


def _fault(path: str) -> str:
    if len(path) > limits.PATH_LENGTH or path.count("/") > limits.PATH_DEPTH:
        return f"has a path of over {limits.PATH_LENGTH:,} letters or {limits.PATH_DEPTH} folders"
    return "has a path that leads out of its zip" if _CLIMBS.search(path) else ""


@contextmanager
def _refusing_damage(label: str) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # zipfile reports damage with a dozen unrelated types
        cause = "cannot be unpacked: the zip is damaged or cut short"
        raise unreadable(label, cause, _ZIP_AGAIN) from error
