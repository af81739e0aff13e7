"""Every mark that staff have entered. The sheets are only a way to see and edit it."""

from pydantic import Field

from jointlab_grader.model.results import Record


class Entry(Record):
    points: float | None = None
    comment: str = ""
    basis: str = ""  # a digest of the answer, or the work, that was marked


class Ledger(Record):
    """Entries by sheet, student and question, oldest first.

    The older ones tell an old copy of a sheet from a new edit.
    """

    sheets: dict[str, dict[str, dict[str, list[Entry]]]] = Field(default_factory=dict)

    def history(self, sheet: str, student: str, question: str) -> list[Entry]:
        return self.sheets.get(sheet, {}).get(student, {}).get(question, [])

    def latest(self, sheet: str, student: str, question: str) -> Entry:
        history = self.history(sheet, student, question)
        return history[-1] if history else Entry()

    def add(self, sheet: str, student: str, question: str, entry: Entry) -> None:
        questions = self.sheets.setdefault(sheet, {}).setdefault(student, {})
        questions.setdefault(question, []).append(entry)

    def marked(self, sheet: str) -> list[tuple[str, str]]:
        return [
            (student, question)
            for student, questions in self.sheets.get(sheet, {}).items()
            for question, history in questions.items()
            if history[-1].points is not None or history[-1].comment
        ]
