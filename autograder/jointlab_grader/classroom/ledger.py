"""Every mark that staff have entered. The sheets are only a way to see and edit it."""

from collections.abc import Iterator

from jointlab_grader.results import Record


class Entry(Record):
    points: float | None = None
    comment: str = ""
    basis: str = ""  # a digest of the answer, or the work, that was marked


class Ledger(Record):
    """Entries by sheet, student and question, oldest first.

    The older ones tell an old copy of a sheet from a new edit.
    """

    sheets: dict[str, dict[str, dict[str, list[Entry]]]] = {}

    def history(self, sheet: str, student: str, question: str) -> list[Entry]:
        return self.sheets.get(sheet, {}).get(student, {}).get(question, [])

    def latest(self, sheet: str, student: str, question: str) -> Entry:
        history = self.history(sheet, student, question)
        return history[-1] if history else Entry()

    def add(self, sheet: str, student: str, question: str, entry: Entry) -> None:
        questions = self.sheets.setdefault(sheet, {}).setdefault(student, {})
        questions.setdefault(question, []).append(entry)

    def marked(self) -> Iterator[tuple[str, str, Entry]]:
        """Student, question and latest entry of everything that has points or a comment."""
        for students in self.sheets.values():
            for student, questions in students.items():
                for question, history in questions.items():
                    if history[-1].points is not None or history[-1].comment:
                        yield student, question, history[-1]
