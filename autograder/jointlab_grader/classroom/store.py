"""The output folder, and the records in it that carry one run over to the next."""

import json
import os
import shutil
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from jointlab_grader.classroom.table import read_table
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.results import Record, Result

FORMAT = 1
FOLDER = "jointlab-store"

R = TypeVar("R", bound=Record)


class Owner(Record):
    homework: str


class StoredResult(Record):
    grading: str  # the fingerprint of the tests and settings that gave it
    result: Result


class DamagedRecord(UsageError):
    """A stored file that cannot be understood."""


class Store:
    def __init__(self, out: Path) -> None:
        self.out = out
        self.folder = out / FOLDER
        self.unfinished = self.folder / "unfinished"

    def write(self, path: Path, data: bytes, *, durable: bool = False) -> None:
        """Replace a file whole or not at all. What is `durable` also survives a power cut."""
        if path.is_file() and path.read_bytes() == data:
            return
        temporary = self.unfinished / uuid.uuid4().hex
        try:
            with temporary.open("wb") as file:
                file.write(data)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            path.parent.mkdir(exist_ok=True)
            temporary.replace(path)
        except OSError as error:
            raise UsageError(
                f"cannot write {path}: {error.strerror}; free some space or close the file, "
                "then run the command again (finished work is kept)"
            ) from error
        finally:
            temporary.unlink(missing_ok=True)

    def save(self, name: str, record: Record, *, durable: bool = True) -> None:
        text = json.dumps({"format": FORMAT, **record.model_dump()}, sort_keys=True)
        self.write(self.folder / f"{name}.json", text.encode(), durable=durable)

    def load(self, name: str, kind: type[R]) -> R | None:
        path = self.folder / f"{name}.json"
        try:
            fields = json.loads(path.read_bytes())
            if (found := fields.pop("format")) != FORMAT:
                raise UsageError(
                    f"{path} has format {found}, and this jointlab reads format {FORMAT}; "
                    "use the version that wrote it, or another output folder"
                )
            return kind.model_validate(fields)
        except FileNotFoundError:
            return None
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise DamagedRecord(
                f"{path} is damaged; restore it from a backup, or delete it to go by the sheets"
            ) from error

    def save_result(self, work: str, grading: str, result: Result) -> None:
        self.save(f"graded/{work}", StoredResult(grading=grading, result=result), durable=False)

    def load_result(self, work: str) -> StoredResult | None:
        try:
            return self.load(f"graded/{work}", StoredResult)
        except DamagedRecord:
            return None  # unlike a staff mark, it can be made again


@contextmanager
def open_store(out: Path, homework: Homework) -> Iterator[Store]:
    """Hold the output folder for one run of one homework."""
    store = Store(out)
    _refuse_foreign_folder(store, homework)
    store.folder.mkdir(parents=True, exist_ok=True)
    with _only_run(store):
        _refuse_foreign_folder(store, homework)  # another run may have taken it meanwhile
        shutil.rmtree(store.unfinished, ignore_errors=True)
        store.unfinished.mkdir()
        store.save("homework", Owner(homework=homework.name))
        yield store


def _refuse_foreign_folder(store: Store, homework: Homework) -> None:
    advice = "give each homework an output folder of its own"
    if store.out.exists() and not store.out.is_dir():
        raise UsageError(f"{store.out} is a file; --out needs a folder")
    owner = store.load("homework", Owner)
    if owner and owner.homework != homework.name:
        raise UsageError(f"{store.out} holds the grades of {owner.homework}; {advice}")
    grades = store.out / "grades.csv"
    if not owner and grades.exists():
        try:
            read_table(grades, [question.name.lower() for question in homework.questions])
        except UsageError as error:
            raise UsageError(f"{grades} is not from {homework.name}; {advice}") from error


@contextmanager
def _only_run(store: Store) -> Iterator[None]:
    # SQLite's is the standard library's one portable file lock. It ends with the process.
    try:
        lock = sqlite3.connect(store.folder / "lock", timeout=0)
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise UsageError(f"another run is writing to {store.out}; wait for it") from error
        raise UsageError(f"cannot write in {store.folder}: {error}") from error
    with closing(lock):
        yield
