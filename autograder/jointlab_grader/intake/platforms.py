"""Canvas, Moodle and Blackboard, which write the student's identity into each file's name."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from jointlab_grader.course import Homework
from jointlab_grader.intake.entries import Entry, File
from jointlab_grader.intake.notebook import decode
from jointlab_grader.intake.refusal import Refusal
from jointlab_grader.intake.submission import Submission

_CANVAS = re.compile(
    r"(?:(?!LATE_|anon_)(?P<name>[\w-]*?)_)?(?P<late>(?:LATE|late)_)?"
    r"(?!(?:19|20)\d\d_\d\d?_\d\d?\D)"  # a date, such as the one in the name of otter's export
    r"(?P<id>\d+|anon_[^\W_]+)_(?:\d+_(?P<original>.+)|(?:text|link)\.html)"
)
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<original>.*))?")
_BLACKBOARD = re.compile(
    r"(?P<id>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<original>.+)|\.txt)"
)
_RECEIPT = re.compile(r".{1,30}?: *(?P<name>.*) \((?P<user>[^()]+)\)\s*")

Named = list[tuple[re.Match[str], Entry]]


def named_by_platform(
    entries: Sequence[Entry], homework: Homework
) -> tuple[list[Submission], list[Entry]]:
    """The submissions that a platform named, and the entries that it did not."""
    readers: dict[re.Pattern[str], Callable[[dict[str, Named], Homework], Iterable[Submission]]]
    readers = {_MOODLE: _moodle, _BLACKBOARD: _blackboard, _CANVAS: _canvas}
    pattern = max(readers, key=lambda form: sum(bool(form.fullmatch(e.name)) for e in entries))
    students: dict[str, Named] = defaultdict(list)
    rest = []
    for entry in entries:
        if match := pattern.fullmatch(entry.name):
            students[match["id"]].append((match, entry))
        else:
            rest.append(entry)
    if pattern is _CANVAS and not _is_canvas(students, rest):
        return [], list(entries)
    return list(readers[pattern](students, homework)), rest


def _is_canvas(students: dict[str, Named], rest: list[Entry]) -> bool:
    """Two numbers in a name can be chance. Then few names have them, or people share an id."""
    names = ({match["name"] for match, _ in files} for files in students.values())
    return sum(map(len, students.values())) >= len(rest) and all(len(n) == 1 for n in names)


def _canvas(students: dict[str, Named], homework: Homework) -> Iterable[Submission]:
    for user, files in students.items():
        # One download holds one attempt. Where two were merged, the late attempt is the later.
        late = [(match, entry) for match, entry in files if match["late"]]
        name = files[0][0]["name"] or ""
        # Canvas numbers a file that is uploaded again, which would break the import of a module.
        entries = [
            replace(entry, name=re.sub(r"-\d+\.py$", ".py", entry.name))
            for entry in _originals(late or files)
        ]
        yield Submission(
            student=f"{name}_{user}" if name else user,
            name=name,
            platform="canvas",
            ids=(user,),
            late=bool(late),
            file=_labels(entries),
            homework=homework,
            entries=tuple(entries),
        )


def _moodle(students: dict[str, Named], homework: Homework) -> Iterable[Submission]:
    for participant, files in students.items():
        name, entries = files[0][0]["name"], _originals(files)
        yield Submission(
            student=f"{name}_{participant}",
            name=name,
            platform="moodle",
            ids=(participant,),
            file=_labels(entries),
            homework=homework,
            entries=entries,
        )


def _blackboard(students: dict[str, Named], homework: Homework) -> Iterable[Submission]:
    # A name starts `<assignment>_<username>`, and both may hold underscores. A receipt says where
    # they part; without any, the assignment is what all the names share.
    receipts = {prefix: _receipt(prefix, files) for prefix, files in students.items()}
    titles = {prefix.removesuffix(user) for prefix, (_, user) in receipts.items() if user}
    shared = os.path.commonprefix([prefix[:-1] for prefix in students])
    shared = shared[: shared.rfind("_") + 1]
    for prefix, files in students.items():
        name, user = receipts[prefix]
        if not user:
            title = max((t for t in titles if prefix.startswith(t)), key=len, default=shared)
            user = prefix.removeprefix(title) if title else prefix.rpartition("_")[2]
        time = max(match["time"] for match, _ in files)
        latest = [(match, entry) for match, entry in files if match["time"] == time]
        entries = _originals([(match, entry) for match, entry in latest if match["original"]])
        yield Submission(
            student=user or prefix,
            name=name,
            platform="blackboard",
            ids=(user,),
            submitted=f"{time[:10]}T{time[11:].replace('-', ':')}",
            file=_labels(entries) or latest[0][1].label,
            homework=homework,
            entries=entries,
        )


def _receipt(prefix: str, files: Named) -> tuple[str, str]:
    """The name and username from a receipt's first line, `Name: Full Name (username)`."""
    for match, entry in files:
        if isinstance(entry, File) and not match["original"]:
            with suppress(Refusal), entry.open() as stream:
                found = _RECEIPT.fullmatch(decode(stream.read(512)).partition("\n")[0])
                if found and prefix.endswith(f"_{found['user']}"):
                    return found["name"], found["user"]
    return "", ""


def _originals(files: Named) -> tuple[Entry, ...]:
    """The files under the names that the student gave them."""
    return tuple(replace(entry, name=match["original"] or entry.name) for match, entry in files)


def _labels(entries: Iterable[Entry]) -> str:
    return "; ".join(entry.label for entry in entries)
