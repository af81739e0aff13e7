"""Finding a student, and everything about one."""

import base64
import unicodedata

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from jointlab_grader.classroom import report
from jointlab_grader.classroom.marks import Slot
from jointlab_grader.classroom.outcome import outcome
from jointlab_grader.classroom.publish import feedback_for
from jointlab_grader.classroom.rubric import applied_items
from jointlab_grader.model.scorecard import ADJUSTMENT, TOTAL, is_adjustment, scorecard
from jointlab_grader.model.students import Attempt, Student
from jointlab_grader.pages.answers import answers
from jointlab_grader.pages.markup import within_limits
from jointlab_grader.review.desk import Desk, handle, the_desk
from jointlab_grader.review.slots import SlotView

routes = Blueprint("students", __name__)

MAX_NOTEBOOK = 2_000_000  # characters


@routes.get("/students")
def search() -> ResponseReturnValue:
    query = request.args.get("q", "").strip()
    everyone = list(the_desk().outcomes().values())
    words = _folded(query).replace(",", " ").split()
    exact = [each for each in everyone if _folded(query) in _labels(each.student)]
    found = exact or [
        each for each in everyone if all(word in " ".join(_labels(each.student)) for word in words)
    ]
    if query and len(found) == 1:
        return redirect(f"/student/{handle(found[0].student.key)}")
    return render_template("students.html", found=found, query=query)


def _labels(student: Student) -> list[str]:
    return [_folded(label) for label in (student.key, student.name, *student.ids) if label]


def _folded(text: str) -> str:
    """Without case and accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@routes.get("/student/<name>")
def student(name: str) -> str:
    desk = the_desk()
    store, key = desk.store, desk.key(name)
    current = outcome(store, key)
    attempt = _chosen_attempt(desk, key)
    counts = attempt == current.handin
    owner = store.marked_as(current.student)
    result, work = store.result(attempt), store.work(attempt)
    card = current.card if counts else scorecard(result, store.homework, store.config, {})
    written = store.homework.written
    own = (slot.question for slot, history in store.marks.of(key).items() if history.given)
    adjustments = sorted({ADJUSTMENT, *filter(is_adjustment, own)})
    return render_template(
        "student.html",
        outcome=current,
        owner=owner,
        team=desk.outcomes().get(handle(owner)) if owner != key else None,
        attempt=attempt,
        attempts=_attempts(desk, key),
        counts=counts,
        has_work=work is not None,
        result=result,
        card=card,
        concerns=report.concerns(current) if counts else [],
        answers=answers(store.homework, result, card, work, applied_items(store, card)),
        written={q.name: SlotView(desk, Slot.written(owner, q.name)) for q in written},
        overrides={
            q.name: SlotView(desk, Slot.override(key, q.name)) for q in store.homework.questions
        },
        total=SlotView(desk, Slot.override(key, TOTAL)),
        adjustments=[SlotView(desk, Slot.override(key, name)) for name in adjustments],
    )


@routes.get("/student/<name>/notebook")
def notebook(name: str) -> str:
    desk = the_desk()
    work = desk.store.work(_chosen_attempt(desk, desk.key(name)))
    if work is None:
        raise NotFound("The store has no notebook of this attempt. Grade its download again.")
    scripts = {path: data for path, data in work.helpers.items() if path.endswith(".py")}
    return render_template(
        "notebook.html",
        outcome=desk.outcomes()[name],
        named="nameless" not in request.args,
        work=work,
        cells=within_limits(work.cells, MAX_NOTEBOOK),
        given={cell.source.strip() for cell in desk.store.homework.blank_cells},
        helpers={path: data.decode(errors="replace") for path, data in scripts.items()},
    )


@routes.get("/student/<name>/feedback")
def feedback(name: str) -> bytes:
    desk = the_desk()
    current = outcome(desk.store, desk.key(name))
    return feedback_for(desk.store, current, desk.store.result(current.handin))


@routes.get("/student/<name>/<question>.png")
def picture(name: str, question: str) -> Response:
    desk = the_desk()
    for mark in desk.store.result(desk.store.attempt(desk.key(name))).marks:
        if mark.name == question and mark.picture:
            return Response(base64.b64decode(mark.picture), mimetype="image/png")
    raise NotFound("This answer has no picture.")


def _attempts(desk: Desk, key: str) -> list[Attempt]:
    counting = desk.store.attempt(key)
    return desk.store.attempts(counting.student if counting else key)


def _chosen_attempt(desk: Desk, key: str) -> Attempt | None:
    wanted = request.args.get("attempt", type=int)
    found = (attempt for attempt in _attempts(desk, key) if attempt.id == wanted)
    return next(found, desk.store.attempt(key))
