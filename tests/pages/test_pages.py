"""What the two pages say, and that they show it safely on any screen."""

import shutil

import pytest
from bs4 import BeautifulSoup

from jointlab_grader.classroom.outcome import Outcome
from jointlab_grader.classroom.report import report_page
from jointlab_grader.classroom.students import Handin, Student
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import PACKAGED, Homework, Question
from jointlab_grader.model.results import CellFailure, Mark, Result, Status, Step
from jointlab_grader.model.scorecard import StaffMark, scorecard
from jointlab_grader.pages.feedback import feedback_page

HOSTILE = '"><script>alert(1)</script>`<img src=x>`' + "long" * 60
HOMEWORK = Homework(
    PACKAGED,
    "hw0_sample",
    "A sample",
    (Question("mean", "The mean", 8), Question("why", "Why?", 2, "Say *why*.", "The model answer")),
)
CONFIG = Config()


def result(*causes, text="Text"):
    """Two steps, of which the first `len(causes)` fail."""
    steps = [
        Step(title="step", possible=4, passed=False, cause=c, problem=text, advice=f"Mend `{c}`.")
        for c in causes
    ]
    steps += [Step(title="step", possible=4, passed=True)] * (2 - len(steps))
    return Result(
        status=Status.GRADED,
        file=text,
        marks=(Mark(name="mean", steps=tuple(steps), picture=text if causes else ""),),
        cell_failures=(CellFailure(number=3, source=text, error=text),),
        written={"why": text},
    )


def feedback(result, config=CONFIG, name="student_01", **staff):
    card = scorecard(result, HOMEWORK, config, staff)
    return feedback_page(name, result, card, HOMEWORK, config).decode()


def report(results):
    outcomes = [
        Outcome(
            student=Student(key=key),
            handin=Handin(source="", file=""),
            stem=key,
            status=result.status,
            card=scorecard(result, HOMEWORK, CONFIG, {}),
            answers=result.written,
            mistakes={(m.name, s.cause): s for m in result.marks for s in m.steps if not s.passed},
            failed_cells=(),
            late=None,
            concerns=[result.message] if result.message else [],
        )
        for key, result in results.items()
    ]
    return report_page(HOMEWORK, outcomes).decode()


def texts(page, selector):
    return [
        " ".join(tag.text.split()) for tag in BeautifulSoup(page, "html.parser").select(selector)
    ]


def hostile_pages():
    wrong = result("sum", text=HOSTILE)
    unread = Result(status=Status.UNREADABLE, message=HOSTILE)
    return [
        feedback(wrong, name=HOSTILE, why=StaffMark(1, HOSTILE), total=StaffMark(None, HOSTILE)),
        feedback(unread),
        report({HOSTILE: wrong, "cut": unread}),
    ]


def test_the_report_counts_scores_passes_and_mistakes():
    page = report(
        {
            "right": result(),
            "twice": result("sum", "sum"),
            "once": result("sum"),
            "other": result("axis"),
            "blank": result("not-answered", "not-answered"),
            "a#b": Result(status=Status.UNREADABLE, message="Cut short."),
        }
    )
    assert texts(page, ".histogram b") == ["2", "", "", "", "2", "", "", "", "1", ""]
    assert texts(page, "[aria-labelledby=questions] td") == [
        *("20%", "3.2 of 8", "1"),
        *("Not marked yet", "0"),
    ]
    assert texts(page, "[aria-labelledby=mistakes] summary") == [
        "2 students: sum",
        "1 student: axis",
    ]
    assert texts(page, "[aria-labelledby=attention] a[href='feedback/a%23b.html']") == ["a#b"]


def test_a_report_with_nothing_graded():
    page = report({"cut": Result(status=Status.UNREADABLE, message="Cut short.")})
    assert "No submission has a total yet." in page


def test_feedback_gives_each_hint_once_and_never_the_rubric():
    page = feedback(result("sum", "sum"))
    assert texts(page, "div.notice") == ["What went wrong: Text What to try: Mend sum."]
    assert texts(page, ".score") == ["0 of 10 points so far"]
    assert "model answer" not in page


def test_feedback_does_not_quote_a_fault_or_call_it_zero():
    page = feedback(Result(status=Status.FAULT, message="expected 42"))
    assert "expected 42" not in page
    assert texts(page, "#total, .score") == ["Not graded"]


def test_show_hidden_false_withholds_the_hints():
    page = feedback(result("sum"), Config(show_hidden=False))
    assert "Mend" not in page
    assert "The mean" not in page
    assert texts(page, ".score") == ["4 of 10 points so far"]


def test_students_text_stays_text():
    for page in hostile_pages():
        assert not texts(page, "script, link, img:not([src^='data:'])")
        assert "<script>alert(1)</script>" in texts(page, "main")[0]


@pytest.mark.slow
@pytest.mark.parametrize("width", [320, 1200])
def test_pages_fit_the_screen_and_load_nothing(width):
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=chromium).new_page()
        tab.set_viewport_size({"width": width, "height": 700})
        events = []
        tab.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
        tab.on("request", lambda request: events.append(request.url))
        for page in hostile_pages():
            tab.set_content(page)
            assert tab.evaluate("document.documentElement.scrollWidth") <= width
            assert tab.get_by_role("heading", level=1).count() == 1
            assert tab.get_by_role("main").count() == 1
        assert [event for event in events if not event.startswith("data:")] == []
