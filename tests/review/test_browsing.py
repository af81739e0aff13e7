"""A student's page, a question's page, the queue and similar work."""

import pytest

from jointlab_grader.classroom.similar.earlier import earlier_works
from jointlab_grader.classroom.similar.pairs import keep_earlier
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.results import Step
from jointlab_grader.review.desk import handle
from pages.samples import PNG
from review.office import CLASS, texts

ESSAY = "A far point drags the whole line along with it, and out there nobody has measured a thing."


@pytest.mark.parametrize("query", ["s2", " S2 ", "emile 2", "Émile, Number 2"])
def test_a_student_is_found_by_name_or_id(untouched_office, query):
    assert texts(untouched_office.marker().page(f"/students?q={query}"), "h1") == ["Number 2 Émile"]


def test_a_search_lists_everyone_who_fits(untouched_office):
    assert len(untouched_office.marker().page("/students?q=mile").select("tbody tr")) == len(CLASS)


def test_a_student_s_page_has_the_code_the_mistake_and_follow_through(untouched_office):
    page = untouched_office.marker().page(f"/student/{handle('s4')}")
    assert "np.polyfit(y, x, 1)" in texts(page, "#q-slope pre")[0]
    assert texts(page, "#q-slope .notice")
    assert "given a right slope" in texts(page, "#q-intercept .aside")[0]
    assert texts(page, "#q-why_squares .chosen span") == [
        *("Squared errors cannot cancel.", "The best line has a formula.")
    ]


def test_an_override_and_a_deduction_reach_the_files_with_who_gave_them(office):
    marker, address = office.marker(), f"/student/{handle('s2')}"
    marker.send(marker.page(address).select_one("#q-why_squares form"), points="2")
    marker.send(marker.page(address).select_one("#adjust form"), points="-25%", comment="Late.")
    marker.publish()
    assert office.column("total")["s2"] == "9"
    assert "A deduction of 25% is in this total. Late." in texts(office.feedback("s2"), ".comment")
    assert texts(marker.page(address), "#q-why_squares .history bdi") == ["first"]
    shown = marker.client.get(f"{address}/feedback").data
    assert shown == (office.out / "feedback/s2.html").read_bytes()


def test_an_earlier_attempt_is_a_click_away(office):
    office.hand_in("s4", "A later answer.")
    office.grade()
    marker = office.marker()
    page = marker.page(f"/student/{handle('s4')}")
    earlier = marker.page(page.select_one("#attempts a")["href"])
    assert texts(page, "#q-far_away .written") == ["A later answer."]
    assert texts(earlier, "#q-far_away .written") == ["Fourth answer."]
    assert not earlier.select("main form")
    assert "polyfit(y, x" in marker.page(earlier.select_one("a[href*=notebook]")["href"]).text


def test_a_whole_group_gets_part_marks_at_once_or_not_at_all(office):
    marker = office.marker()
    page = marker.page("/question/why_squares")
    assert texts(page, ".group > summary :is(h2, .badge)") == [
        *("Left out a true option, and robust", "2 students", "Right", "4 students")
    ]
    given = marker.send(page.select_one(".group form"), points="1.5")
    marker.publish()
    assert list(office.column("why_squares").values()) == ["2", "1.5", "1.5", "2", "2", "2"]
    marker.send(
        marker.page(f"/student/{handle('s3')}").select_one("#q-why_squares form"), points="1"
    )
    assert marker.undo(given).status_code == 409
    marker.publish()
    assert list(office.column("why_squares").values())[1:3] == ["1.5", "1"]


def test_the_whole_class_gets_credit(office):
    marker = office.marker()
    marker.send(marker.page("/question/why_squares").select_one("#everyone form"), points="2")
    assert "100% of 6" in marker.page("/question/why_squares").text


def test_what_waits_for_staff_is_one_queue_that_empties(office):
    (office.folder / "submissions/s6.ipynb").unlink()
    (office.folder / "submissions/s7.ipynb").write_text('{"cells": [')
    office.grade()
    store, marker = office.store, office.marker()
    for student, cause in [("s1", "cannot-judge"), ("s2", "grader-fault")]:
        attempt = store.attempt(student)
        result = store.result(attempt)
        step = Step(title="", possible=4, passed=False, cause=cause, problem="Odd.")
        mark = result.marks[0].model_copy(update={"steps": (step,), "picture": PNG})
        result = result.model_copy(update={"marks": (mark, *result.marks[1:])})
        store.save_result(attempt.work, store.grading(attempt), result)
    marker.send(marker.page(f"/student/{handle('s3')}").select_one("#set-total form"), points="9")
    marker.mark(marker.answer("s3"), 1)
    page = marker.page("/queue")
    assert sorted(texts(page, "main .badge")) == [
        *("cannot judge", "grader fault", "hides a mark", "not graded")
    ]
    assert texts(page, "#waiting") == ["4"]
    assert len(page.select("main pre")) == len(page.select("main img")) == 2
    for section in page.select("main section:has(form)"):
        assert marker.send(section.select("form")[-1], points="3").status_code == 200
    assert texts(marker.page("/queue"), "h1, #waiting") == ["", "Nothing waits for you"]


def test_similar_work_is_listed_and_shown_side_by_side(office):
    assert office.rows("similar.csv") == []
    before = office.column("total")
    office.hand_in("s2", ESSAY, why_squares=CLASS["s2"]["why_squares"])
    office.hand_in("s3", f"Well. {ESSAY}", why_squares=CLASS["s3"]["why_squares"])
    office.grade()
    [row] = office.rows("similar.csv")
    assert (row["student"], row["other_student"]) == ("s2", "s3")
    assert office.column("total") == before
    marker = office.marker()
    page = marker.page(marker.page("/similar").select_one("tbody a")["href"])
    assert texts(page, "p mark") == [ESSAY.rstrip(".")] * 4


def test_an_earlier_term_is_compared_with_from_then_on(office):
    office.hand_in("old", ESSAY, into="last year")
    keep_earlier(office.store, earlier_works(office.folder / "last year", office.store))
    office.hand_in("s1", f"{ESSAY} So no.")
    office.grade()
    assert office.column("other_student", "similar.csv") == {"s1": "(earlier) old"}
    marker = office.marker()
    assert ESSAY in marker.page(marker.page("/similar").select_one("tbody a")["href"]).text
    with pytest.raises(UsageError, match="own folder"):
        earlier_works(office.out, office.store)
