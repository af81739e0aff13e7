"""Canvas, Moodle and Blackboard, which write the student's identity into each file's name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from jointlab_grader.intake.attempts import EXPORT_TIME
from jointlab_grader.intake.entries import Entry, File, labels, printable
from jointlab_grader.intake.notebook import decode
from jointlab_grader.intake.ownership import holds_work, is_titled
from jointlab_grader.intake.refusal import Refusal
from jointlab_grader.intake.submission import Submission
from jointlab_grader.model.course import Homework

_CANVAS = re.compile(
    r"(?:(?!LATE_|anon_)(?P<name>(?:(?!_\d+_)[^\s.])*?)_)?"  # Canvas keeps _123_ out of names
    r"(?P<late>(?:LATE|late)_)?"
    r"(?!(?:19|20)\d\d_\d\d?_\d\d?\D)"  # a date, such as the one in the name of otter's export
    r"(?P<id>\d+|anon_[^\W_]+)_(?:(?P<upload>\d+)_(?P<original>.+)|(?:text|link)\.html)"
)
_CANVAS_REPEAT = re.compile(r"-\d+(?=\.\w+$)")  # added to a name that is uploaded again
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<original>.*))?")
_BLACKBOARD = re.compile(
    r"(?P<id>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<original>.+)|\.txt)"
)
_RECEIPT_NAME = re.compile(r".{1,30}?: *(?P<name>.{0,200}) \((?P<user>[^()\n]+)\)\s*$", re.M)
_RECEIPT_FILE = re.compile(r"\tOriginal filename: (.+?)\r?\n\tFilename: (.+?)\r?$", re.M)
_RECEIPT_BYTES = 2**16

Named = list[tuple[re.Match[str], Entry]]


def named_by_platform(
    entries: Sequence[Entry], homework: Homework
) -> tuple[list[Submission], list[Entry]]:
    """The submissions that a platform named, and the entries that it did not."""
    forms = _MOODLE, _BLACKBOARD, _CANVAS
    pattern = max(forms, key=lambda form: sum(bool(form.fullmatch(e.name)) for e in entries))
    students: dict[str, Named] = defaultdict(list)
    rest = []
    for entry in entries:
        if match := pattern.fullmatch(entry.name):
            students[match["id"]].append((match, entry))
        else:
            rest.append(entry)
    if pattern is _MOODLE:
        return list(_moodle(students, homework)), rest
    if pattern is _BLACKBOARD:
        return _blackboard(students, rest, homework)
    if _is_canvas(students, rest):
        return list(_canvas(students, homework)), rest
    return [], list(entries)


def _is_canvas(students: dict[str, Named], rest: list[Entry]) -> bool:
    """Two numbers in a name can be chance. Then few names have them, or people share an id."""
    names = ({match["name"] for match, _ in files} for files in students.values())
    notebooks = [
        (user, _first_name(match))
        for user, files in students.items()
        for match, entry in files
        if isinstance(entry, File) and entry.is_notebook
    ]
    return (
        sum(map(len, students.values())) >= sum(map(holds_work, rest))
        and all(len(spellings) == 1 for spellings in names)
        and len(set(notebooks)) < 2 * len(students)
        and len(notebooks) <= 3 * len(students)
    )


def _canvas(students: dict[str, Named], homework: Homework) -> Iterable[Submission]:
    for user, files in students.items():
        late = [(match, entry) for match, entry in files if match["late"]]
        name = files[0][0]["name"] or ""
        entries = tuple(
            # Under its numbered name, a module could not be imported.
            replace(entry, name=_CANVAS_REPEAT.sub("", entry.name))
            if entry.name.endswith(".py")
            else entry
            for entry in _originals(_latest_uploads(late or files, homework))
        )
        yield Submission(
            student=f"{name}_{user}" if name else user,
            name=name,
            platform="canvas",
            ids=(user,),
            late=bool(late),
            file=labels(entries),
            homework=homework,
            entries=entries,
        )


def _first_name(match: re.Match[str]) -> str:
    """What stays the same in the name of a file that is handed in again."""
    return _CANVAS_REPEAT.sub("", EXPORT_TIME.sub("", match["original"] or ""))


def _latest_uploads(files: Named, homework: Homework) -> Named:
    """One download holds one attempt, but a later download is often unpacked over it.

    The homework then comes twice. Uploads are numbered in order, and each goes with the nearer.
    """
    repeats: dict[str, set[int]] = defaultdict(set)
    for match, _ in files:
        name = _first_name(match)
        if name.lower().endswith((".ipynb", ".zip")) and is_titled(name, homework):
            repeats[name].add(int(match["upload"]))
    middles = [sum(sorted(uploads)[-2:]) // 2 for uploads in repeats.values() if len(uploads) > 1]
    if not middles:
        return files
    return [(match, entry) for match, entry in files if int(match["upload"] or 0) > max(middles)]


def _moodle(students: dict[str, Named], homework: Homework) -> Iterable[Submission]:
    for participant, files in students.items():
        name, entries = files[0][0]["name"], _originals(files)
        yield Submission(
            student=f"{name}_{participant}",
            name=name,
            platform="moodle",
            ids=(participant,),
            file=labels(entries),
            homework=homework,
            entries=entries,
        )


def _blackboard(
    students: dict[str, Named], rest: list[Entry], homework: Homework
) -> tuple[list[Submission], list[Entry]]:
    receipts = {prefix: _receipts(files) for prefix, files in students.items()}
    people = _blackboard_people(receipts)
    strays = {entry.name: entry for entry in rest}
    found, claimed = [], set()
    for prefix, files in students.items():
        time = max(match["time"] for match, _ in files)
        latest = [(match, entry) for match, entry in files if match["time"] == time]
        entries = _originals([(match, entry) for match, entry in latest if match["original"]])
        # A file with unusual characters in its name loses its prefix. Only a receipt lists it.
        for when, receipt in receipts[prefix].items():
            for listed in _RECEIPT_FILE.findall(receipt.rpartition("\nFiles:")[2]):
                original, stored = map(printable, listed)
                claimed.add(stored)
                if when == time and stored in strays:
                    entries += (replace(strays[stored], name=original.rpartition("/")[2]),)
        name, user = people[prefix]
        submission = Submission(
            student=user,
            name=name,
            platform="blackboard",
            ids=(user,),
            submitted=f"{time[:10]}T{time[11:].replace('-', ':')}",
            file=labels(entries) or latest[0][1].label,
            homework=homework,
            entries=entries,
        )
        found.append(submission)
    return found, [entry for entry in rest if entry.name not in claimed]


def _receipts(files: Named) -> dict[str, str]:
    """The text of each attempt's receipt, by its time."""
    texts = {}
    for match, entry in files:
        if isinstance(entry, File) and not match["original"]:
            with suppress(Refusal):
                texts[match["time"]] = decode(entry.head(_RECEIPT_BYTES))
    return texts


def _blackboard_people(receipts: dict[str, dict[str, str]]) -> dict[str, tuple[str, str]]:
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


def _originals(files: Named) -> tuple[Entry, ...]:
    """The files under the names that the student gave them."""
    return tuple(replace(entry, name=match["original"] or entry.name) for match, entry in files)
