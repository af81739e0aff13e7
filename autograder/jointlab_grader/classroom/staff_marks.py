"""Which of the marks that staff gave count for a student, and what may be typed as one."""

import re
from collections.abc import Mapping
from dataclasses import replace

from jointlab_grader.classroom.marks import WRITTEN, History, Slot, now
from jointlab_grader.classroom.names import digest
from jointlab_grader.classroom.store import Store
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.results import Result
from jointlab_grader.model.scorecard import (
    DECIMALS,
    EVERYONE,
    NO_MARK,
    TOTAL,
    StaffMark,
    is_adjustment,
    points_text,
    possible_points,
)
from jointlab_grader.model.students import Attempt, Student
from jointlab_grader.platforms.table import parse_number


def answer_basis(answer: str | None) -> str:
    """Tells one written answer from another. Empty if the notebook could not be read."""
    return "" if answer is None else digest(" ".join(answer.split()))


def work_basis(fingerprint: str) -> str:
    """Tells one attempt from another, and from none."""
    return digest(fingerprint)


def is_about_work(slot: Slot) -> bool:
    """Whether other work would put the mark in doubt."""
    return slot.student != EVERYONE and not is_adjustment(slot.question)


def basis(store: Store, slot: Slot) -> str:
    """For `Entry.basis`: a digest of what there is to mark now."""
    if not is_about_work(slot):
        return ""
    attempt = store.attempt(slot.student)
    if slot.sheet == WRITTEN:
        return answer_basis(store.result(attempt).written.get(slot.question))
    return work_basis(attempt.work if attempt else "")


def parse_points(store: Store, question: str, text: str) -> tuple[float, bool]:
    """The points, and whether they are a percentage."""
    homework = store.homework
    maximum = next((q.points for q in homework.questions if q.name == question), None)
    if maximum is None:
        maximum = possible_points(homework, store.config)
    if is_adjustment(question):
        # A spreadsheet drops the plus sign, and a word processor lengthens the minus.
        number = re.sub(r"^[−–]", "-", "".join(text.split()))
        percent = number.endswith("%")
        points = parse_number(number.removesuffix("%"))
        if points is None or abs(points) > (100 if percent else maximum):
            raise UsageError(
                f"an adjustment is like +5, -10 or -10%, and at most {points_text(maximum)} points "
                f"or 100%, not {text[:60]!r}"
            )
        return round(points, DECIMALS), percent
    points = parse_number(text)
    if points is None or not 0 <= points <= maximum:
        bonus = " (a bonus is an adjustment)" if points is not None and points > maximum else ""
        raise UsageError(
            f"points must be a number from 0 to {points_text(maximum)}, not {text[:60]!r}{bonus}"
        )
    return abs(round(points, DECIMALS)), False


def rescale(store: Store, homework: Homework) -> None:
    """Where a question is now worth other points, each mark keeps its share of them."""
    before = {question.name: question.points for question in store.homework.questions}
    for question in homework.questions:
        was = before.get(question.name)
        if not was or was == question.points:
            continue
        for slot, history in store.marks.all(question.name).items():
            if history.entry.points is not None:
                points = round(history.entry.points * question.points / was, DECIMALS)
                entry = replace(history.entry, points=points, source="new points", when=now())
                store.marks.save(slot, entry, history.revision)


class StudentMarks:
    """A student's own marks, over their team's, over the credit that everyone was given."""

    def __init__(
        self, store: Store, student: Student, attempt: Attempt | None, result: Result
    ) -> None:
        self._result = result
        self._work = work_basis(attempt.work if attempt else "")
        self._maxima = {question.name: question.points for question in store.homework.questions}
        self._credit = {s.question: h for s, h in store.marks.of(EVERYONE).items() if h.given}
        team = store.student(store.marked_as(student)) if student.team else None
        shared = store.marks.of(team.key) if team else {}
        self.written: dict[str, History] = {}
        self.overrides: dict[str, History] = {}
        self._adjustments = [h for name, h in self._credit.items() if is_adjustment(name)]
        for slot, history in [*shared.items(), *store.marks.of(student.key).items()]:
            if not history.given:
                continue
            if slot.sheet == WRITTEN:
                self.written[slot.question] = history
            elif slot.student != student.key and not (team and team.is_team):
                continue  # a teammate's own
            elif is_adjustment(slot.question) and slot.student != student.key:
                self._adjustments.append(history)
            else:
                self.overrides[slot.question] = history
        self.conflicts = [
            (name, history)
            for marks in (self.written, self.overrides, self._credit)
            for name, history in marks.items()
            if history.conflict
        ]

    def counting(self) -> dict[str, StaffMark]:
        marks = {name: self._for_question(name) for name in self._maxima}
        marks[TOTAL] = self.override(TOTAL)
        marks |= {name: self.override(name) for name in self.overrides if is_adjustment(name)}
        for number, history in enumerate(self._adjustments):
            marks[f"adjustment *{number}"] = _staff_mark(history, "")
        return {name: mark for name, mark in marks.items() if mark.given or mark.conflict}

    def for_answer(self, name: str) -> StaffMark:
        answer = answer_basis(self._result.written.get(name))
        return _staff_mark(self.written.get(name, History()), answer)

    def override(self, name: str) -> StaffMark:
        history = self.overrides.get(name, History())
        mark = _staff_mark(history, "" if is_adjustment(name) else self._work)
        return replace(mark, hides=bool(self.hidden_by(name)))

    def hidden_by(self, name: str) -> list[str]:
        """The questions whose later marks have no effect, because of this override."""
        override = self.overrides.get(name, History()).entry
        if override.points is None:
            return []
        layers = [self.written, self._credit, self.overrides]
        later = {
            question
            for layer in layers
            for question, history in layer.items()
            if history.entry.id > override.id and history.entry.points is not None
        }
        return [
            question for question in self._maxima if question in later and name in (TOTAL, question)
        ]

    def _for_question(self, name: str) -> StaffMark:
        override, under = self.override(name), self._with_credit(name, self.for_answer(name))
        counts = under if override.points is None else override
        conflict = counts.conflict or override.conflict
        return replace(counts, comment=override.comment or under.comment, conflict=conflict)

    def _with_credit(self, name: str, own: StaffMark) -> StaffMark:
        """Credit goes to work that was read, and takes no points away."""
        if name not in self._credit or not (self._result.marks or self._result.written):
            return own
        credit = _staff_mark(self._credit[name], "")
        earned = own.points if own.points is not None else _settled(self._result).get(name)
        if credit.points is None:
            return replace(own, comment=own.comment or credit.comment)
        if earned is None:
            return credit if credit.points >= self._maxima[name] else own
        return credit if credit.points > earned else own


def _settled(result: Result) -> Mapping[str, float]:
    """The points that need no marker."""
    blank = {name: 0.0 for name, answer in result.written.items() if not answer}
    return blank | {mark.name: mark.earned for mark in result.marks if not mark.is_open}


def _staff_mark(history: History, present_basis: str) -> StaffMark:
    if not history.given:
        return NO_MARK
    entry = history.entry
    has_changed = bool(present_basis) and entry.basis not in ("", present_basis)
    return StaffMark(
        points=entry.points,
        comment=entry.comment,
        stale=entry.points is not None and has_changed,
        items=entry.items,
        percent=entry.percent,
        conflict=bool(history.conflict),
    )


def rivals(question: str, history: History) -> str:
    """A conflict's marks, each with its source and comment."""
    described = []
    for entry in history.conflict:
        source = ", ".join(dict.fromkeys(filter(None, [entry.who, entry.source])))
        comment = f': "{entry.comment[:200]}"' if entry.comment else ""
        described.append(f"{entry.text(question) or 'no points'} ({source}{comment})")
    return " or ".join(described)
