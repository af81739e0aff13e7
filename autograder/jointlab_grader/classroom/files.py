"""Writes the files of the output folder: whole or not at all, and never over somebody's edits."""

import filecmp
import hashlib
import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO

from jointlab_grader.classroom.store import Store
from jointlab_grader.model.errors import UsageError

_KEPT = "edited"  # the folder for files of ours that somebody changed


def replace_file(path: Path, data: bytes, scratch: Path, *, durable: bool = False) -> None:
    """What is `durable` also survives a power cut."""
    if path.is_file() and path.read_bytes() == data:
        return
    with _unfinished(path, scratch) as temporary:
        with temporary.open("wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        path.parent.mkdir(exist_ok=True)
        temporary.replace(path)


@contextmanager
def _unfinished(path: Path, scratch: Path) -> Iterator[Path]:
    temporary = scratch / f"{uuid.uuid4().hex}.unfinished"
    try:
        yield temporary
    except OSError as error:
        raise UsageError(
            f"cannot write {path}: {error.strerror}; free some space or close the file, "
            "then run the command again (finished work is kept)"
        ) from error
    finally:
        temporary.unlink(missing_ok=True)


class Files:
    """The store holds a digest of all that we ever wrote, so anything else is an edit."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._ours: set[tuple[str, str]] = set(store.query("SELECT name, digest FROM files"))
        self._written: set[str] = set()
        self.moved: list[tuple[str, Path]] = []  # each edited file, and where it is now

    def claim(self, paths: Iterable[Path]) -> None:
        for path in paths:
            with suppress(UnicodeError):  # named under another locale
                self._note(path.relative_to(self._store.out).as_posix(), _digest(path))

    def write(self, name: str, data: bytes) -> None:
        path = self._store.out / name
        with _unfinished(path, self._store.folder):
            if not self._prepare(name, hashlib.sha256(data).hexdigest()):
                replace_file(path, data, self._store.folder)

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        """For a file that is too large to hold in memory."""
        path = self._store.out / name
        with _unfinished(path, self._store.folder) as temporary:
            with temporary.open("wb") as file:
                yield file
            if not self._prepare(name, _digest(temporary)):
                temporary.replace(path)

    def remove_others(self, *prefixes: str) -> None:
        """Takes away what an earlier run wrote under these names, and this one did not."""
        for name in sorted({name for name, _ in self._ours} - self._written):
            if name.startswith(prefixes):
                with suppress(UnicodeError):
                    self.set_aside(name)

    def set_aside(self, name: str) -> None:
        """Deletes the file if it is as we wrote it, and otherwise moves it away."""
        self._prepare(name, "")
        (self._store.out / name).unlink(missing_ok=True)

    def _prepare(self, name: str, digest: str) -> bool:
        """Returns whether the file is already as it should be."""
        path = self._store.out / name
        if digest:
            self._note(name, digest)  # first, so that a crash leaves no file of ours unknown
            self._written.add(name)
        present = _digest(path) if path.is_file() else None
        if present is not None and (name, present) not in self._ours:
            self._keep(name, path)
        return present == digest

    def _note(self, name: str, digest: str) -> None:
        if (name, digest) not in self._ours:
            self._store.query("INSERT OR IGNORE INTO files VALUES (?, ?)", name, digest)
            self._ours.add((name, digest))

    def _keep(self, name: str, path: Path) -> None:
        folder = self._store.out / _KEPT
        folder.mkdir(exist_ok=True)
        for number in count(1):
            copy = folder / f"{path.stem}-{number}{path.suffix}"
            if not copy.exists() or filecmp.cmp(copy, path, shallow=False):
                path.replace(copy)
                self.moved.append((name, copy))
                return


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
