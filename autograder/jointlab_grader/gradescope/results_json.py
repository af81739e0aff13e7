"""A result in the format of Gradescope's results.json."""

from collections.abc import Mapping, Sequence
from typing import Any

from jointlab.verdict import CANNOT_JUDGE, FAULT
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import Homework
from jointlab_grader.model.results import Mark, Result, Status, Step
from jointlab_grader.model.scorecard import (
    DECIMALS,
    Line,
    Scorecard,
    StaffMark,
    points_text,
    scorecard,
    signed,
    why_not_graded,
)

Entry = dict[str, Any]


def to_gradescope(
    result: Result,
    homework: Homework,
    config: Config,
    staff: Mapping[str, StaffMark] | None = None,
) -> dict[str, Any]:
    """Entries marked "visible" never depend on the hidden tests.

    The format demands a score, so a file that cannot be graded has 0 until it is handed in again.
    A fault of the grader has no score at all: it must not pass for the student's zero.
    """
    card = scorecard(result, homework, config, staff or {})
    tests = [_submission(result, homework)]
    if result.status is Status.FAULT:
        tests.append(_entry("Fault of the grader", result.message, "hidden", passed=False))
    if result.public_checks and (config.force_public_test_summary or not config.show_hidden):
        tests.append(_public_checks(result))
    tests += [_for_staff(mark) for mark in result.marks if mark.name in card.open_questions]
    visibility = "after_published" if config.show_hidden else "hidden"
    automatic = sum(question.points for question in homework.automatic)
    scale = config.points_possible / automatic if config.points_possible else 1
    for line in card.lines:
        tests.append(_question(line, result, visibility, 1 if line.question.written else scale))
    if card.total is not None:
        # Gradescope shows the score at once unless some entry waits for publication,
        # and "hidden" entries do not count for that.
        tests.append(_entry("Score", _score(card), "after_published"))
    results: dict[str, Any] = {
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "after_published" if config.show_stdout else "hidden",
        "extra_data": {"status": result.status.value, "versions": result.versions},
        "tests": tests,
    }
    if card.total is None and result.status is Status.FAULT:
        return results
    return {"score": card.total or 0, **results}


def _entry(name: str, output: str, visibility: str, passed: bool | None = None) -> Entry:
    entry = {"name": name, "output": output, "output_format": "text", "visibility": visibility}
    return entry if passed is None else entry | {"status": "passed" if passed else "failed"}


def _submission(result: Result, homework: Homework) -> Entry:
    if result.status is not Status.GRADED:
        about = f"{result.file}: " if result.file else ""
        text = f"{about}not graded ({result.status}). {why_not_graded(result)}"
        return _entry("Submission", text, "visible", passed=False)
    problems = [
        f"Cell {failure.number} failed:\n{failure.source}\n\n{failure.error}"
        for failure in result.cell_failures
    ] + [
        f"No written answer was found for {question.name}."
        for question in homework.written
        if not result.written.get(question.name)
    ]
    text = "\n\n".join([f"Read {result.file}.", *problems])
    return _entry("Submission", text, "visible", passed=not problems)


def _for_staff(mark: Mark) -> Entry:
    why = next((step.problem for step in mark.steps if step.cause in (CANNOT_JUDGE, FAULT)), "")
    return _entry(f"Staff must mark {mark.name}", f"{why}\n\n{mark.code}", "hidden", passed=False)


def _public_checks(result: Result) -> Entry:
    lines = ["These are the notebook's own checks. They carry no points.", ""]
    for check in result.public_checks:
        lines.append(f"{check.name}: {'failed' if check.problems else 'passed'}")
        lines += [f"    {problem}" for problem in check.problems]
    passed = not any(check.problems for check in result.public_checks)
    return _entry("Public Tests", "\n".join(lines), "visible", passed)


def _question(line: Line, result: Result, visibility: str, scale: float) -> Entry:
    question = line.question
    lines = [question.title, ""]
    mark = next((mark for mark in result.marks if mark.name == question.name), None)
    if mark:
        lines += _steps(mark.steps) + (["", mark.follow_through] if mark.given else [])
    elif result.status is not Status.GRADED:
        lines.append("Not graded automatically.")
    elif question.written:
        lines += [question.prompt, "", result.written.get(question.name) or "(left blank)"]
        if line.points is None:
            lines += ["", f"Staff will mark this answer out of {points_text(question.points)}."]
    if line.staff.points is not None:
        lines += [
            "",
            f"Marked by staff: {points_text(line.points)} of {points_text(question.points)}.",
        ]
    if line.staff.comment:
        lines += ["", f"Comment from staff: {line.staff.comment}"]
    if scale != 1:
        worth = points_text(question.points * scale, 2)
        lines += ["", f"These {points_text(question.points)} points count as {worth} in the score."]
    entry = _entry(question.name, "\n".join(lines), visibility)
    if line.points is not None:
        entry["score"] = round(line.points * scale, DECIMALS)
        entry["max_score"] = round(question.points * scale, DECIMALS)
    if mark and mark.unaided is not None:
        entry["extra_data"] = {"before_follow_through": round(mark.unaided * scale, DECIMALS)}
    return entry


def _steps(steps: Sequence[Step]) -> list[str]:
    lines: list[str] = []
    for step in steps:
        earned = points_text(step.possible if step.passed else 0)
        lines.append(f"[{earned}/{points_text(step.possible)}] {step.title}")
        explanation = f"    {step.problem} {step.advice}".rstrip()
        if explanation and explanation not in lines:
            lines.append(explanation)
    return lines


def _score(card: Scorecard) -> str:
    text = f"{points_text(card.total)} of {points_text(card.possible)} points"
    text += ", before written work is marked." if card.due else "."
    if card.open_questions:
        text += f" Staff have yet to mark {', '.join(card.open_questions)}."
    if card.staff_total.points is not None:
        text += " Staff set this total."
    lines = [f"{text} {card.staff_total.comment}"]
    for mark in card.adjustments:
        if mark.points is not None:
            lines.append(f"Adjusted by staff: {signed(mark.points, mark.percent)}. {mark.comment}")
    return "\n".join(line.rstrip() for line in lines)
