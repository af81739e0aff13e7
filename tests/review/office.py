"""A small graded class of the toy course, and markers who use its desk without a browser."""

import csv
import json
from contextlib import ExitStack
from functools import cached_property

from bs4 import BeautifulSoup

from jointlab_grader.authoring.samples import notebook_with
from jointlab_grader.classroom.folder import open_store
from jointlab_grader.classroom.run import grade_class
from jointlab_grader.model.config import Config
from jointlab_grader.model.sample import Sample
from jointlab_grader.review.app import create_app
from jointlab_grader.review.desk import handle
from pages.samples import ATTACKS, PNG
from toy import toy_homework

CONFIG = Config(show_hidden=True, seed=1)
TOKEN = "a-token-for-tests"
HOSTILE = " ".join(ATTACKS)
SWAPPED = "def slope(x, y):\n    return np.polyfit(y, x, 1)[0]"
CLASS = {
    "s1": {"written": "It moves, by $e^2$.\n\n![](attachment:plot.png)"},
    "s2": {"written": "Second answer.", "why_squares": 'why_squares = "AB"'},
    "s3": {"written": "Third answer.", "why_squares": 'why_squares = ["b", "a"]'},
    "s4": {"written": "Fourth answer.", "slope": SWAPPED},
    "s5": {"written": HOSTILE, "double_rise": f"double_rise = {HOSTILE!r}"},
    "s6": {"written": None},
}


def texts(page, selector):
    return [" ".join(tag.text.split()) for tag in page.select(selector)]


class Office:
    def __init__(self, folder):
        self.folder, self.out = folder, folder / "out"
        self.closing = ExitStack()

    def hand_in(self, student, written, into="submissions", **answers):
        samples = [Sample(name, "", code) for name, code in answers.items()]
        notebook = notebook_with(toy_homework(), samples, written)
        for cell in notebook["cells"]:
            if cell["source"] == written:
                cell["attachments"] = {"plot.png": {"image/png": PNG}}
            elif written == HOSTILE and cell["cell_type"] == "code":
                kinds = ("text/html", "image/svg+xml", "text/markdown")
                shown = {"output_type": "display_data", "metadata": {}}
                cell["outputs"] = [shown | {"data": {kind: ATTACKS[7] + HOSTILE}} for kind in kinds]
        (self.folder / into).mkdir(exist_ok=True)
        (self.folder / into / f"{student}.ipynb").write_text(json.dumps(notebook))

    def grade(self, homework=None, **options):
        folder, options = self.folder / "submissions", {"on_clash": "replace", **options}
        grade_class(homework or toy_homework(), folder, self.out, CONFIG, jobs=1, **options)

    def rows(self, name):
        with (self.out / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def column(self, name, file="grades.csv", key="student"):
        return {row[key]: row[name] for row in self.rows(file)}

    def type_in_sheet(self, student, question, points, saved_as="written.csv", rows=None):
        rows = rows or self.rows("written.csv")
        for row in rows:
            if (row["student"], row["question"]) == (student, question):
                row["points"] = points
        with (self.out / saved_as).open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)
        return self.out / saved_as

    def feedback(self, student):
        return BeautifulSoup((self.out / f"feedback/{student}.html").read_bytes(), "html.parser")

    @cached_property
    def store(self):
        return self.closing.enter_context(open_store(self.out, toy_homework().course, CONFIG))

    @cached_property
    def app(self):
        return create_app(self.store, TOKEN)

    def marker(self, name="first"):
        marker = Marker(self.app.test_client())
        marker.client.get(f"/?token={TOKEN}")
        marker.post("/marker", {"name": name})
        return marker


class Marker:
    def __init__(self, client):
        self.client = client

    def page(self, address):
        response = self.client.get(address, follow_redirects=True)
        assert response.status_code == 200, address
        self.address = response.request.path
        return BeautifulSoup(response.text, "html.parser")

    def post(self, address, body):
        return self.client.post(address, json=body, headers={"Origin": "http://localhost"})

    def answer(self, student, question="far_away"):
        return self.page(f"/mark/{question}/{handle(student)}")

    def mark(self, page, *numbers, **typed):
        """Gives the items with these keys, on a marking page."""
        boxes = page.select("[name=item]")
        items = [int(boxes[number - 1]["value"]) for number in numbers]
        target = json.loads(page.select_one("#mark")["data-target"])
        return self.post("/marks", {"changes": [target | {"items": items, **typed}]})

    def send(self, form, **typed):
        """Submits a form as static/desk.js does."""
        targets = form.select("[name=target]:is([type=hidden], [checked])")
        return self.post("/marks", {"changes": [json.loads(t["value"]) | typed for t in targets]})

    def reweight(self, page, *points):
        """Types over the points of the rubric's first items."""
        rows = page.select("#rubric-rows [data-item]")
        items = [
            {i["name"]: i["value"] for i in row.select("input:not([type=checkbox])")}
            for row in rows
        ]
        for item, typed in zip(items, points, strict=False):
            item["points"] = typed
        return self.post(page.select_one("#edit-rubric form")["action"], {"items": items})

    def undo(self, response):
        return self.post(response.json["undo"]["url"], response.json["undo"]["body"])

    def publish(self):
        assert self.post("/publish", {}).status_code == 200
