"""One student's page. It is given nothing of the tests or of other students, so can leak none."""

from jointlab_grader.model.config import Config
from jointlab_grader.model.course import Homework
from jointlab_grader.model.results import Result, Status
from jointlab_grader.model.scorecard import Scorecard, why_not_graded
from jointlab_grader.pages.render import render


def feedback_page(
    name: str, result: Result, card: Scorecard, homework: Homework, config: Config
) -> bytes:
    graded = result.status is Status.GRADED
    # Staff choose when to hand these pages out, so only an explicit `false` withholds the hints.
    withheld = "show_hidden" in config.model_fields_set and not config.show_hidden
    lines = [
        line
        for line in card.lines
        if (graded and (line.question.written or not withheld)) or line.staff.given
    ]
    return render(
        "feedback.html",
        name=name,
        homework=homework,
        result=result,
        card=card,
        lines=lines,
        marks={mark.name: mark for mark in result.marks if graded and not withheld},
        reason="" if graded else why_not_graded(result),
        rescaled=graded and (config.points_possible or config.score_threshold is not None),
    )
