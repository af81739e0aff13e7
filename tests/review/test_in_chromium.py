"""The real command, in a real browser."""

import subprocess
import sys

import psutil
import pytest
from playwright.sync_api import expect

from jointlab_grader.review.desk import handle
from review.office import CLASS, texts
from toy import toy_homework

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)


class Server:
    def __init__(self, out):
        self.command = [sys.executable, "-m", "jointlab_grader", "review", str(out), "--port"]
        self.start(0)

    def start(self, port):
        self.process = subprocess.Popen(
            [*self.command, str(port)], stdout=subprocess.PIPE, text=True
        )
        self.link = next(line.strip() for line in self.process.stdout if "token=" in line)
        self.base = self.link.partition("/?")[0]

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def restart(self):
        self.start(self.base.rpartition(":")[2])


@pytest.fixture
def server(office):
    running = Server(office.out)
    yield running
    running.kill()


@pytest.fixture
def open_desk(chromium, server):
    """Gives a marker's own browser, on the page of the first question to mark."""
    contexts, errors = [], []

    def opened(name, **options):
        contexts.append(chromium.new_context(base_url=server.base, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(30_000)
        page.on("pageerror", errors.append)
        page.goto(server.link)
        expect(page.get_by_role("link", name="marking").first).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.locator("#marker input")).to_be_focused()
        with page.expect_navigation():
            page.keyboard.type(f"{name}\n")
        return page

    yield opened
    for context in contexts:
        context.close()
    assert errors == []


def whose(page):
    return next(student for student in CLASS if page.url.endswith(handle(student)))


def press(page, keys):
    page.keyboard.type(keys)
    expect(page.locator("#status")).to_have_text("Saved")
    return whose(page)


def move_on(page):
    before = page.url
    page.keyboard.press("Enter")
    expect(page).not_to_have_url(before)


def tab_to(page, selector):
    for _ in range(200):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"the keyboard cannot reach {selector}")


def test_two_markers_by_keyboard_through_a_reweighting_and_a_kill(office, server, open_desk):
    first, second = open_desk("first"), open_desk("second")
    assert whose(first) != whose(second)
    expected = {"s6": 0}  # `outliers` has items of 1 and 2, and the first will become 0.5
    expected[press(first, "1")] = 0.5
    commented = press(second, "12cGood, but 1 more *number*.\n")
    expected[commented] = 2.5
    move_on(first)
    move_on(second)
    expected[press(second, "2p-1\n")] = 1
    press(first, "a")
    first.keyboard.press("u")
    expect(first.locator("#status")).to_have_text("Not marked")
    expected[press(first, "0")] = 0

    first.keyboard.type("e0.5\n")
    expect(first.locator("#toast")).to_contain_text("2 marks changed")
    move_on(second)

    link = server.link
    server.kill()
    second.keyboard.type("1")
    expect(second.locator("#offline")).to_be_visible()
    expect(second.locator("#status")).not_to_have_text("Saved")
    server.restart()
    assert server.link == link
    expected[press(second, "")] = 0.5
    move_on(second)
    expect(second.locator(".finished h2")).to_have_text("Every answer is marked")

    with first.expect_navigation():
        first.keyboard.type("/s2\n")
    tab_to(first, "#q-why_squares [name=points]")
    first.keyboard.type("1.5")
    first.keyboard.press("Tab")
    first.keyboard.type("Agreed.\n")
    expect(first.locator("#q-why_squares .points")).to_contain_text("1.5 of 2")
    tab_to(first, ".top [href='/publish']")
    first.keyboard.press("Enter")
    expect(first.get_by_role("button", name="Publish")).to_be_focused()
    first.keyboard.press("Enter")
    expect(first.locator("#published")).to_be_visible()

    automatic = {"s1": 12, "s2": 11.5, "s3": 10, "s4": 8, "s5": 10, "s6": 12}
    gradebook = office.column("Toy 1", "gradebook.csv", "login")
    assert {s: float(total) for s, total in gradebook.items()} == {
        student: automatic[student] + expected[student] for student in CLASS
    }
    for student, points in expected.items():
        page = office.feedback(student)
        assert texts(page, "#q-outliers .points strong") == [f"{points:g}"]
        assert texts(page, ".score strong") == [gradebook[student]]
    assert texts(office.feedback(commented), "#q-outliers :is(.applied b, .comment p)") == [
        *("+0.5", "+2", "Good, but 1 more number.")
    ]
    assert texts(office.feedback("s2"), "#q-why_squares .comment p") == ["Agreed."]
    assert {history.history[0].who for history in office.store.marks.all().values()} == {
        *("first", "second")
    }


def test_keys_typed_ahead_land_on_the_right_answers(office, open_desk):
    page = open_desk("first")
    order = sorted((s for s in CLASS if CLASS[s]["written"]), key=handle)
    page.keyboard.type("1\n2c2 is fine\n\n12\np1.5\n\n0\n")
    expect(page.locator(".finished h2")).to_have_text("Every answer is marked")
    entries = {slot.student: found.entry for slot, found in office.store.marks.all().items()}
    assert [(entries[s].points, entries[s].comment) for s in order] == [
        *((1, ""), (2, "2 is fine"), (3, ""), (1.5, ""), (0, ""))
    ]


def test_a_marker_is_shown_the_mark_that_they_would_replace(open_desk):
    first, second = open_desk("first"), open_desk("second")
    second.goto(first.url)
    expect(second.locator("#notices")).to_contain_text("first has this answer open")
    press(first, "1")
    second.keyboard.type("2")
    expect(second.locator("#moved")).to_contain_text("first gave it 1. Yours is 2.")
    second.keyboard.press("Enter")
    expect(second.locator("#score")).to_have_text("1")
    press(second, "2")
    first.keyboard.type("0")
    expect(first.locator("#moved")).to_contain_text("second gave it 3. Yours is 0.")
    first.keyboard.press("Tab")
    first.keyboard.press("Enter")
    expect(first.locator("#status")).to_have_text("Saved")
    expect(first.locator("#score")).to_have_text("0")


def test_the_same_by_mouse_with_a_new_item_and_a_group(office, open_desk):
    page = open_desk("first")
    student = whose(page)
    page.get_by_role("button", name="New item").click()
    page.keyboard.type("-0.5")
    page.locator("#new-item [name=text]").fill("Too long.")
    page.get_by_role("button", name="Add").click()
    page.locator("#items").get_by_text("Too long.").click()
    page.locator("#items").get_by_text("Names the squaring").click()
    page.locator("#comment").fill("Clear.")
    page.get_by_role("link", name="Next unmarked").click()
    expect(page.locator("#status")).to_have_text("Not marked")
    page.get_by_role("button", name="Clear.").click()
    expect(page.locator("#status")).to_have_text("Saved")
    page.get_by_role("link", name="The answer before").click()
    expect(page.locator("#score")).to_have_text("1.5")
    expect(page.locator("#comment")).to_have_value("Clear.")
    page.get_by_role("button", name="Show names").click()
    expect(page.locator("#whose")).to_contain_text(f"Number {student[1]}")

    page.goto("/question/why_squares")
    page.locator(".group [name=points]").fill("1")
    page.get_by_role("button", name="Give to the ticked").click()
    expect(page.get_by_text("given 1")).to_have_count(2)
    page.locator("#toast").get_by_role("button", name="Undo").click()
    expect(page.get_by_text("given 1")).to_have_count(0)


def test_points_that_are_refused_hold_the_marker_on_that_answer(open_desk):
    page = open_desk("first")
    address = page.url
    page.keyboard.type("p9\n\n")
    expect(page.locator("#status")).to_contain_text("Not saved. Points must be")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("not saved")
    assert page.url == address
    press(page, "p3\n")


def test_no_page_runs_or_loads_a_student_s_text_or_is_too_wide(server, open_desk):
    # Without the policy, so that this tries the sanitiser alone.
    page = open_desk("<b>first", viewport={"width": 360, "height": 700}, bypass_csp=True)
    events, student = [], f"/student/{handle('s5')}"
    page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
    page.route(lambda url: not url.startswith(server.base), lambda r: (events.append(r), r.abort()))
    page.on("response", lambda response: response.ok or events.append(response.url))
    addresses = ["/", "/students", "/queue", "/similar", "/publish", student]
    addresses += [f"{student}/notebook", f"{student}/feedback", f"/mark/outliers/{handle('s5')}"]
    addresses += [f"/question/{question.name}?right" for question in toy_homework().questions]
    for address in addresses:
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, address
        assert page.locator("body > main").count() == 1, address
    assert [event for event in events if "/static/" not in str(event)] == []


def test_it_listens_on_loopback_only(server):
    connections = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in connections} == {"127.0.0.1"}
