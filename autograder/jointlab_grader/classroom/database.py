"""One SQLite file, which threads and processes share."""

import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from jointlab_grader.model.errors import UsageError

WAIT_SECONDS = 60  # for another writer


class Database:
    def __init__(self, path: Path, schema: str) -> None:
        self.path = path
        self._lock = threading.RLock()
        with self._explaining_errors():
            self._connection = sqlite3.connect(
                path, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                "CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value);" + schema
            )

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def query(self, sql: str, *parameters: object) -> list[Any]:
        """Outside a transaction, a write survives a crash but perhaps not a power cut."""
        with self._lock, self._explaining_errors():
            return self._connection.execute(sql, parameters).fetchall()

    @contextmanager
    def transaction(self, *, durable: bool = True) -> Iterator[None]:
        """All or nothing. An inner one joins the outer. What is `durable` survives a power cut."""
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            self.query(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            self.query("BEGIN IMMEDIATE")
            try:
                yield
                self.query("COMMIT")
            finally:
                self._connection.rollback()
                self.query("PRAGMA synchronous = NORMAL")

    def setting(self, name: str, default: Any = None) -> Any:
        rows = self.query("SELECT value FROM settings WHERE name = ?", name)
        if not rows:
            return default
        return rows[0][0] if isinstance(rows[0][0], bytes) else json.loads(rows[0][0])

    def set(self, name: str, value: object) -> None:
        """The value is bytes, or anything that JSON holds."""
        stored = value if isinstance(value, bytes) else json.dumps(value)
        self.query("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, stored)

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            raise UsageError(
                f"cannot use {self.path}: {error}; free some space or check the folder's "
                "permissions, then try again (finished work is kept)"
            ) from error
        except sqlite3.DatabaseError as error:
            if type(error) is not sqlite3.DatabaseError:
                raise
            raise UsageError(
                f"{self.path} is damaged; restore it from a backup, "
                "or move it away to start again from the downloads and the sheets"
            ) from error


@contextmanager
def file_lock(path: Path, wait_seconds: float, when_busy: str) -> Iterator[None]:
    # SQLite's is the standard library's one portable file lock. It ends with the process.
    try:
        lock = sqlite3.connect(path, timeout=wait_seconds)
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise UsageError(when_busy) from error
        raise UsageError(f"cannot write in {path.parent}: {error}") from error
    with closing(lock):
        yield
