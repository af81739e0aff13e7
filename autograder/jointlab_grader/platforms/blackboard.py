"""Blackboard: `<assignment>_<username>_attempt_<time>_<file>`, and the Grade Center download."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from jointlab_grader.intake.entries import Entry, File, labels, printable
from jointlab_grader.intake.notebook import decode
from jointlab_grader.intake.refusal import Refusal
from jointlab_grader.intake.roster import Download
from jointlab_grader.intake.submission import Submission
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.platforms.base import Named, Platform, by_id, latest, originals, time_order
from jointlab_grader.platforms.gradebook import (
    ID_HEADING,
    Column,
    Gradebook,
    address_columns,
    students_rows,
)
from jointlab_grader.platforms.table import Table, parse_number

_FILE = re.compile(
    r"(?P<id>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<original>.+)|\.txt)"
)
_RECEIPT_NAME = re.compile(r".{1,30}?: *(?P<name>.{0,200}) \((?P<user>[^()\n]+)\)\s*$", re.M)
_RECEIPT_FILE = re.compile(r"\tOriginal filename: (.+?)\r?\n\tFilename: (.+?)\r?$", re.M)
_RECEIPT_BYTES = 2**16
# "Homework 4 [Total Pts: 20 Score] |1234". The words are localised.
_COLUMN = re.compile(
    r"(?P<title>.*)\[[^\[\]:]*:(?P<before>[^\[\]\d]*)(?P<points>\d[\d.,]*)(?P<kind>[^\[\]]*)\]"
    r"\s*(\|\s*\d+)?",
    re.DOTALL,
)


class Blackboard(Platform):
    name = "blackboard"
    how_to_upload = "In Blackboard's Grade Center, give {file} to Work Offline > Upload."
    how_to_return = f"Blackboard takes no feedback files in bulk. {Platform.how_to_return}"

    def download(self, entries: Sequence[Entry], homework: Homework) -> Download:
        students, rest = by_id(entries, _FILE)
        receipts = {prefix: _receipts(files) for prefix, files in students.items()}
        people = _people(receipts)
        strays = {entry.name: entry for entry in rest}
        found, claimed = [], set()
        for prefix, files in students.items():
            name, user = people[prefix]
            attempts = []
            for time in {match["time"] for match, _ in files}:
                attempt = [(match, entry) for match, entry in files if match["time"] == time]
                own = originals([(match, entry) for match, entry in attempt if match["original"]])
                # A file with unusual characters in its name loses its prefix. A receipt lists it.
                for original, stored in _listed_files(receipts[prefix].get(time, "")):
                    if stored in strays:
                        claimed.add(stored)
                        own += (replace(strays[stored], name=original.rpartition("/")[2]),)
                submitted = f"{time[:10]}T{time[11:].replace('-', ':')}"
                submission = Submission(
                    student=user,
                    name=name,
                    platform=self.name,
                    ids=(user,),
                    submitted=submitted,
                    order=time_order(submitted),
                    file=labels(own) or attempt[0][1].label,
                    homework=homework,
                    entries=own,
                )
                attempts.append(submission)
            found.append(latest(attempts))
        return found, [entry for entry in rest if entry.name not in claimed]

    def gradebook(self, table: Table) -> Gradebook | None:
        headings = {i: m for i, m in enumerate(map(_COLUMN.fullmatch, table.header.cells)) if m}
        if not headings:
            return None
        # In any language, the export opens with last name, first name and username.
        names = table.called("(last|first) name")
        usernames = table.called("user ?name") or ([] if names else [2])
        if not usernames or usernames[0] in headings:
            raise UsageError(f"{table.path} has no Username column; download it again")
        key = usernames[0]
        rows = [row for row in students_rows(table) if row[key]]
        names = names or list(range(key))
        ids = sorted({key, *table.called(ID_HEADING), *address_columns(table, rows)} - {*headings})
        return Gradebook(
            table=table,
            platform=self.name,
            rows=rows,
            # A calculated column says "up to" before its points, and takes no upload.
            columns=[
                _column(i, match) for i, match in headings.items() if not match["before"].strip()
            ],
            key_column=key,
            name_columns=names,
            id_columns=ids,
            kept_before=names + ids,
            keeps_dialect=True,
        )


def _column(index: int, heading: re.Match[str]) -> Column:
    kind, obstacle = heading["kind"].strip(), ""
    is_rescaled = kind == "Percentage" and parse_number(heading["points"]) != 100
    if is_rescaled or kind in ("Letter", "Complete/Incomplete"):
        obstacle = f"is displayed as {kind}; set its primary display to Score and download it again"
    return Column(index, heading[0], heading["title"].strip(), heading["points"], obstacle)


def _listed_files(receipt: str) -> list[tuple[str, str]]:
    """Each file's original name, and its name in the download."""
    listed = _RECEIPT_FILE.findall(receipt.rpartition("\nFiles:")[2])
    return [(printable(original), printable(stored)) for original, stored in listed]


def _receipts(files: Named) -> dict[str, str]:
    """The text of each attempt's receipt, by its time."""
    texts = {}
    for match, entry in files:
        if isinstance(entry, File) and not match["original"]:
            with suppress(Refusal):
                texts[match["time"]] = decode(entry.head(_RECEIPT_BYTES))
    return texts


def _people(receipts: dict[str, dict[str, str]]) -> dict[str, tuple[str, str]]:
    """The name and username behind each `<assignment>_<username>`. Both may hold underscores.

    A receipt begins `Name: Full Name (username)`. Without any, the assignment is what all share.
    """
    people = {
        prefix: (printable(found["name"]), found["user"])
        for prefix, texts in receipts.items()
        for found in map(_RECEIPT_NAME.match, texts.values())
        if found and prefix.endswith(f"_{found['user']}")
    }
    titles = {prefix.removesuffix(user) for prefix, (_, user) in people.items()}
    columns = zip(*(prefix.split("_")[:-1] for prefix in receipts), strict=False)
    shared = "".join(f"{words[0]}_" for words in takewhile(lambda w: len(set(w)) == 1, columns))
    for prefix in receipts.keys() - people.keys():
        title = max(filter(prefix.startswith, titles), key=len, default=shared)
        user = prefix.removeprefix(title) if title else prefix.rpartition("_")[2]
        people[prefix] = "", user or prefix
    return people
