"""Times the marking desk in Chromium on a large class, and prints Markdown. See docs/review.md."""

import argparse
import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmark.commands import run
from jointlab_grader.authoring.samples import as_work
from jointlab_grader.authoring.synthetic import write_class
from jointlab_grader.classroom.folder import open_store
from jointlab_grader.classroom.marks import Entry, Slot
from jointlab_grader.classroom.rubric import Rubric
from jointlab_grader.classroom.similar.pairs import similar_pairs
from jointlab_grader.classroom.store import Store
from jointlab_grader.grading.written import written_answer
from jointlab_grader.model.config import find_config, load_config
from jointlab_grader.model.course import PACKAGED
from jointlab_grader.model.students import Attempt, Student

HOMEWORK = PACKAGED.homework("hw4_pca")
[QUESTION] = HOMEWORK.written
REALLY_GRADED = 20
_QUIET_BROWSER = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
# From the key to the first frame after the page shows `done`.
_TIME_A_KEY = """([key, done]) => new Promise((resolve) => {
    const start = performance.now(), before = document.querySelector("#mark");
    const isDone = {
        saved: () => document.querySelector("#status").textContent === "Saved",
        moved: () => document.querySelector("#mark") !== before,
    }[done];
    const look = () => isDone() ? resolve(performance.now() - start) : requestAnimationFrame(look);
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    requestAnimationFrame(look);
})"""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmark.desk", description=__doc__)
    parser.add_argument("--size", type=int, default=1000, help="students in the class")
    parser.add_argument("--answers", type=int, default=100, help="of theirs to mark")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_class(HOMEWORK, folder / "few", REALLY_GRADED, seed=1)
        run(
            "jointlab", "grade", HOMEWORK.name, folder / "few", "--out", folder / "out", "--jobs", 1
        )
        write_class(HOMEWORK, folder / "rest", options.size - REALLY_GRADED, seed=2)
        with open_store(folder / "out", PACKAGED, load_config(find_config(PACKAGED))) as store:
            _enlarge(store, folder / "rest")
            similarity = _seconds(lambda: similar_pairs(store))
        with _desk(folder / "out") as page:
            saves, moves = _mark(page, options.answers)
            others = _other_pages(page)
    print(f"| With {options.size:,} students | Median | Slowest of 20 |\n| --- | --- | --- |")
    for title, times in [("Saving a mark", saves), ("Moving to the next answer", moves)]:
        slow = statistics.quantiles(times, n=20)[-1]
        print(f"| {title} | {statistics.median(times):.0f} ms | {slow:.0f} ms |")
    for title, seconds in {"The similarity pass": similarity, **others}.items():
        print(f"| {title} | {seconds:.2f} s | |")


def _enlarge(store: Store, notebooks: Path) -> None:
    """Each has its own code and text, and a graded one's marks. Half are marked already."""
    graded = cycle([(store.grading(a), store.result(a)) for a in store.handed_in()])
    rubric = Rubric(store, QUESTION)
    rubric.follow_master()
    items = rubric.listed()[:2]
    with store.transaction():
        for number, path in enumerate(sorted(notebooks.iterdir())):
            key, work = f"other_{number}", as_work(json.loads(path.read_bytes()))
            attempt = Attempt(
                student=key,
                source=str(notebooks),
                file=path.name,
                work=work.fingerprint(),
                notebook=store.save_work(work),
            )
            store.save_student(Student(key=key))
            store.let_count(store.save_attempt(attempt))
            grading, result = next(graded)
            written = {QUESTION.name: written_answer(HOMEWORK, QUESTION.name, work.cells)}
            store.save_result(attempt.work, grading, result.model_copy(update={"written": written}))
            if number % 2:
                entry = Entry(rubric.points(items), items=tuple(item.id for item in items))
                store.marks.save(Slot.written(key, QUESTION.name), entry, seen=0)


@contextmanager
def _desk(out: Path) -> Iterator[Page]:
    command = [sys.executable, "-m", "jointlab_grader", "review", str(out), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = next(line.strip() for line in server.stdout or () if "token=" in line)
            with sync_playwright() as playwright:
                chromium = shutil.which("chromium") or sys.exit("This needs chromium on PATH.")
                browser = playwright.chromium.launch(executable_path=chromium, args=_QUIET_BROWSER)
                page = browser.new_page(base_url=link.partition("/?")[0])
                page.set_default_timeout(120_000)
                page.goto(link)
                yield page
        finally:
            server.terminate()


def _mark(page: Page, count: int) -> tuple[list[float], list[float]]:
    page.goto(f"/mark/{QUESTION.name}")
    with page.expect_navigation():
        page.keyboard.type("benchmark\n")
    saves, moves = [], []
    for _ in range(count):
        saves.append(page.evaluate(_TIME_A_KEY, ["1", "saved"]))
        moves.append(page.evaluate(_TIME_A_KEY, ["Enter", "moved"]))
    return saves, moves


def _other_pages(page: Page) -> dict[str, float]:
    def reweight() -> None:
        page.keyboard.type("e1.5\n")
        page.get_by_text(re.compile("marks changed with it")).wait_for()

    def publish() -> None:
        page.get_by_role("button", name="Publish").click()
        page.locator("#published").wait_for()

    times = {"Reweighting an item that half the class has": _seconds(reweight)}
    times["Finding a student"] = _seconds(lambda: page.goto("/students?q=other_7"))
    times["A question's page"] = _seconds(lambda: page.goto("/question/project"))
    page.goto("/publish")
    return times | {"Publishing": _seconds(publish)}


def _seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


if __name__ == "__main__":
    main()
