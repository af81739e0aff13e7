"""A class's similar pairs, which the store remembers until any work changes."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from itertools import chain

from jointlab.verdict import NOT_ANSWERED
from jointlab_grader.classroom.mistakes import causes
from jointlab_grader.classroom.similar.traits import (
    CELL_IDS,
    COMMENTS,
    IDENTICAL,
    MISTAKES,
    Traits,
    traits_of,
)
from jointlab_grader.classroom.store import Store
from jointlab_grader.model.course import Homework
from jointlab_grader.model.results import Record
from jointlab_grader.model.scorecard import points_text
from jointlab_grader.model.students import Attempt
from jointlab_grader.model.work import Cell
from jointlab_grader.platforms.table import to_csv
lazy from jointlab_grader.classroom.similar.evidence import likenesses

SOLUTION, EARLIER = "(the solution)", "(earlier) "
_METHOD = 1  # raise it when the same work would give other pairs
_TABLES = (
    "CREATE TABLE IF NOT EXISTS earlier_work (name TEXT PRIMARY KEY, cells TEXT NOT NULL)",
    "CREATE TABLE IF NOT EXISTS similar_pairs (inputs TEXT NOT NULL, pair TEXT)",
)


class Pair(Record):
    first: str  # a student
    second: str  # a student, SOLUTION, or EARLIER and a name
    evidence: float
    parts: tuple[str, ...]  # what is unusually alike, the strongest first

    def reason(self, homework: Homework) -> str:
        if IDENTICAL in self.parts:
            return "The notebooks are identical."
        alike = [question for question in homework.questions if question.name in self.parts]
        code = ", ".join(f"Q{question.number}" for question in alike if not question.written)
        shared = [f"the code of {code}"] if code else []
        shared += [f"the written answer to Q{q.number}" for q in alike if q.written]
        others = {CELL_IDS: "the ids of added cells", COMMENTS: "comments", MISTAKES: "mistakes"}
        shared += [words for part, words in others.items() if part in self.parts]
        return f"They share {'; '.join(shared or ['added code'])}."


def similar_pairs(store: Store) -> list[Pair]:
    """Strongest first."""
    attempts, earlier = store.handed_in(), earlier_names(store)
    works = [(attempt.student, attempt.notebook, store.grading(attempt)) for attempt in attempts]
    inputs = hashlib.sha256(json.dumps([_METHOD, works, earlier]).encode()).hexdigest()
    if rows := store.query("SELECT pair FROM similar_pairs WHERE inputs = ?", inputs):
        return [Pair.model_validate_json(pair) for (pair,) in rows if pair]

    readable = [attempt for attempt in attempts if attempt.notebook]
    names = [*(attempt.student for attempt in readable), SOLUTION, *earlier]
    traits = chain(
        (_students_traits(store, attempt) for attempt in readable),
        (traits_of(store.homework, cells_of(store, name)) for name in (SOLUTION, *earlier)),
    )
    pairs = [
        Pair(first=names[f.first], second=names[f.second], evidence=f.evidence, parts=f.parts)
        for f in likenesses(traits, len(readable))
    ]
    with store.transaction():
        store.query("DELETE FROM similar_pairs")
        for row in [None, *(pair.model_dump_json() for pair in pairs)]:  # None stands for no pairs
            store.query("INSERT INTO similar_pairs VALUES (?, ?)", inputs, row)
    return pairs


def _students_traits(store: Store, attempt: Attempt) -> Traits:
    made = (f"{m.name} {cause}" for m in store.result(attempt).marks for cause in causes(m))
    mistakes = [mistake for mistake in made if not mistake.endswith(NOT_ANSWERED)]
    work = store.work(attempt, outputs=False)
    return traits_of(store.homework, work.cells if work else (), mistakes)


def similar_csv(store: Store) -> bytes:
    rows = (
        [pair.first, pair.second, points_text(pair.evidence), pair.reason(store.homework)]
        for pair in similar_pairs(store)
    )
    return to_csv([["student", "other_student", "evidence", "shared"], *rows])


def cells_of(store: Store, name: str) -> Sequence[Cell]:
    """The cells of either side of a pair."""
    if name == SOLUTION:
        cells = json.loads(store.homework.solved_notebook.read_bytes())["cells"]
        return [Cell(cell["cell_type"], "".join(cell["source"])) for cell in cells]
    if rows := store.query("SELECT cells FROM earlier_work WHERE name = ?", name):
        return [Cell(*fields) for fields in json.loads(rows[0][0])]
    work = store.work(store.attempt(name), outputs=False)
    return work.cells if work else ()


def earlier_names(store: Store) -> list[str]:
    for table in _TABLES:
        store.query(table)
    return [name for (name,) in store.query("SELECT name FROM earlier_work ORDER BY name")]


def keep_earlier(store: Store, works: Iterable[tuple[str, Sequence[Cell]]]) -> None:
    """From now on, compare the class with these works too, in place of any given before."""
    rows = [
        (EARLIER + name, json.dumps([(cell.kind, cell.source, cell.id) for cell in cells]))
        for name, cells in works
    ]
    earlier_names(store)
    with store.transaction():
        store.query("DELETE FROM earlier_work")
        store.query("DELETE FROM similar_pairs")
        for row in rows:
            store.query("INSERT OR REPLACE INTO earlier_work VALUES (?, ?)", *row)
