"""Takes from a stored result the marks that nothing has changed since."""

from collections.abc import Mapping

from jointlab_grader.grading.fingerprint import EVERY_QUESTION
from jointlab_grader.grading.written import written_answers
from jointlab_grader.model.course import Homework
from jointlab_grader.model.results import Mark, Result, Status
from jointlab_grader.model.work import Work


class Regrade:
    """What is left to do for one notebook. `bases` are today's, from `fingerprint.bases`."""

    def __init__(self, homework: Homework, bases: Mapping[str, str], stored: Result) -> None:
        self._homework = homework
        self._bases = bases
        self._stored = stored
        self._kept = {mark.name: mark for mark in stored.marks if self._holds(mark)}
        self.questions = [q.name for q in homework.automatic if q.name not in self._kept]

    @property
    def before(self) -> Mark | None:
        """The stored mark, if one question is left and the notebook would run as it did."""
        left = (mark for mark in self._stored.marks if [mark.name] == self.questions)
        return next(left, None) if self._kept else None

    def _holds(self, mark: Mark) -> bool:
        then, now = self._stored.bases, self._bases
        parts = (EVERY_QUESTION, mark.name, *mark.uses)
        return not mark.faulted and all(p in now and then.get(p) == now[p] for p in parts)

    def result(self, work: Work, fresh: Result | None) -> Result:
        """With the marks of `fresh`, which is the grader's result for `questions`."""
        result = fresh or self._stored.model_copy(update={"status": Status.GRADED, "message": ""})
        marks = self._kept | {mark.name: mark for mark in (fresh.marks if fresh else ())}
        failures = self._stored.cell_failures if self.before else result.cell_failures
        questions = (question for question in self._homework.automatic if question.name in marks)
        return result.model_copy(
            update={
                "marks": tuple(marks[q.name].out_of(q.points) for q in questions),
                "cell_failures": failures,
                "written": fresh.written if fresh else written_answers(self._homework, work.cells),
                "bases": dict(self._bases),
            }
        )
