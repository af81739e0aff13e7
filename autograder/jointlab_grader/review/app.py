"""Puts the desk's pages together."""

import mimetypes
from datetime import datetime

from flask import Flask, current_app, request
from flask.typing import ResponseReturnValue
from pydantic import ValidationError
from werkzeug.exceptions import BadRequest, HTTPException

from jointlab_grader.classroom.store import Store
from jointlab_grader.model.errors import UsageError
from jointlab_grader.pages.render import TEMPLATE_OPTIONS, add_filters, template_loader
from jointlab_grader.review import (
    changes,
    marking,
    overview,
    questions,
    queue,
    rubric_changes,
    similar,
    students,
)
from jointlab_grader.review.desk import Desk, handle, marker, the_desk
from jointlab_grader.review.guard import guard
from jointlab_grader.review.slots import author, digest


def create_app(store: Store, token: str) -> Flask:
    # Windows's registry may call these plain text, and then a browser would not use them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Flask(__name__)
    app.jinja_options = {**TEMPLATE_OPTIONS, "loader": template_loader(str(__package__))}
    add_filters(app.jinja_env)
    app.jinja_env.filters.update(
        handle=handle, author=author, digest=digest, local_time=_local_time
    )
    app.extensions["desk"] = Desk(store)
    guard(app, token)
    for module in (changes, marking, overview, questions, queue, rubric_changes, similar, students):
        app.register_blueprint(module.routes)
    app.before_request(_catch_up)
    app.context_processor(_for_every_page)
    app.register_error_handler(HTTPException, _refuse)
    app.register_error_handler(UsageError, _explain)
    app.register_error_handler(ValidationError, _explain_field)
    app.register_error_handler(changes.MovedMeanwhile, _say_who_moved)
    return app


def _catch_up() -> None:
    """With whatever `jointlab grade` has stored meanwhile. Marking does not wait for it."""
    if request.blueprint in ("marking", "changes"):
        the_desk().load_later()
    elif request.blueprint:
        the_desk().load()


def _for_every_page() -> dict[str, object]:
    desk = the_desk()
    return {"homework": desk.store.homework, "marker": marker(), "waiting": len(queue.tasks(desk))}


def _refuse(error: HTTPException) -> ResponseReturnValue:
    if request.method == "POST":
        return {"error": error.description}, error.code or 500
    # Without the values of every page, since this may go to a stranger.
    page = current_app.jinja_env.get_template("problem.html").render(error=error)
    return page, error.code or 500


def _explain(error: UsageError) -> ResponseReturnValue:
    text = str(error)
    return _refuse(BadRequest(f"{text[:1].upper()}{text[1:].rstrip('.')}."))


def _explain_field(error: ValidationError) -> ResponseReturnValue:
    first = error.errors()[0]
    field = first["loc"][-1] if first["loc"] else "request"
    return _refuse(BadRequest(f"The {field}: {first['msg'].lower()}."))


def _say_who_moved(error: changes.MovedMeanwhile) -> ResponseReturnValue:
    return {"error": str(error), "moved": {"seen": error.seen}}, 409


def _local_time(stamp: str) -> str:
    try:
        time = datetime.fromisoformat(stamp).astimezone()
    except ValueError:  # marks of format 1 have none
        return "at an unknown time"
    return f"{time.day} {time:%b, %H:%M}"
