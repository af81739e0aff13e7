"""Adds a run's submissions to the class. Nobody leaves, and older work never replaces newer."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Literal

from jointlab_grader.classroom.identity import Identities, student_of
from jointlab_grader.classroom.marks import now
from jointlab_grader.classroom.names import digest
from jointlab_grader.classroom.store import Store
from jointlab_grader.intake import Refusal, Submission
from jointlab_grader.intake.attempts import EXPORT_TIME
from jointlab_grader.intake.entries import printable
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.results import Result, Status
from jointlab_grader.model.students import Attempt, Student
from jointlab_grader.platforms.matching import Matcher

# What to do where other work of the same name is there already.
OnClash = Literal["refuse", "replace", "keep both"]
_ZIP_CLOCK_SECONDS = 2  # a zip rounds a file's time to this


@dataclass(frozen=True)
class Arrival:
    submission: Submission
    attempts: list[Attempt]  # not yet anybody's; the latest is last


@dataclass
class Arrived:
    """Lists of students."""

    present: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)  # later work of theirs stands
    left_out: list[str] = field(default_factory=list)  # they were removed


def read_in(store: Store, submission: Submission, path: Path) -> Arrival:
    """Stores the notebooks at once, so that only fingerprints stay in memory."""
    source = printable(str(path.resolve() / submission.section))
    attempts = [_attempt(store, s, source) for s in (*submission.earlier, submission)]
    return Arrival(submission, attempts)


def _attempt(store: Store, submission: Submission, source: str) -> Attempt:
    file, fingerprint, notebook, problem = submission.file, "", "", None
    try:
        work = submission.read()
    except Refusal as refusal:
        problem = Result(status=refusal.status, message=refusal.message)
    except Exception as error:  # our reader's bug must not stop the class
        message = f"The grader could not read the file: {type(error).__name__}: {error}"
        problem = Result(status=Status.FAULT, message=message)
    else:
        file, fingerprint, notebook = work.file, work.fingerprint(), store.save_work(work)
    return Attempt(
        source=source,
        named=submission.student,
        platform=submission.platform,
        file=file,
        late=submission.late,
        submitted=submission.submitted,
        order=submission.order,
        modified=submission.modified(),
        received=now(),
        work=fingerprint,
        notebook=notebook,
        problem=problem,
        note=submission.note,
    )


def admit(
    store: Store, arrivals: Sequence[Arrival], matcher: Matcher | None, on_clash: OnClash
) -> Arrived:
    """The caller makes it one transaction, so that a refusal changes nothing."""
    identities, removed = Identities(store, matcher), store.removed()
    arrived, clashes = Arrived(), []
    teams: dict[str, list[str]] = defaultdict(list)
    for arrival in arrivals:
        submission, new = arrival.submission, arrival.attempts[-1]
        known = identities.find(submission, new)
        standing = store.own_attempt(known.key) if known else None
        if known and standing and _is_clash(submission, new, standing, store):
            # Work from another section of this very run is a namesake's.
            if on_clash == "keep both" or (submission.section and known.key in arrived.present):
                known = None
            elif on_clash == "refuse":
                clashes.append((known.key, standing))
                continue
        student = _updated(known, submission, identities.new_key(submission, PurePath(new.source)))
        store.save_student(student)
        identities.taken(student)
        attempts = [
            attempt.model_copy(update={"student": student.key}) for attempt in arrival.attempts
        ]
        is_news, counts = _file(store, attempts, on_clash == "replace")
        if student.key in removed and not (submission.alone or (is_news and counts)):
            arrived.left_out.append(student.key)
            continue
        store.set_removed(student.key, False)
        arrived.present.append(student.key)
        if not counts:
            arrived.outdated.append(student.key)
        elif submission.team:
            teams[submission.team].append(student.key)
    if clashes:
        raise _refusal(clashes)
    for members in teams.values():
        _join(store, members)
    return arrived


def _is_clash(submission: Submission, new: Attempt, standing: Attempt, store: Store) -> bool:
    """A plain folder's name for a student means nothing outside that folder."""
    if submission.platform or submission.alone:
        return False
    theirs = store.attempts(standing.student)
    if any((old.source, old.named) == (new.source, new.named) for old in theirs):
        return False
    if submission.section and PurePath(standing.source).parent == PurePath(new.source).parent:
        return True  # two sections' namesakes, even if their work is equal
    return not any(old.work == new.work and old.problem == new.problem for old in theirs)


def _refusal(clashes: Sequence[tuple[str, Attempt]]) -> UsageError:
    names = ", ".join(key for key, _ in clashes[:10]) + (", and more" if len(clashes) > 10 else "")
    return UsageError(
        f"this would replace the work of {names}, which came from {clashes[0][1].source}. "
        "If these are the same students, add --replace; if they only share a name, as in "
        "another section, add --keep-both"
    )


def _updated(known: Student | None, submission: Submission, new_key: str) -> Student:
    found = student_of(submission)
    if known is None:
        return found.model_copy(update={"key": new_key})
    if not found.platform:
        return known  # a plain file named for a platform's student is that student's
    earlier_ids = known.ids if known.platform == found.platform else ()
    # Canvas's anonymous id is kept behind the real one, whichever download comes first.
    ids = sorted(dict.fromkeys([*found.ids, *earlier_ids]), key=lambda i: i.startswith("anon_"))
    return known.model_copy(
        update={
            "platform": found.platform,
            "ids": tuple(ids),
            "called": found.called or known.called,
            "name": found.name or known.name,
        }
    )


def _file(store: Store, attempts: Sequence[Attempt], force: bool) -> tuple[bool, bool]:
    """Returns whether the last of the attempts is new to the store, and whether it counts."""
    key = attempts[0].student
    for new in attempts:
        theirs, standing = store.attempts(key), store.own_attempt(key)
        seen = next((old for old in reversed(theirs) if _is_same_attempt(old, new)), None)
        counts = (
            standing is None
            or (force and new is attempts[-1])
            or (seen is not None and seen.id == standing.id)
            or _is_later(new, standing, theirs, seen is not None)
        )
        stored = store.save_attempt(_seen_again(seen, new) if seen else new)
        if counts:
            store.let_count(stored)
    return seen is None, counts


def _seen_again(old: Attempt, new: Attempt) -> Attempt:
    kept = {"id": old.id, "received": old.received, "replaces": old.replaces}
    if old.source != new.source:  # a copy's time says nothing of the work
        kept["modified"] = old.modified
    return new.model_copy(update=kept)


def _is_same_attempt(old: Attempt, new: Attempt) -> bool:
    if (old.platform, old.order, old.work) != (new.platform, new.order, new.work):
        return False
    if old.problem and new.problem:
        return old.problem.message == new.problem.message
    return old.notebook in ("", new.notebook)  # format 1 kept only the fingerprint


def _is_later(new: Attempt, standing: Attempt, theirs: Sequence[Attempt], seen: bool) -> bool:
    """The platform's own order decides. Without one, work that was seen before never comes back."""
    if standing.replaces == digest(new.work or new.file):
        return False
    is_same_file = (standing.source, standing.order) == (new.source, new.order)
    if standing.problem and is_same_file and standing.modified <= new.modified:
        return True  # it has been mended, or can be read again
    if not new.platform:
        if standing.source == new.source:
            return new.modified > standing.modified if seen else not _is_older(new, standing)
        return not seen
    if seen:
        return False
    earlier = [old for old in theirs if old.platform == new.platform]
    orders = [old.order for old in earlier if old.order is not None]
    if orders and new.order != max(orders):
        return new.order is not None and new.order > max(orders)
    rivals = [old for old in earlier if old.order == new.order and old.work != new.work]
    return not any(_is_older(new, old) for old in rivals)


def _is_older(new: Attempt, old: Attempt) -> bool:
    """By the time in the name of otter's export, or else by the files' own."""
    exported = [EXPORT_TIME.findall(attempt.file) for attempt in (new, old)]
    if all(exported) and exported[0] != exported[1]:
        return bool(exported[0][-1] < exported[1][-1])
    return new.modified + _ZIP_CLOCK_SECONDS < old.modified


def _join(store: Store, keys: Sequence[str]) -> None:
    """Those who handed in together are marked once, under the name of one of them."""
    members = [student for key in keys if (student := store.student(key))]
    first = next((m.team for m in members if m.team in keys), keys[0])
    for member in members:
        store.save_student(member.model_copy(update={"team": "" if member.key == first else first}))
