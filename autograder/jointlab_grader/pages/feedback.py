"""One student's page. It is given nothing of the tests or of other students, so can leak none."""

from collections.abc import Mapping
from dataclasses import replace

from jointlab_grader.model.config import Config
from jointlab_grader.model.course import Homework
from jointlab_grader.model.results import Result, Status
from jointlab_grader.model.scorecard import Scorecard, why_not_graded
from jointlab_grader.model.work import Work
from jointlab_grader.pages.answers import Applied, answers
from jointlab_grader.pages.render import render


def feedback_page(
    name: str,
    result: Result,
    card: Scorecard,
    homework: Homework,
    config: Config,
    work: Work | None = None,
    applied: Mapping[str, Applied] | None = None,
) -> bytes:
    was_read = result.status is Status.GRADED or bool(result.marks)
    shown = [
        answer if config.show_hidden else replace(answer, mark=None)
        for answer in answers(homework, result, card, work, applied or {})
        if answer.staff.given or (was_read and (answer.question.written or config.show_hidden))
    ]
    # Once staff have settled the total, there is nothing left to hand in again.
    is_unsettled = result.status is not Status.GRADED and card.total is None
    return render(
        "feedback.html",
        name=name,
        homework=homework,
        result=result,
        card=card,
        answers=shown,
        reason=why_not_graded(result) if is_unsettled else "",
        rescaled=card.automatic is not None
        and (config.points_possible or config.score_threshold is not None),
    )
