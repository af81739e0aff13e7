"""Reads an earlier term's work."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

from jointlab_grader.classroom.store import DATABASE, FOLDER, Store
from jointlab_grader.intake import Refusal
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.work import Cell
from jointlab_grader.platforms import find_submissions


def earlier_works(path: Path, store: Store) -> list[tuple[str, Sequence[Cell]]]:
    """From a download, a folder of notebooks, or another output folder."""
    if path.resolve() == store.out.resolve():
        raise UsageError("--earlier names this class's own folder; give another term's")
    if (path / FOLDER / DATABASE).exists():
        found = list(_stored(path, store.homework))
    else:
        found = list(_handed_in(path, store.homework))
    if not found:
        raise UsageError(f"{path} holds no notebook of {store.homework.name}; give its download")
    return found


def _stored(out: Path, homework: Homework) -> Iterator[tuple[str, Sequence[Cell]]]:
    with closing(Store(out, homework.course)) as store:
        for attempt in store.handed_in() if store.homework.name == homework.name else ():
            if work := store.work(attempt, outputs=False):
                yield attempt.student, work.cells


def _handed_in(path: Path, homework: Homework) -> Iterator[tuple[str, Sequence[Cell]]]:
    for submission in find_submissions(path, homework):
        with suppress(Refusal):
            name = "/".join(filter(None, (submission.section, submission.student)))
            yield name, submission.read().cells
