"""Marks given at the desk reach the files, and none is lost or silently replaced."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from jointlab_grader.classroom.marks import Slot
from jointlab_grader.review.desk import handle
from pages.samples import PNG
from review.office import CLASS, texts
from toy import toy_homework


def points(office, student):
    return office.store.marks.get(Slot.written(student, "far_away")).entry.points


def test_an_answer_is_rendered_without_a_name_beside_the_master_s_items(office):
    marker = office.marker()
    page = marker.answer("s1")
    assert texts(page, ".written msup") == ["e2"]
    assert page.select_one(".written img")["src"].endswith(PNG)
    assert texts(page, "#items label") == [
        "1 +2 Declines to trust it.",
        "2 +3 Points to the range of the data.",
    ]
    assert "Émile" not in page.text
    marker.post("/names", {"shown": "yes"})
    assert "Number 1 Émile" in marker.answer("s1").text


def test_the_student_sees_the_items_that_were_applied_and_no_others(office):
    marker = office.marker()
    marker.mark(marker.answer("s1"), 2, points="-0,5", comment="Say *why*.")
    marker.publish()
    assert office.column("far_away")["s1"] == "2.5"
    assert texts(office.feedback("s1"), "#q-far_away :is(.applied li, .comment em)") == [
        *("+3 Points to the range of the data.", "−0.5 Adjusted by the marker.", "why")
    ]
    assert "Declines" not in office.feedback("s1").text


def test_every_mark_follows_its_item_there_and_back(office):
    marker = office.marker()
    marker.mark(marker.answer("s1"), 1)
    marker.mark(marker.answer("s2"), 1, 2, points="-1")
    marker.mark(marker.answer("s3"), points="2")
    change = marker.reweight(marker.answer("s1"), "4")
    assert [points(office, s) for s in ("s1", "s2", "s3")] == [4, 5, 2]
    marker.undo(change)
    assert [points(office, s) for s in ("s1", "s2", "s3")] == [2, 4, 2]


def test_a_mark_from_a_page_older_than_a_reweighting_gets_the_new_points(office):
    first, second = office.marker(), office.marker("second")
    first.mark(first.answer("s1"), 1)
    old_page = first.answer("s1")
    second.reweight(second.answer("s2"), "1")
    assert first.mark(old_page, 1, 2).status_code == 200
    assert points(office, "s1") == 4
    assert first.reweight(old_page, "3").status_code == 409
    assert first.reweight(old_page, "2", "2.5").status_code == 200  # the first is as it was shown
    assert points(office, "s1") == 3.5


def test_an_item_can_be_added_and_removed_only_while_no_mark_has_it(office):
    marker = office.marker()
    added = marker.post("/rubric/far_away", {"items": [{"points": "-1", "text": "Too long."}]})
    given = marker.mark(marker.answer("s1"), 1, 3)
    assert points(office, "s1") == 1
    assert marker.undo(added).status_code == 400
    marker.undo(given)
    marker.undo(added)
    assert len(marker.answer("s1").select("#items li")) == 2


def test_items_and_marks_keep_their_share_when_the_question_s_points_change(office):
    marker, homework = office.marker(), toy_homework()
    marker.mark(marker.answer("s1"), 1)
    questions = tuple(q.worth(10) if q.name == "far_away" else q for q in homework.questions)
    office.grade(replace(homework, questions=questions))
    marker.page("/")
    assert texts(marker.answer("s1"), "#score, #items b") == ["4", "+4", "+6"]


def test_markers_are_given_different_answers_until_all_are_marked(office):
    first, second = office.marker(), office.marker("second")
    seen = []
    for _ in range(3):
        pages = [(marker, marker.page("/mark/far_away")) for marker in (first, second)]
        for marker, page in pages:
            if page.select("#mark"):
                seen.append(marker.address.rpartition("/")[2])
                assert marker.mark(page, 1).status_code == 200
    assert sorted(seen) == sorted(handle(s) for s in CLASS if CLASS[s]["written"])
    assert texts(first.page("/mark/far_away"), ".finished h2") == ["Every answer is marked"]


def test_a_mark_is_replaced_only_by_somebody_who_has_seen_it(office):
    first, second = office.marker(), office.marker("second")
    page = second.answer("s1")
    saved = first.mark(first.answer("s1"), 1, comment="Thin.")
    refused = second.mark(page, 2)
    assert refused.status_code == 409
    assert "first gave it 2, with the comment “Thin.”. Yours is 3." in refused.json["error"]
    assert points(office, "s1") == 2
    second.mark(page, 2, seen=refused.json["moved"]["seen"])
    assert first.undo(saved).status_code == 409
    assert points(office, "s1") == 3


def test_a_mark_that_is_sent_twice_is_saved_once(office):
    marker = office.marker()
    page = marker.answer("s1")
    assert [marker.mark(page, 1).status_code for _ in range(2)] == [200, 200]
    assert office.store.marks.get(Slot.written("s1", "far_away")).revision == 1


def test_undo_goes_back_step_by_step(office):
    marker = office.marker()
    steps = [marker.mark(marker.answer("s1"), *items) for items in ([1], [1, 2], [2])]
    for step, expected in zip(reversed(steps), [5, 2, None], strict=True):
        marker.undo(step)
        assert points(office, "s1") == expected


@pytest.mark.parametrize("typed", ["6", "-1", "nan", "inf", "two", "50%", "1e400"])
def test_points_that_cannot_be_are_refused(untouched_office, typed):
    marker = untouched_office.marker()
    response = marker.mark(marker.answer("s1"), points=typed)
    assert response.status_code == 400
    assert "from 0 to 5" in response.json["error"]
    assert points(untouched_office, "s1") is None


def test_an_old_sheet_undoes_nothing_and_an_edited_one_is_a_conflict(office):
    marker = office.marker()
    marker.mark(marker.answer("s1"), 1)
    marker.mark(marker.answer("s2"), 1)
    office.type_in_sheet("s2", "far_away", "5")
    marker.publish()
    assert [office.column("far_away")[s] for s in ("s1", "s2")] == ["2", ""]
    marker.reweight(marker.answer("s1"), "1")
    queue = marker.page("/queue")
    assert texts(queue, "main .badge, .notice button") == ["conflict", "Take 2", "Take 5"]
    marker.send(queue.select(".notice form")[0])
    assert points(office, "s2") == 1
    assert texts(marker.page("/queue"), "h1") == ["Nothing waits for you"]


def test_a_mark_on_an_answer_that_changed_meanwhile_waits_to_be_confirmed(office):
    marker = office.marker()
    page = marker.answer("s2")
    office.hand_in("s2", "A later answer.")
    office.grade()
    marker.mark(page, 1)
    queue = marker.page("/queue")
    assert texts(queue, "main .badge, .written") == ["changed work", "A later answer."]
    marker.send(queue.select_one("main form"))
    assert texts(marker.page("/queue"), "h1") == ["Nothing waits for you"]
    assert points(office, "s2") == 2


def test_markers_beside_a_running_grade_lose_no_mark_that_was_saved(office):
    office.hand_in("s7", "A late answer.")
    markers = [office.marker(name) for name in ("a", "b", "c")]

    def work(marker):
        rng, saved = random.Random(markers.index(marker)), []
        for number in range(25):
            student, comment = rng.choice(["s1", "s2"]), f"{markers.index(marker)}.{number}"
            page = marker.answer(student)
            if marker.mark(page, 1, comment=comment).status_code == 200:
                saved.append((student, page.select_one("#comment").text.strip(), comment))
        return saved

    with ThreadPoolExecutor(4) as pool:
        grading = pool.submit(office.grade)
        saved = {step for steps in pool.map(work, markers) for step in steps}
        grading.result()
    recorded = set()
    for student in ("s1", "s2"):
        comments = [
            e.comment for e in office.store.marks.get(Slot.written(student, "far_away")).history
        ]
        recorded |= {(student, *pair) for pair in zip(["", *comments], comments, strict=False)}
    assert recorded == saved  # so each replaced just the mark that its marker had seen
    assert "s7" in markers[0].page("/students").text


def test_the_page_publishes_the_same_files_as_the_command(office):
    def files():
        found = (path for path in office.out.rglob("*.*") if "jointlab-store" not in path.parts)
        return {path: path.read_bytes() for path in found}

    marker = office.marker()
    marker.mark(marker.answer("s1"), 1, 2)
    assert "lack 1 new mark" in marker.page("/publish").text
    marker.publish()
    assert "hold every mark" in marker.page("/publish").text
    published = files()
    office.grade()
    assert files() == published
    assert marker.client.get("/files/gradebook.csv").data == published[office.out / "gradebook.csv"]
