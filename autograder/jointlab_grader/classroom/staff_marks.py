"""The marks that staff give: to written answers, and in place of any other mark."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from jointlab_grader.classroom.ledger import Ledger
from jointlab_grader.classroom.outcome import Outcome, answer_basis, work_basis
from jointlab_grader.classroom.sheet import Sheet, Shown
from jointlab_grader.classroom.store import Store
from jointlab_grader.classroom.students import Handin, Standing
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import Homework
from jointlab_grader.model.scorecard import NO_MARK, TOTAL, StaffMark, plain, possible_points

WRITTEN_COLUMNS = (
    "student",
    "question",
    "answer",
    "points",
    "comment",
    "flag",
    "maximum",
    "rubric",
)
OVERRIDE_COLUMNS = ("student", "question", "points", "comment", "flag")
CHANGED = "changed since it was marked: change the points, or delete this flag to keep them"


class StaffMarks:
    def __init__(self, homework: Homework, config: Config, store: Store) -> None:
        self.homework = homework
        self.store = store
        self.ledger = store.load("marks", Ledger) or Ledger()
        written = {question.name: question.points for question in homework.written}
        anything = {question.name: question.points for question in homework.questions}
        anything[TOTAL] = possible_points(homework, config)
        self.written = Sheet("written", WRITTEN_COLUMNS, written, store, self.ledger)
        self.overrides = Sheet("overrides", OVERRIDE_COLUMNS, anything, store, self.ledger)

    @property
    def notices(self) -> list[str]:
        return list(dict.fromkeys([*self.written.notices, *self.overrides.notices]))

    def students(self) -> set[str]:
        return {
            student for sheet in (self.written, self.overrides) for student, _ in sheet.marked()
        }

    def absorb(self, students: Collection[str], shown: Mapping[str, Standing]) -> None:
        """Take in what was typed. It is about the work that the last run had `shown`, if any."""
        self.written.absorb(students, lambda s, q: shown[s].bases.get(q, "") if s in shown else "")
        self.overrides.absorb(
            students, lambda s, _: work_basis(shown[s].handin) if s in shown else ""
        )
        self.store.save("marks", self.ledger)

    def of(
        self, student: str, handin: Handin | None, answers: Mapping[str, str]
    ) -> dict[str, StaffMark]:
        marks = {
            name: self.written.mark(student, name, answer_basis(answers.get(name)))
            for name in self.written.maxima
        }
        work = work_basis(handin)
        for name in self.overrides.maxima:
            override, under = self.overrides.mark(student, name, work), marks.get(name, NO_MARK)
            winner = under if override.points is None else override
            marks[name] = StaffMark(winner.points, override.comment or under.comment, winner.stale)
        return {name: mark for name, mark in marks.items() if mark.given}

    def write(self, outcomes: Sequence[Outcome]) -> None:
        by_student = {outcome.student.key: outcome for outcome in outcomes}
        self.written.write(self._written_rows(by_student))
        self.overrides.write(self._override_rows(by_student))

    def _written_rows(self, outcomes: Mapping[str, Outcome]) -> Iterator[Shown]:
        marked = set(self.written.marked())
        for question in self.homework.written:
            for student, outcome in outcomes.items():
                answer = outcome.answers.get(question.name)
                if answer is not None or (student, question.name) in marked:
                    cells = {
                        "answer": answer or "",
                        "flag": self._written_flag(student, question.name, answer),
                        "maximum": plain(question.points),
                        "rubric": question.rubric,
                    }
                    yield Shown(student, question.name, answer_basis(answer), cells)

    def _written_flag(self, student: str, question: str, answer: str | None) -> str:
        mark = self.written.mark(student, question, answer_basis(answer))
        if self.overrides.mark(student, question, "").points is not None:
            return "the mark in overrides.csv counts instead"
        if answer is None:
            return "no readable notebook now; the mark is kept"
        if mark.stale:
            return f"answer {CHANGED}"
        return "" if answer or mark.points is not None else "left blank: 0 unless you give points"

    def _override_rows(self, outcomes: Mapping[str, Outcome]) -> Iterator[Shown]:
        for student, question in sorted(self.overrides.marked()):
            work = work_basis(outcomes[student].handin)
            stale = self.overrides.mark(student, question, work).stale
            yield Shown(student, question, work, {"flag": f"notebook {CHANGED}" if stale else ""})
