"""The first page, and publishing."""

from flask import Blueprint, Response, render_template, send_from_directory
from werkzeug.exceptions import NotFound

from jointlab_grader.classroom import report
from jointlab_grader.classroom.mistakes import common_mistakes
from jointlab_grader.classroom.publish import publish
from jointlab_grader.classroom.similar.pairs import similar_pairs
from jointlab_grader.model.results import Status
from jointlab_grader.review.desk import Desk, the_desk
from jointlab_grader.review.marking import written_progress

routes = Blueprint("overview", __name__)


@routes.get("/")
def overview() -> str:
    desk = the_desk()
    homework, everyone = desk.store.homework, desk.people()
    graded = [outcome for outcome in everyone if outcome.status is Status.GRADED]
    return render_template(
        "overview.html",
        marking=written_progress(desk),
        outcomes=everyone,
        graded=graded,
        scores=report.scores(everyone),
        due=any(outcome.card.due for outcome in everyone),
        pairs=len(similar_pairs(desk.store)),
        mistakes=common_mistakes(homework, graded)[: report.TOP_MISTAKES],
        rates=[report.pass_rate(question, graded) for question in homework.questions],
        question_address=lambda question: f"/question/{question.name}",
    )


@routes.get("/publish")
def publishing() -> str:
    desk = the_desk()
    return render_template(
        "publish.html",
        marking=written_progress(desk),
        unpublished=len(desk.store.marks.all(since=desk.store.setting("latest published mark", 0))),
        out=desk.store.out,
        lines=desk.published,
        files=_downloads(desk),
    )


@routes.post("/publish")
def write_files() -> dict[str, str]:
    desk = the_desk()
    desk.published = publish(desk.store).lines
    return {"message": "Published."}


@routes.get("/files/<name>")
def download(name: str) -> Response:
    """For a marker on another machine."""
    desk = the_desk()
    if name not in _downloads(desk):
        raise NotFound("Nothing of that name has been published.")
    return send_from_directory(desk.store.out.resolve(), name, as_attachment=True)


def _downloads(desk: Desk) -> list[str]:
    names = ("gradebook.csv", "feedback.zip", "grades.csv", "similar.csv", "report.html")
    return [name for name in names if (desk.store.out / name).is_file()]
