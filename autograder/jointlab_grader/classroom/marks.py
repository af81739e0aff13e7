"""Every mark that staff have entered, and never a deletion. Sheets and pages are views of it."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from typing import NamedTuple

from jointlab_grader.classroom.database import Database
from jointlab_grader.model.scorecard import is_adjustment, points_text, signed

WRITTEN, OVERRIDES = "written", "overrides"
SCHEMA = """
CREATE TABLE IF NOT EXISTS marks
    (id INTEGER PRIMARY KEY, sheet TEXT, student TEXT, question TEXT, entry TEXT);
CREATE INDEX IF NOT EXISTS marks_by_student ON marks (student, question);
"""


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Slot(NamedTuple):
    """The place of one mark."""

    sheet: str
    student: str
    question: str

    @classmethod
    def written(cls, student: str, question: str) -> Slot:
        return cls(WRITTEN, student, question)

    @classmethod
    def override(cls, student: str, question: str) -> Slot:
        return cls(OVERRIDES, student, question)


@dataclass(frozen=True, slots=True)
class Entry:
    """One with neither points nor a comment withdraws the mark."""

    points: float | None = None
    percent: bool = False  # an adjustment's points are a percentage
    comment: str = ""
    items: tuple[int, ...] = ()  # of the rubric
    basis: str = ""  # a digest of the answer, or the work, that was marked
    who: str = ""
    source: str = ""
    when: str = field(default_factory=now)
    is_rival: bool = False  # it contests the entry before it, and does not replace it
    id: int = 0  # greater for a later entry

    @property
    def given(self) -> bool:
        return self.points is not None or bool(self.comment)

    def text(self, question: str) -> str:
        """The points, as staff type them."""
        return (
            signed(self.points, self.percent)
            if is_adjustment(question)
            else points_text(self.points)
        )


NO_ENTRY = Entry(when="")


@dataclass(frozen=True, slots=True)
class History:
    """One slot's entries, oldest first."""

    history: tuple[Entry, ...] = ()

    @property
    def revision(self) -> int:
        return len(self.history)

    @property
    def entry(self) -> Entry:
        """The one that counts. None does while there is a conflict."""
        return self.history[-1] if self.history and not self.history[-1].is_rival else NO_ENTRY

    @property
    def conflict(self) -> tuple[Entry, ...]:
        first = self.revision - 1
        while first > 0 and self.history[first].is_rival:
            first -= 1
        return self.history[first:] if first < self.revision - 1 else ()

    @property
    def given(self) -> bool:
        return self.entry.given or bool(self.conflict)

    def at(self, revision: int) -> History:
        return History(self.history[:revision])


class Moved(Exception):
    """The mark has changed since the writer read it."""

    def __init__(self, record: History) -> None:
        super().__init__("the mark has changed since it was read")
        self.record = record


class Marks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, slot: Slot) -> History:
        found = self._select("sheet = ? AND student = ? AND question = ?", *slot)
        return found.get(slot, History())

    def of(self, student: str) -> dict[Slot, History]:
        return self._select("student = ?", student)

    def all(self, question: str | None = None, since: int = 0) -> dict[Slot, History]:
        """With `since`, only the slots that have moved after that `latest_id`."""
        slot = "student, question, sheet"
        moved = f"({slot}) IN (SELECT {slot} FROM marks WHERE id > ?2)"
        return self._select(f"(?1 IS NULL OR question = ?1) AND {moved}", question, since)

    def latest_id(self) -> int:
        return int(self._database.query("SELECT coalesce(max(id), 0) FROM marks")[0][0])

    def save(self, slot: Slot, entry: Entry, seen: int) -> History:
        """Durable on return, and settles any conflict. `seen` is the revision that was read."""
        with self._database.transaction():
            present = self.get(slot)
            if present.revision != seen:
                raise Moved(present)
            return self._append(slot, replace(entry, is_rival=False))

    def contest(self, slot: Slot, entry: Entry) -> History:
        """Keeps a rival to the present mark. Neither counts until somebody saves."""
        with self._database.transaction():
            return self._append(slot, replace(entry, is_rival=self.get(slot).revision > 0))

    def restore(self, slot: Slot, to: int, seen: int, who: str = "", source: str = "") -> History:
        """Undoes by writing again what the revision `to` held, even a conflict."""
        with self._database.transaction():
            earlier = self.get(slot).at(to)
            if not earlier.conflict:
                entry = replace(earlier.entry, who=who, source=source, when=now())
                return self.save(slot, entry, seen)
            first, *rivals = earlier.conflict
            self.save(slot, first, seen)
            for rival in rivals:
                self.contest(slot, rival)
            return self.get(slot)

    def _append(self, slot: Slot, entry: Entry) -> History:
        fields = asdict(entry)
        del fields["id"]
        self._database.query(
            "INSERT INTO marks VALUES (NULL, ?, ?, ?, ?)", *slot, json.dumps(fields)
        )
        return self.get(slot)

    def _select(self, where: str, *parameters: object) -> dict[Slot, History]:
        entries = defaultdict(list)
        rows = self._database.query(f"SELECT * FROM marks WHERE {where} ORDER BY id", *parameters)
        for number, sheet, student, question, text in rows:
            fields = json.loads(text)
            fields["items"] = tuple(fields["items"])
            entries[Slot(sheet, student, question)].append(Entry(**fields, id=number))
        return {slot: History(tuple(history)) for slot, history in entries.items()}
