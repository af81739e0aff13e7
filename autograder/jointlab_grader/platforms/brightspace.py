"""Brightspace: `<id>-<assignment> - <name> - <time>/`, the grades export, and feedback files."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

lazy from dateutil import parser

from jointlab_grader.intake.entries import Entry, labels
from jointlab_grader.intake.roster import Download
from jointlab_grader.intake.submission import Submission
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.platforms.base import (
    Named,
    Platform,
    Recipient,
    by_id,
    latest,
    originals,
    time_order,
)
from jointlab_grader.platforms.gradebook import Column, Gradebook, students_rows
from jointlab_grader.platforms.table import Table

# Some sites put a username or a group's name before the person's, with the same dash.
_FILE = re.compile(
    r"(?P<folder>(?P<id>\d+)-\d+ ?- (?P<name>.{1,200}?) ?- "
    r"(?P<date>(?:(?!- ).){0,30}?\b20\d\d\b(?:(?!- ).){0,12}?) "
    r"(?P<hour>\d\d?)[:_.h]?(?P<minute>\d\d)(?P<half>\s?[AaPp]\.?[Mm]\.?)?)"
    r"(?: - (?P<original>.+))?"
)
_COLUMN = re.compile(
    r"(?P<title>.*) Points Grade(?: *<.*?Max ?Points:? *(?P<points>[\d.,]+).*>)?", re.I | re.DOTALL
)


class Brightspace(Platform):
    name = "brightspace"
    has_bulk_feedback = True
    feedback_reaches_teams = True
    how_to_upload = "In Brightspace, give {file} to Grades > Enter Grades > Import."
    how_to_return = "On the assignment's page in Brightspace, give {file} to Add Feedback Files."

    def download(self, entries: Sequence[Entry], homework: Homework) -> Download:
        students, rest = by_id(entries, _FILE)
        if not students:
            return [], rest
        found = [
            latest(_submission(attempt, homework) for attempt in _attempts(files))
            for files in students.values()
        ]
        return found, [entry for entry in rest if entry.name != "index.html"]

    def gradebook(self, table: Table) -> Gradebook | None:
        headings = {i: m for i, m in enumerate(map(_COLUMN.fullmatch, table.header.cells)) if m}
        keys = table.called("org ?defined ?id") + table.called("user ?name")
        end = table.called("end.of.line indicator")
        if not end:
            return None
        if not keys:
            raise UsageError(f"{table.path} has no OrgDefinedId or Username; export it again")
        rows = [row for row in students_rows(table) if any(_bare(row[key]) for key in keys)]
        names = table.called("first name") + table.called("last name")
        ids = keys + table.called("email")
        first_mark = min(headings, default=0)
        return Gradebook(
            table=table,
            platform=self.name,
            rows=rows,
            columns=[Column(i, m[0], m["title"], m["points"] or "") for i, m in headings.items()],
            key_column=max(keys, key=lambda key: sum(bool(_bare(row[key])) for row in rows)),
            name_columns=names,
            id_columns=ids,
            team_columns=[column for column in range(first_mark) if column not in ids + names],
            kept_before=ids + names,
            kept_after=end,
            bare_id=_bare,
        )

    def feedback(self, recipient: Recipient, page: bytes) -> tuple[str, bytes] | None:
        names = (name for file in recipient.files for name in re.split("/|; ", file))
        match = next(filter(None, map(_FILE.fullmatch, names)), None)
        if match is None:
            return None
        return f"{match['folder']}{' - ' if match['original'] else '/'}feedback.html", page


def _bare(cell: str) -> str:
    return cell.removeprefix("#")


def _attempts(files: Named) -> list[Named]:
    attempts: dict[str, Named] = defaultdict(list)
    for match, entry in files:
        attempts[_iso_time(match)].append((match, entry))
    # With a date that we cannot read, the reader must choose among them all, or refuse.
    return [files] if "" in attempts else list(attempts.values())


def _iso_time(match: re.Match[str]) -> str:
    text = f"{match['date']} {match['hour']}:{match['minute']}{match['half'] or ''}"
    try:
        return str(parser.parse(" ".join(text.split()), default=datetime(2000, 1, 1)).isoformat())
    except ValueError, OverflowError:
        return ""


def _submission(files: Named, homework: Homework) -> Submission:
    first, entries = files[0][0], originals(files)
    parts = re.split(" ?- ", first["name"])
    return Submission(
        student=f"{parts[0]}_{first['id']}",
        name=first["name"],
        platform=Brightspace.name,
        # The number is in no export, so the gradebook is searched for the rest.
        ids=(f"user {first['id']}", *dict.fromkeys([first["name"], *parts])),
        submitted=_iso_time(first),
        order=time_order(_iso_time(first)),
        file=labels(entries),
        homework=homework,
        entries=entries,
    )
