"""A written question's rubric: items that add up to a mark, and that every such mark follows."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from jointlab_grader.classroom.marks import now
from jointlab_grader.classroom.store import Store
from jointlab_grader.model.course import Question
from jointlab_grader.model.scorecard import DECIMALS, Scorecard

REWEIGHTED = "a change to the rubric"  # the source of a mark that followed its items

_BULLET = re.compile(r"^[-*] +(-?\d+(?:\.\d+)?) points?: +(.+(?:\n +\S.*)*)\n?", re.MULTILINE)
_HEADING = re.compile(r"^\*\*Rubric\W*\*\* *$", re.MULTILINE)
_TABLE = """CREATE TABLE IF NOT EXISTS rubric (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    question TEXT NOT NULL,
    share REAL NOT NULL,          -- of the question's points, which settings.toml may change
    text TEXT NOT NULL,           -- empty for a one-off adjustment, which is not listed
    origin TEXT NOT NULL,         -- the master's text, if it came from there
    removed INTEGER NOT NULL DEFAULT 0
)"""


@dataclass(frozen=True)
class Item:
    id: int
    points: float
    text: str
    origin: str = ""
    removed: bool = False


def model_answer(question: Question) -> str:
    """What the master gives besides the items."""
    return _HEADING.sub("", _BULLET.sub("", question.rubric)).strip()


def applied_items(store: Store, card: Scorecard) -> dict[str, list[tuple[float, str]]]:
    """For each question whose mark has items, their points and text, an adjustment last."""
    return {
        line.question.name: [
            (item.points, item.text)
            for item in Rubric(store, line.question).having(line.staff.items)
        ]
        for line in card.lines
        if line.staff.items
    }


@dataclass(frozen=True)
class Rubric:
    store: Store
    question: Question

    def follow_master(self) -> None:
        """Take in the master's new items, and drop its former ones that staff have not used."""
        bullets = _BULLET.findall(self.question.rubric) or [
            (self.question.points, "A full answer.")
        ]
        master = {_sentence(text): float(points) for points, text in bullets}
        with self.store.transaction():
            self.store.query(_TABLE)
            items, used = self._all(), self.in_use()
            for item in items:
                if item.origin and item.origin not in master and item.id not in used:
                    self.store.query("DELETE FROM rubric WHERE id = ?", item.id)
            known = {item.origin for item in items}
            for text, points in master.items():
                if text not in known:
                    self._insert(points, text, origin=text)

    def listed(self) -> list[Item]:
        return [item for item in self._all() if item.text and not item.removed]

    def having(self, ids: Iterable[int]) -> list[Item]:
        wanted = set(ids)
        return sorted((i for i in self._all() if i.id in wanted), key=lambda item: not item.text)

    def in_use(self) -> set[int]:
        """The items that some mark has."""
        records = self.store.marks.all(self.question.name).values()
        entries = (entry for record in records for entry in (record.entry, *record.conflict))
        return {item for entry in entries for item in entry.items}

    def points(self, items: Iterable[Item]) -> float:
        total = round(sum(item.points for item in items), DECIMALS)
        return min(max(total, 0.0), self.question.points)

    def add(self, points: float, text: str) -> Item:
        """The item with these points and this text, which is made if there is none."""
        same = (i for i in self._all() if (i.points, i.text, i.removed) == (points, text, False))
        return next(same, None) or self._insert(points, text)

    def change(self, changed: Sequence[Item], who: str) -> int:
        """Store the items as given. Returns how many marks moved with them."""
        moved, ids = 0, {item.id for item in changed}
        with self.store.transaction():
            for item in changed:
                self.store.query(
                    "UPDATE rubric SET share = ?, text = ?, removed = ? WHERE id = ?",
                    *(item.points / self._scale, item.text, item.removed, item.id),
                )
            items = {each.id: each for each in self._all()}
            for slot, record in self.store.marks.all(self.question.name).items():
                # Saving would settle a conflict. Its points are worked out when staff do that.
                if ids.isdisjoint(record.entry.items) or record.conflict:
                    continue
                points = self.points(items[each] for each in record.entry.items)
                if points != record.entry.points:
                    entry = replace(
                        record.entry, points=points, who=who, source=REWEIGHTED, when=now()
                    )
                    self.store.marks.save(slot, entry, seen=record.revision)
                    moved += 1
        return moved

    @property
    def _scale(self) -> float:
        return self.question.points or 1

    def _all(self) -> list[Item]:
        rows = self.store.query(
            "SELECT id, share, text, origin, removed FROM rubric WHERE question = ? ORDER BY id",
            self.question.name,
        )
        return [
            Item(number, round(share * self._scale, DECIMALS), text, origin, bool(removed))
            for number, share, text, origin, removed in rows
        ]

    def _insert(self, points: float, text: str, origin: str = "") -> Item:
        rows = self.store.query(
            "INSERT INTO rubric (question, share, text, origin) VALUES (?, ?, ?, ?) RETURNING id",
            *(self.question.name, points / self._scale, text, origin),
        )
        return Item(rows[0][0], points, text, origin)


def _sentence(text: str) -> str:
    return text[0].upper() + " ".join(text.split())[1:]
