"""The class: its students, their work and results, and the marks that staff gave."""

import hashlib
import json
from dataclasses import asdict, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from jointlab_grader.classroom import marks
from jointlab_grader.classroom.database import Database
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import Course, Homework, Question
from jointlab_grader.model.results import Record, Result, Status
from jointlab_grader.model.students import Attempt, Student
from jointlab_grader.model.work import Cell, Work

FOLDER, DATABASE = "jointlab-store", "class.sqlite"
# A student is `listed` while the gradebook has a row for them that nobody else's work claims.
# Rows of `notebooks` and `results` are shared by all who handed in the same.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS students (key TEXT PRIMARY KEY, student TEXT, attempt INTEGER,
    listed INTEGER DEFAULT 0, removed INTEGER DEFAULT 0);
CREATE TABLE IF NOT EXISTS attempts (id INTEGER PRIMARY KEY, student TEXT, attempt TEXT);
CREATE INDEX IF NOT EXISTS attempts_by_student ON attempts (student);
CREATE TABLE IF NOT EXISTS notebooks (id TEXT PRIMARY KEY, cells TEXT, outputs TEXT);
CREATE TABLE IF NOT EXISTS helpers (notebook TEXT, path TEXT, data BLOB,
    PRIMARY KEY (notebook, path));
CREATE TABLE IF NOT EXISTS results (work TEXT PRIMARY KEY, grading TEXT, result TEXT);
CREATE TABLE IF NOT EXISTS files (name TEXT, digest TEXT, PRIMARY KEY (name, digest));
CREATE TABLE IF NOT EXISTS uploads (heading TEXT, row TEXT, mark TEXT,
    PRIMARY KEY (heading, row, mark));
"""
_IN_CLASS = "NOT removed AND (attempt OR listed OR key IN (SELECT student FROM marks))"


class Store(Database):
    """Opened by `folder.open_store`."""

    def __init__(self, out: Path, course: Course) -> None:
        self.out = out
        self.folder = out / FOLDER
        self._course = course
        super().__init__(self.folder / DATABASE, _SCHEMA + marks.SCHEMA)
        self.marks = marks.Marks(self)

    def version(self) -> int:
        """Changes with any student, attempt or result, and with the homework or its settings."""
        return int(self.setting("version", 0))

    def _change(self, sql: str, *parameters: object) -> list[Any]:
        with self.transaction(durable=False):
            self.set("version", self.version() + 1)
            return self.query(sql, *parameters)

    @property
    def homework(self) -> Homework:
        """As it was last graded, so that files can be written without the course at hand."""
        return _homework(self.setting("homework"), self._course)

    @property
    def config(self) -> Config:
        return _config(self.setting("config"))

    def remember(self, homework: Homework, config: Config) -> None:
        outline = {
            "course": str(homework.course.root.resolve()),
            "name": homework.name,
            "title": homework.title,
            "questions": [asdict(question) for question in homework.questions],
        }
        with self.transaction():
            self.set("homework", json.dumps(outline).encode())
            self.set("config", config.model_dump_json(exclude_unset=True))
            self.set("version", self.version() + 1)

    def students(self, *, ever: bool = False) -> list[Student]:
        """The class in alphabetical order, or everyone who was `ever` seen."""
        rows = self.query(f"SELECT student FROM students WHERE ? OR {_IN_CLASS}", ever)
        found = (Student(**json.loads(text)) for (text,) in rows)
        return sorted(found, key=lambda student: (student.key.casefold(), student.key))

    def student(self, key: str) -> Student | None:
        rows = self.query("SELECT student FROM students WHERE key = ?", key)
        return Student(**json.loads(rows[0][0])) if rows else None

    def save_student(self, student: Student) -> None:
        if self.student(student.key) != student:
            sql = "INSERT INTO students (key, student) VALUES (?1, ?2)"
            self._change(
                f"{sql} ON CONFLICT (key) DO UPDATE SET student = ?2", student.key, _json(student)
            )

    def set_listed(self, keys: list[str]) -> None:
        listed = "key IN (SELECT value FROM json_each(?))"
        self._change(f"UPDATE students SET listed = {listed}", json.dumps(keys))

    def set_removed(self, key: str, removed: bool) -> None:
        self._change("UPDATE students SET removed = ? WHERE key = ?", removed, key)

    def removed(self) -> set[str]:
        return {key for (key,) in self.query("SELECT key FROM students WHERE removed")}

    def attempts(self, key: str) -> list[Attempt]:
        """The student's own, oldest first."""
        return self._attempts("WHERE student = ? ORDER BY id", key)

    def own_attempt(self, key: str) -> Attempt | None:
        found = self._attempts("WHERE id = (SELECT attempt FROM students WHERE key = ?)", key)
        return found[0] if found else None

    def attempt(self, key: str) -> Attempt | None:
        """The one that counts: the student's own, or else their team's."""
        if own := self.own_attempt(key):
            return own
        student = self.student(key)
        return self.own_attempt(student.team) if student and student.team else None

    def counting(self) -> dict[str, Attempt]:
        """By student, each own attempt that counts."""
        found = self._attempts("WHERE id IN (SELECT attempt FROM students WHERE NOT removed)")
        return {attempt.student: attempt for attempt in found}

    def handed_in(self) -> list[Attempt]:
        """Each piece of work to mark, once."""
        counting = self.counting()
        students = (s for s in self.students() if s.key in counting)
        return [counting[s.key] for s in students if self.marked_as(s) == s.key]

    def marked_as(self, student: Student) -> str:
        """Under whose name the student's written answers are marked."""
        if not student.team:
            return student.key
        own, teams = self.attempt(student.key), self.own_attempt(student.team)
        return student.team if own and teams and own.work == teams.work else student.key

    def save_attempt(self, attempt: Attempt) -> Attempt:
        """Adds one that has no id yet, and updates any other."""
        sql = "INSERT OR REPLACE INTO attempts VALUES (?, ?, ?)"
        with self.transaction(durable=False):
            self._change(sql, attempt.id or None, attempt.student, _json(attempt))
            [(number,)] = self.query("SELECT last_insert_rowid()")
        return attempt.model_copy(update={"id": number})

    def let_count(self, attempt: Attempt) -> None:
        self._change("UPDATE students SET attempt = ? WHERE key = ?", attempt.id, attempt.student)

    def _attempts(self, which: str, *parameters: object) -> list[Attempt]:
        rows = self.query(f"SELECT id, attempt FROM attempts {which}", *parameters)
        return [Attempt(**json.loads(text) | {"id": number}) for number, text in rows]

    def save_work(self, work: Work) -> str:
        """Returns the key for `Attempt.notebook`."""
        cells = json.dumps([(cell.kind, cell.source, cell.id) for cell in work.cells])
        outputs = json.dumps([(cell.outputs, dict(cell.attachments)) for cell in work.cells])
        key = hashlib.sha256(f"{work.fingerprint()}{cells}{outputs}".encode()).hexdigest()
        if not self.query("SELECT 1 FROM notebooks WHERE id = ?", key):
            with self.transaction(durable=False):
                self.query("INSERT INTO notebooks VALUES (?, ?, ?)", key, cells, outputs)
                for path, data in work.helpers.items():
                    self.query("INSERT INTO helpers VALUES (?, ?, ?)", key, path, data)
        return key

    def work(self, attempt: Attempt | None, *, outputs: bool = True) -> Work | None:
        """None if it could not be read, or was last seen by format 1."""
        if attempt is None or not attempt.notebook:
            return None
        sql = f"SELECT cells, {'outputs' if outputs else 'NULL'} FROM notebooks WHERE id = ?"
        [(text, shown)] = self.query(sql, attempt.notebook)
        cells = [Cell(*fields) for fields in json.loads(text)]
        for number, (cells_outputs, attachments) in enumerate(json.loads(shown or "[]")):
            if cells_outputs or attachments:
                cell = cells[number]
                cells[number] = replace(cell, outputs=tuple(cells_outputs), attachments=attachments)
        helpers = self.query("SELECT path, data FROM helpers WHERE notebook = ?", attempt.notebook)
        return Work(attempt.file, tuple(cells), dict(helpers))

    def save_result(self, work: str, grading: str, result: Result) -> None:
        """`grading` is the fingerprint of the tests and settings. A fault is never current."""
        grading = "" if result.status is Status.FAULT else grading
        # Identical notebooks share one result, so it must not name one student's file.
        nameless = _json(result.model_copy(update={"file": ""}))
        self._change("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", work, grading, nameless)

    def grading(self, attempt: Attempt) -> str:
        """The fingerprint under which it was graded. Empty if it must be graded again."""
        rows = self.query("SELECT grading FROM results WHERE work = ?", attempt.work)
        return str(rows[0][0]) if rows else ""

    def result(self, attempt: Attempt | None) -> Result:
        if attempt is None:
            return Result(status=Status.MISSING)
        if attempt.problem:
            return attempt.problem.model_copy(update={"file": attempt.file})
        if rows := self.query("SELECT result FROM results WHERE work = ?", attempt.work):
            return Result(**json.loads(rows[0][0]) | {"file": attempt.file})
        message = f"It awaits its turn. Grade {attempt.source} again."
        return Result(status=Status.FAULT, message=message, file=attempt.file)


def _json(record: Record) -> str:
    return json.dumps(record.model_dump())  # pydantic's own JSON refuses half of an emoji


@lru_cache(maxsize=4)
def _homework(text: bytes, given: Course) -> Homework:
    outline = json.loads(text)
    root = Path(outline["course"])
    course = Course(root) if root.is_dir() and root != given.root.resolve() else given
    questions = tuple(Question(**question) for question in outline["questions"])
    return Homework(course, outline["name"], outline["title"], questions)


@lru_cache(maxsize=4)
def _config(text: str) -> Config:
    return Config.model_validate_json(text)
