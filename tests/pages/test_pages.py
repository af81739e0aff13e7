"""What the two pages say, and that they show it safely on any screen."""

import pytest
from bs4 import BeautifulSoup

from jointlab_grader.classroom.outcome import Outcome, imperfect_marks
from jointlab_grader.classroom.report import report_page
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import PACKAGED, Homework, Question
from jointlab_grader.model.results import CellFailure, Mark, Result, Status, Step
from jointlab_grader.model.scorecard import StaffMark, scorecard
from jointlab_grader.model.students import Attempt, Student
from jointlab_grader.pages.feedback import feedback_page
from pages.samples import ATTACKS, PNG

HOSTILE = " ".join(ATTACKS) + "long" * 60
HOMEWORK = Homework(
    PACKAGED,
    "hw0_sample",
    "A sample",
    (
        Question("mean", "The mean", 8, "- **A.** It is $\\mu$.\n- **B.** It is 0.", "", 1),
        Question("why", "Why?", 2, "Say *why*.", "The model answer", 2),
    ),
)
CONFIG = Config(show_hidden=True)


def result(*causes, text="Text", **mark):
    """Two steps, of which the first `len(causes)` fail."""
    steps = [
        Step(title="step", possible=4, passed=False, cause=c, problem=text, advice=f"Mend `{c}`.")
        for c in causes
    ]
    steps += [Step(title="step", possible=4, passed=True)] * (2 - len(steps))
    return Result(
        status=Status.GRADED,
        file=text,
        marks=(Mark(name="mean", steps=tuple(steps), **{"code": text, **mark}),),
        cell_failures=(CellFailure(number=3, source=text, error=text),),
        written={"why": text},
    )


def feedback(result, config=CONFIG, name="student_01", **staff):
    card = scorecard(result, HOMEWORK, config, staff)
    return feedback_page(name, result, card, HOMEWORK, config).decode()


def report(results, **staff):
    outcomes = [
        Outcome(
            student=Student(key=key, name={"s1": "Ada Byron"}.get(key, "")),
            handin=Attempt(source="", file=""),
            stem=key,
            status=result.status,
            card=scorecard(result, HOMEWORK, CONFIG, staff.get(key, {})),
            answers=result.written,
            imperfect=imperfect_marks(result),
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
    wrong = result("sum", text=HOSTILE, picture=HOSTILE)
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


@pytest.mark.parametrize("config", [Config(), Config(show_hidden=False)])
def test_hints_are_withheld_without_show_hidden(config):
    page = feedback(result("sum"), config)
    assert "Mend" not in page
    assert "The mean" not in page
    assert texts(page, ".score") == ["4 of 10 points so far"]


def test_feedback_shows_the_code_under_the_notebook_s_number():
    page = feedback(result("sum", code="def mean(x):\n    return sum(x)"))
    assert texts(page, "#q-mean h2, #q-mean pre") == ["Q1 The mean", "def mean(x): return sum(x)"]


@pytest.mark.parametrize(
    ("code", "chosen"),
    [
        ('mean = ["a"]  # not B', ["A It is μ. chosen"]),
        ('mean = "A"\nmean: str = "B"\nprint(mean)', ["B It is 0. chosen"]),
        ('mean = {"x": "B", "y": "B", "z": ...}', ["B It is 0. for x, y"]),
        ('mean = ["A"]\nmean.append("B")', []),
        ("mean = B", []),
    ],
)
def test_feedback_puts_choices_into_words_or_else_shows_the_code(code, chosen):
    page = feedback(result(code=code))
    assert texts(page, ".chosen") == chosen
    assert bool(texts(page, "#q-mean pre")) != bool(chosen)


def test_feedback_explains_follow_through_even_at_full_marks():
    page = feedback(result(given=("total",), unaided=0))
    assert texts(page, "#q-mean[open] .aside") == [
        "This answer is right, given a right total. A mistake costs only once."
    ]


def test_feedback_shows_a_wrong_plot_beside_a_right_one():
    page = feedback(result("sum", picture=PNG, right_picture=PNG))
    assert len(texts(page, ".pictures img")) == 2


@pytest.mark.parametrize("cause", ["grader-fault", "cannot-judge"])
def test_an_open_question_goes_to_staff_and_is_not_the_student_s_mistake(cause):
    waiting = result(cause, code="draw()", picture=PNG).model_copy(update={"message": "Look."})
    page = feedback(waiting)
    assert "Mend" not in page
    assert texts(page, "#q-mean .points") == ["Not marked yet"]
    page = report({"s1": waiting})
    assert texts(page, "[aria-labelledby=attention] :is(h3, pre, img)") == [
        *("Ada Byron s1", "draw()", "")
    ]
    assert not texts(page, "[aria-labelledby=mistakes] li")


def test_an_override_leaves_nothing_that_contradicts_it():
    assert "✗" not in feedback(result("sum"), mean=StaffMark(8))
    unread = Result(status=Status.UNREADABLE, message="Hand it in again.")
    assert "again" in feedback(unread)
    assert "again" not in feedback(unread, total=StaffMark(7))


def test_the_report_tells_errors_apart_and_counts_every_wrong_option():
    both = result("a")
    parts = (("a", "A should not be chosen.", ""), ("b", "B should not be chosen.", ""))
    steps = (both.marks[0].steps[0].model_copy(update={"parts": parts}),)
    errors = ["NameError: name 'np' is not defined", "NameError: name 'X' is not defined"]
    results = {
        error: result("raises-an-error", text=f"`mean` stopped with `{error}`.")
        for error in [*errors, "KeyError: 3"]
    }
    results["both"] = both.model_copy(update={"marks": (Mark(name="mean", steps=steps),)})
    assert texts(report(results), "[aria-labelledby=mistakes] q") == ["It is μ.", "It is 0."]
    assert texts(report(results), "[aria-labelledby=mistakes] summary") == [
        "2 students: NameError: name … is not defined",
        *("1 student: KeyError: …", "1 student: a", "1 student: b"),
    ]


def test_need_attention_is_the_length_of_its_list_and_has_a_very_low_score():
    cut = Result(status=Status.UNREADABLE, message="Cut short.")
    page = report({"low": result("sum", "sum"), "fine": result(), "cut": cut})
    assert texts(page, ".figures dd")[-1] == "2"
    assert texts(page, "[aria-labelledby=attention] h3") == ["low", "cut"]


def test_a_half_marked_question_says_how_many_are_marked():
    page = report({"a": result(), "b": result(), "c": result()}, a={"why": StaffMark(2)})
    assert "Of the 1 marked so far; 2 to go" in page


def test_students_text_stays_text():
    for page in hostile_pages():
        assert not texts(page, "script, link, img:not([src^='data:'])")
        assert "<script>alert(1)</script>" in texts(page, "main")[0]


@pytest.mark.browser
@pytest.mark.parametrize("width", [320, 1200])
def test_pages_fit_the_screen_and_load_nothing(chromium, width):
    tab = chromium.new_page(viewport={"width": width, "height": 700}, bypass_csp=True)
    events = []
    tab.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
    tab.route("**/*", lambda route: (events.append(route.request.url), route.abort()))
    for page in hostile_pages():
        tab.set_content(page)
        assert tab.evaluate("document.documentElement.scrollWidth") <= width
        assert tab.get_by_role("heading", level=1).count() == 1
        assert tab.get_by_role("main").count() == 1
    assert events == []
