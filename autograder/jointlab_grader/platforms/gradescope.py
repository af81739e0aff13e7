"""Gradescope's export: a folder per submission, and one file that says whose each is."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from io import TextIOWrapper
from typing import Any

lazy import yaml

from jointlab_grader.intake import limits
from jointlab_grader.intake.entries import Entry, File, printable
from jointlab_grader.intake.refusal import Refusal
from jointlab_grader.intake.roster import Download
from jointlab_grader.intake.submission import Submission
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.platforms.base import Platform, latest, time_order

METADATA = "submission_metadata.yml"

_RESULTS = re.compile(r"""([ -]*)["']?:(?:results|history)["']?:""")


class Gradescope(Platform):
    name = "gradescope"
    how_to_return = f"Gradescope takes no feedback files in bulk. {Platform.how_to_return}"

    def download(self, entries: Sequence[Entry], homework: Homework) -> Download:
        metadata = next((e for e in entries if isinstance(e, File) and e.name == METADATA), None)
        if metadata is None:
            return [], list(entries)
        by_name = {entry.name: entry for entry in entries}
        attempts: dict[str, list[Submission]] = defaultdict(list)
        claimed = {METADATA}
        for key, record in _load(metadata).items():
            entry = by_name.get(key)
            for member in _members(record, printable(key), homework):
                if entry:
                    member = replace(member, file=entry.label, entries=(entry,))
                claimed.add(key)
                person = member.student.casefold() if member.ids else f"{key}/{member.student}"
                attempts[person].append(member)
        rest = [entry for entry in entries if entry.name not in claimed]
        return [latest(own) for own in attempts.values()], rest


def _members(record: Any, key: str, homework: Homework) -> Iterator[Submission]:
    submitters = record.get(":submitters") if isinstance(record, dict) else None
    submitted = _iso_time(_text(record, ":created_at"))
    for person in submitters if isinstance(submitters, list) else ():
        name, sid, email = (_text(person, field) for field in (":name", ":sid", ":email"))
        yield Submission(
            student=email or sid or name or key,
            name=name,
            platform=Gradescope.name,
            ids=tuple(filter(None, (sid, email))),
            team=key,
            submitted=submitted,
            order=time_order(submitted),
            file=key,
            homework=homework,
        )


def _text(record: Any, field: str) -> str:
    value = record.get(field) if isinstance(record, dict) else None
    return printable(value.strip()) if isinstance(value, str) and value not in ("null", "~") else ""


def _iso_time(text: str) -> str:
    try:
        time = datetime.fromisoformat(re.sub(r" (?=Z|[+-]\d)", "", text.replace("UTC", "Z")))
    except ValueError:
        return ""
    return time.isoformat(timespec="seconds")


def _load(metadata: File) -> dict[str, Any]:
    # The base loader leaves every value as text, so an id keeps its leading zeros.
    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    with suppress(Refusal, yaml.YAMLError, ValueError):
        text = "".join(_without_results(_lines(metadata)))
        depth = 0
        for event in yaml.parse(text, loader):  # deep nesting would crash the loader
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > limits.JSON_DEPTH:
                raise ValueError
        records = yaml.load(text, loader) or {}
        if isinstance(records, dict):
            return records
    raise UsageError(f"{metadata.label} is damaged or too large; export the submissions again")


def _lines(metadata: File) -> Iterator[str]:
    if metadata.size > limits.METADATA_BYTES:
        raise ValueError
    with metadata.open() as stream, TextIOWrapper(stream, "utf-8-sig", "replace") as text:
        yield from iter(partial(text.readline, limits.METADATA_KEPT), "")


def _without_results(lines: Iterable[str]) -> Iterator[str]:
    """Drops the autograder's stored results, which are nearly all of the file.

    A result can also leave a stray `...` line, at which a YAML parser would stop.
    """
    margin, room = None, limits.METADATA_KEPT
    for line in lines:
        if margin is not None and (not line[: margin + 1].strip() or line[margin:][:2] == "- "):
            continue
        results = _RESULTS.match(line)
        margin = len(results[1]) if results else None
        room -= len(line)
        if room < 0:
            raise ValueError
        if results:
            yield f"{results[0]}\n"
        elif line.rstrip() not in ("...", "---"):
            yield line
