"""Opens an output folder, after seeing whose it is and which release wrote it."""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from jointlab_grader.classroom.database import file_lock
from jointlab_grader.classroom.files import replace_file
from jointlab_grader.classroom.migration import migrate
from jointlab_grader.classroom.store import DATABASE, FOLDER, Store
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import Course, Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.platforms.table import parse_table, read_bytes

FORMAT = 2
LABEL = "homework.json"  # every release reads this first, and refuses a later format


@contextmanager
def open_store(out: Path, course: Course, config: Config) -> Iterator[Store]:
    """Beside any run. `course` and `config` serve only where the store knows no better."""
    label = _read_label(out)
    if label is None or (label[0] == FORMAT and not (out / FOLDER / DATABASE).exists()):
        raise UsageError(f"{out} holds no grades; give the --out folder of `jointlab grade`")
    if label[0] != FORMAT:
        with open_for_run(out, course.homework(label[1]), config):
            pass
    with closing(Store(out, course)) as store:
        yield store


@contextmanager
def open_for_run(out: Path, homework: Homework, config: Config) -> Iterator[Store]:
    """Holds the folder against other runs, and makes it or brings it up to date if need be."""
    _refuse_foreign_folder(out, homework)
    (out / FOLDER).mkdir(parents=True, exist_ok=True)
    with _only_run(out):
        _refuse_foreign_folder(out, homework)  # another run may have taken it meanwhile
        label = _read_label(out)
        if label and label[0] == 1:  # what a killed migration left may be out of date by now
            for leftover in (out / FOLDER).glob(f"{DATABASE}*"):
                leftover.unlink()
        with closing(Store(out, homework.course)) as store:
            if store.setting("homework") is None:
                with store.transaction():
                    store.remember(homework, config)
                    migrate(store)
            text = json.dumps({"format": FORMAT, "homework": homework.name})
            replace_file(out / FOLDER / LABEL, text.encode(), out / FOLDER, durable=True)
            yield store


def holds_grades(out: Path) -> bool:
    return _read_label(out) is not None


def _only_run(out: Path) -> AbstractContextManager[None]:
    return file_lock(out / FOLDER / "lock", 0, f"another run is writing to {out}; wait for it")


def _read_label(out: Path) -> tuple[int, str] | None:
    """The folder's format and homework."""
    path = out / FOLDER / LABEL
    try:
        label = json.loads(path.read_bytes())
        if label["format"] not in (1, FORMAT):
            raise UsageError(
                f"{path} has format {label['format']}, and this jointlab reads up to {FORMAT}; "
                "use the version that wrote it, or another output folder"
            )
        return label["format"], label["homework"]
    except FileNotFoundError, NotADirectoryError:
        return None
    except (ValueError, KeyError, TypeError) as error:
        raise UsageError(f"{path} is damaged; delete it and run `jointlab grade`") from error


def _refuse_foreign_folder(out: Path, homework: Homework) -> None:
    advice = "give each homework an output folder of its own"
    if out.exists() and not out.is_dir():
        raise UsageError(f"{out} is a file; --out needs a folder")
    label, grades = _read_label(out), out / "grades.csv"
    if label and label[1] != homework.name:
        raise UsageError(f"{out} holds the grades of {label[1]}; {advice}")
    if not label and grades.exists():
        try:
            parse_table(read_bytes(grades), grades, [q.name.lower() for q in homework.questions])
        except UsageError as error:
            raise UsageError(f"{grades} is not from {homework.name}; {advice}") from error
