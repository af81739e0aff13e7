"""Canvas: `<name>_[LATE_]<user id>_<upload id>_<file>`, the gradebook export, and re-uploads."""

import io
import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

lazy from bs4 import BeautifulSoup

from jointlab_grader.intake.attempts import EXPORT_TIME
from jointlab_grader.intake.entries import Entry, labels
from jointlab_grader.intake.ownership import holds_work, is_named_for
from jointlab_grader.intake.roster import Download
from jointlab_grader.intake.submission import Submission
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.students import Student
from jointlab_grader.platforms.base import Named, Platform, Recipient, latest, originals
from jointlab_grader.platforms.gradebook import Column, Gradebook
from jointlab_grader.platforms.spelling import letters
from jointlab_grader.platforms.table import Table

_AFTER_NAME = (
    r"(?P<late>(?:LATE|late)_)?"
    r"(?!(?:19|20)\d\d_\d\d?_\d\d?\D)"  # a date, such as the one in the name of otter's export
    r"(?P<id>\d+|anon_[^\W_]+)_(?:(?P<upload>[1-9]\d{0,17})_(?P<original>.+)|(?:text|link)\.html)"
)
# Canvas keeps _123_ out of a name, but a group's may end in a number, as `team_1` does.
_NAME = r"(?!LATE_|anon_)(?:(?!_\d+_)[^\s.])*?"
_FILE = re.compile(rf"(?:(?P<name>{_NAME})_)?{_AFTER_NAME}")
_NUMBERED_GROUPS_FILE = re.compile(rf"(?P<name>{_NAME}_\d\d?)_{_AFTER_NAME}")
_REPEAT = re.compile(r"-\d+(?=\.\w+$)")  # added to a name that is uploaded again
_COLUMN = re.compile(r"(?P<title>.*)\(\d+\)", re.DOTALL)
_IDS = "id|sis user id|sis login id|integration id"
_UPLOADED = f"student|lastname|firstname|{_IDS}|root account|section".split("|")  # in this order


class Canvas(Platform):
    name = "canvas"
    has_bulk_feedback = True
    feedback_reaches_teams = True
    how_to_upload = "In Canvas, give {file} to Grades > Import."
    how_to_return = "On the assignment's page in Canvas, give {file} to Re-Upload Submissions."

    def download(self, entries: Sequence[Entry], homework: Homework) -> Download:
        users: dict[str, Named] = defaultdict(list)
        rest = []
        for entry in entries:
            if match := _parse(entry.name):
                users[match["id"]].append((match, entry))
            else:
                rest.append(entry)
        if not _is_download(users, rest):
            return [], list(entries)
        found = [
            latest(_submission(attempt, homework) for attempt in _attempts(files, homework))
            for files in users.values()
        ]
        return found, rest

    def gradebook(self, table: Table) -> Gradebook | None:
        ids, names = table.called("id"), table.called("student|lastname|firstname")
        headings = {i: m for i, m in enumerate(map(_COLUMN.fullmatch, table.header.cells)) if m}
        points = [row for row in table.body if "points possible" in map(str.lower, row.cells)]
        if not (ids and names and (points or (headings and table.called("section")))):
            return None
        if not points:
            raise UsageError(f"{table.path} lacks Canvas's 'Points Possible' row; export it again")
        return Gradebook(
            table=table,
            platform=self.name,
            rows=[row for row in table.body if row[ids[0]]],
            columns=[
                Column(index, heading[0], heading["title"].strip(), points[0][index])
                for index, heading in headings.items()
                if "(" not in points[0][index]  # "(read only)", in any language
            ],
            key_column=ids[0],
            name_columns=names,
            id_columns=table.called(_IDS),
            kept_before=[column for heading in _UPLOADED for column in table.called(heading)],
            kept_rows=points[:1],
            has_private_key=True,
        )

    def is_anonymous(self, student: Student) -> bool:
        return all(identifier.startswith("anon_") for identifier in student.ids)

    def has_teams(self, book: Gradebook, students: Collection[Student]) -> bool:
        """A group's file has the group's name, and the id of one member."""
        names = {book.key(row): sorted(letters(book.name(row))) for row in book.rows}
        listed = [student for student in students if student.ids[0] in names]
        renamed = [s for s in listed if sorted(letters(s.called)) != names[s.ids[0]]]
        return 2 * len(renamed) > len(listed)

    def feedback(self, recipient: Recipient, page: bytes) -> tuple[str, bytes] | None:
        """Canvas hands it back under the name of the student's own file, so it has that form."""
        match = next(filter(None, map(_upload_in, recipient.files)), None)
        if match is None:
            return None
        suffix = match["original"].lower().rpartition(".")[2]
        if suffix not in _WRAPPERS:
            return None
        # The first two parts that are all digits must be the ids.
        name, user = letters(match["name"] or ""), recipient.student.ids[0]
        parts = [f"group{name}" if name.isdigit() else name, user, match["upload"]]
        return "_".join([*filter(None, parts), f"feedback.{suffix}"]), _WRAPPERS[suffix](page)


def upload_number(file: str) -> int | None:
    match = _upload_in(file)
    return int(match["upload"]) if match else None


def _upload_in(file: str) -> re.Match[str] | None:
    matches = map(_parse, re.split("/|; ", file))
    return next((match for match in matches if match and match["upload"]), None)


def _parse(name: str) -> re.Match[str] | None:
    """Where three numbers in a row read two ways, the upload's is the larger."""
    readings = filter(None, (_FILE.fullmatch(name), _NUMBERED_GROUPS_FILE.fullmatch(name)))
    return max(readings, key=lambda match: int(match["upload"] or 0), default=None)


def _is_download(users: dict[str, Named], rest: list[Entry]) -> bool:
    """Two numbers in a name can be chance, as in `hw_4_101_ab.ipynb` and `hw_4_102_cd.ipynb`."""
    files = [pair for own in users.values() for pair in own]
    if len(files) < sum(map(holds_work, rest)):
        return False
    names = {match["name"] for match, _ in files}
    if len({(match["name"], match["id"]) for match, _ in files}) > len(users):
        return False  # people would share an id
    notebooks = {(match["id"], _first_name(match)) for match, e in files if holds_work(e)}
    return len(names) > 1 or names == {None} or len(notebooks) <= len(users)


def _first_name(match: re.Match[str]) -> str:
    """What stays the same in the name of a file that is handed in again."""
    return _REPEAT.sub("", EXPORT_TIME.sub("", match["original"] or ""))


def _attempts(files: Named, homework: Homework) -> list[Named]:
    """One download holds one attempt, but a later download is often unpacked over it.

    The homework then comes twice. Uploads are numbered in order, and each goes with the nearer.
    """
    repeats: dict[str, list[int]] = defaultdict(list)
    for match, entry in files:
        if match["upload"] and holds_work(entry) and is_named_for(match["original"], homework):
            repeats[_first_name(match)].append(int(match["upload"]))
    uploads = max(repeats.values(), key=len, default=[])
    attempts: dict[tuple[int, bool], Named] = defaultdict(list)
    for match, entry in files:
        number = int(match["upload"] or 0)
        nearest = min(uploads, key=lambda upload: abs(upload - number), default=0)
        attempts[nearest, bool(match["late"])].append((match, entry))
    return list(attempts.values())


def _submission(files: Named, homework: Homework) -> Submission:
    first = files[0][0]
    name, user = first["name"] or "", first["id"]
    entries = tuple(
        # Under its numbered name, a module could not be imported.
        replace(entry, name=_REPEAT.sub("", entry.name)) if entry.name.endswith(".py") else entry
        for entry in originals(files)
    )
    return Submission(
        student=f"{name}_{user}" if name else user,
        name=name,
        platform=Canvas.name,
        ids=(user,),
        late=bool(first["late"]),
        order=max(int(match["upload"] or 0) for match, _ in files) or None,
        file=labels(entries),
        homework=homework,
        entries=entries,
    )


def _as_notebook(page: bytes) -> bytes:
    html = page.decode()
    body = html[max(html.find("<body"), 0) :]  # the page's styles would restyle the whole editor
    body = body.replace("<summary><h2", '<summary><h2 style="display: inline"')
    output = {"output_type": "display_data", "metadata": {}, "data": {"text/html": body}}
    cell = {
        "cell_type": "code",
        "execution_count": None,
        "id": "feedback",
        "metadata": {"editable": False},
        "source": "# Your feedback is below. There is nothing to run.",
        "outputs": [output],
    }
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"cells": [cell], "metadata": {"kernelspec": kernel}}
    return json.dumps({**notebook, "nbformat": 4, "nbformat_minor": 5}, indent=1).encode()


def _as_zip(page: bytes) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo("feedback.html"), page)
    return buffer.getvalue()


def _as_text(page: bytes) -> bytes:
    """As comments, which suits a script too."""
    soup = BeautifulSoup(page, "html.parser")
    for block in soup.find_all(["div", "li", "p", "pre"]):
        block.insert_before("\n")
    lines = soup.get_text().splitlines()
    return "".join(f"# {line}\n" for line in lines if line.strip()).encode()


_WRAPPERS: dict[str, Callable[[bytes], bytes]] = {
    "ipynb": _as_notebook,
    "json": _as_notebook,
    "zip": _as_zip,
    "py": _as_text,
    "txt": _as_text,
    "html": bytes,
}
