"""What one running desk knows: the class as it stands, and who has which answer open."""

import getpass
import hashlib
import threading
import time
from dataclasses import dataclass, field
from functools import cache

from flask import current_app, session
from werkzeug.exceptions import NotFound

from jointlab_grader.classroom.outcome import Outcome, outcome, with_results
from jointlab_grader.classroom.rubric import Rubric
from jointlab_grader.classroom.store import Store
from jointlab_grader.model.course import Question
from jointlab_grader.model.work import Cell
from jointlab_grader.pages.answers import cells_of

OPEN_SECONDS = 300  # after which an answer that somebody has open is offered to others


@cache
def handle(key: str) -> str:
    """Stands for a student in addresses. It hides the name, and sorting by it shuffles a class."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:16]


@dataclass
class _Snapshot:
    version: object
    latest_mark: int
    outcomes: dict[str, Outcome]  # by handle
    owners: list[str]  # the handles under which work is marked


@dataclass(frozen=True)
class _Visit:
    marker: str
    answer: tuple[str, str]  # the question and the student
    until: float


@dataclass
class Desk:
    store: Store
    published: list[str] = field(default_factory=list)  # what the last publication said
    handing_out: threading.RLock = field(default_factory=threading.RLock)
    _visits: dict[str, _Visit] = field(default_factory=dict)  # by browser
    _loading: threading.Lock = field(default_factory=threading.Lock)
    _updating: threading.Lock = field(default_factory=threading.Lock)

    def __post_init__(self) -> None:
        self._snapshot = _Snapshot(None, 0, {}, [])
        self.load()

    def load(self) -> None:
        """Read the class again, if any student or result has changed."""
        with self._loading:
            version, latest_mark = self.store.version(), self.store.marks.latest_id()
            if version != self._snapshot.version:
                for question in self.store.homework.written:
                    Rubric(self.store, question).follow_master()
                found = {handle(each.student.key): each for each, _ in with_results(self.store)}
                owners = {handle(attempt.student) for attempt in self.store.handed_in()}
                self._snapshot = _Snapshot(version, latest_mark, found, sorted(owners & set(found)))

    def load_later(self) -> None:
        """For pages that must not wait, and read their one student afresh anyway."""
        if not self._loading.locked() and self.store.version() != self._snapshot.version:
            threading.Thread(target=self.load, daemon=True).start()

    def outcomes(self) -> dict[str, Outcome]:
        """People and teams by handle. They have every mark, from whichever process."""
        with self._updating:
            snapshot, latest = self._snapshot, self.store.marks.latest_id()
            if latest != snapshot.latest_mark:
                moved = {slot.student for slot in self.store.marks.all(since=snapshot.latest_mark)}
                is_everyone = not all(handle(key) in snapshot.outcomes for key in moved)
                snapshot.outcomes = {
                    name: outcome(self.store, old.student.key)
                    if is_everyone or old.student.key in moved or old.student.team in moved
                    else old
                    for name, old in snapshot.outcomes.items()
                }
                snapshot.latest_mark = latest
            return snapshot.outcomes

    def people(self) -> list[Outcome]:
        """In alphabetical order."""
        return [each for each in self.outcomes().values() if not each.student.is_team]

    def owners(self) -> list[Outcome]:
        """One for each piece of work, shuffled. A team counts, and its members do not."""
        found = self.outcomes()
        return [found[name] for name in self._snapshot.owners if name in found]

    def key(self, name: str) -> str:
        """The student behind a handle."""
        if name not in self._snapshot.outcomes:
            raise NotFound("No such student is in this class.")
        return self._snapshot.outcomes[name].student.key

    def question(self, name: str) -> Question:
        for question in self.store.homework.questions:
            if question.name == name:
                return question
        raise NotFound("This homework has no such question.")

    def written_cells(self, student: str, question: str) -> list[Cell] | None:
        store, attempt = self.store, self.store.attempt(student)
        return cells_of(store.homework, question, store.result(attempt), store.work(attempt))

    def visit(self, question: str, student: str) -> None:
        with self.handing_out:
            until = time.monotonic() + OPEN_SECONDS
            self._visits[session["browser"]] = _Visit(marker(), (question, student), until)

    def open_elsewhere(self, question: str) -> dict[str, str]:
        """The students whose answers other browsers have open, and the marker at each."""
        with self.handing_out:
            return {
                visit.answer[1]: visit.marker
                for browser, visit in self._visits.items()
                if browser != session["browser"] and visit.answer[0] == question
                if visit.until > time.monotonic()
            }


def the_desk() -> Desk:
    desk: Desk = current_app.extensions["desk"]
    return desk


def marker() -> str:
    return session.get("marker") or _login_name()


@cache
def _login_name() -> str:
    try:
        return getpass.getuser()
    except KeyError, OSError:  # a container's user may have none
        return "staff"
