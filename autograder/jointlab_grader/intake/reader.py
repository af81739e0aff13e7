"""Searches everything that one student handed in for the work to grade."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO

from jointlab_grader.intake import limits
from jointlab_grader.intake.archive import MAGIC, Archive
from jointlab_grader.intake.attempts import (
    NOT_OURS,
    Candidate,
    choose,
    coverage,
    is_module,
    other_work,
)
from jointlab_grader.intake.companions import companions
from jointlab_grader.intake.entries import COURSE_FOLDERS, Entry, File, Folder, disk_folder
from jointlab_grader.intake.notebook import decode, notebook_cells, text_size
from jointlab_grader.intake.refusal import Refusal, too_large, unreadable
from jointlab_grader.intake.script import script_cells
from jointlab_grader.model.course import Homework
from jointlab_grader.model.results import Status
from jointlab_grader.model.work import Work

_MAY_HOLD_WORK = {".zip", ".py", ".json", ".txt", ""}
_HEAD = 1024
_WRONG_FORMS = {
    suffix: form
    for form, suffixes in {
        "a PDF": ".pdf",
        "an HTML page": ".html .htm",
        "a word-processor document": ".doc .docx .odt .rtf .pages",
        "written in R, not Python": ".r .rmd",
        "an archive, but not a zip": ".rar .7z .tar .gz .tgz .bz2 .xz",
        "a picture": ".png .jpg .jpeg .heic",
    }.items()
    for suffix in suffixes.split()
}


def read_work(
    entries: Sequence[Entry],
    label: str,
    homework: Homework,
    budget: limits.ReadingBudget | None = None,
) -> Work:
    with ExitStack() as open_zips:
        search = _Search(homework, open_zips, budget or limits.ReadingBudget())
        search.look_through(entries, PurePosixPath(), zips=0)
        return search.work(label)


def read_folder(folder: Path, homework: Homework) -> Work:
    """The whole folder as one student's submission."""
    return read_work([replace(disk_folder(folder), name="")], "The submission", homework)


class _Search:
    def __init__(
        self, homework: Homework, open_zips: ExitStack, budget: limits.ReadingBudget
    ) -> None:
        self._homework = homework
        self._open_zips = open_zips
        self._budget = budget
        self._files: list[tuple[PurePosixPath, File]] = []
        self._attempts: dict[Candidate, PurePosixPath] = {}  # and the folder that each lies in
        # A bad file beside the real work costs nothing, so refusals wait until the end.
        self._refusals: list[tuple[Entry, Refusal]] = []

    def look_through(self, entries: Sequence[Entry], home: PurePosixPath, zips: int) -> None:
        """`zips` is how many zips enclose these entries."""
        files = self._walk(entries, home)
        self._files += files
        # The likeliest files come first, in case data files use up the budget.
        for path, file in sorted(files, key=lambda pair: _unlikeliness(pair[1])):
            if path.parent.name not in COURSE_FOLDERS or _unlikeliness(file) < 2:
                with self._noting_refusal(file):
                    self._examine(path, file, zips, alone=len(files) == 1)

    def work(self, label: str) -> Work:
        attempts = list(self._attempts)
        if not attempts:
            raise self._best_refusal(label)
        chosen = choose(attempts)
        for entry, refusal in self._refusals:
            # The blank beside a damaged notebook must not turn that student's mark into a zero.
            if _may_be_the_work(entry, refusal) and not chosen.is_substantial:
                raise refusal
        copies = {id(a.file) for a in attempts if a is chosen or not is_module(a, attempts)}
        others = [(path, file) for path, file in self._files if id(file) not in copies]
        return Work(chosen.file.label, chosen.cells, companions(self._attempts[chosen], others))

    @contextmanager
    def _noting_refusal(self, entry: Entry) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            # A fresh one, as the traceback would keep the file's bytes alive.
            self._refusals.append((entry, Refusal(refusal.status, refusal.message)))

    def _walk(
        self, entries: Sequence[Entry], home: PurePosixPath
    ) -> list[tuple[PurePosixPath, File]]:
        files = []
        queue = deque((home, entry) for entry in entries)
        while queue:
            parent, entry = queue.popleft()
            try:
                self._budget.spend(limits.FILES, 1, entry.label)
            except Refusal as refusal:
                self._refusals.append((Folder("", "", list), refusal))
                break
            path = parent / entry.name
            if isinstance(entry, File):
                files.append((path, entry))
                continue
            with self._noting_refusal(entry):
                queue.extend((path, child) for child in entry.contents())
        return files

    def _examine(self, path: PurePosixPath, file: File, zips: int, alone: bool) -> None:
        self._budget.spend(limits.UNPACKED, 0, file.label)
        head = file.head(_HEAD)
        start = decode(head).lstrip().lower()
        if start.startswith("{") and '"cell' in start:  # whatever its name says
            self._add(path, file, is_script=False)
        elif file.suffix in _WRONG_FORMS:
            raise _wrong_form(file, file.suffix)
        elif not (file.is_notebook or file.suffix in _MAY_HOLD_WORK or alone):
            raise unreadable(file.label, "is not a notebook")
        elif head.startswith(MAGIC):
            self.look_through(self._unzip(file, zips).contents(), path, zips + 1)
        elif not start and file.size <= len(head):
            raise unreadable(file.label, "is empty", "Save the notebook and hand it in again.")
        elif start.startswith("%pdf"):
            raise _wrong_form(file, ".pdf")
        elif start.startswith(("<!doctype", "<html")):
            raise _wrong_form(file, ".html")
        elif start.startswith("{") or not start or (file.is_notebook and _is_oversized(file)):
            self._add(path, file, is_script=False)
        elif file.suffix == ".py":
            self._add(path, file, is_script=True)
        else:
            self._add_renamed_script(path, file, start)

    def _add_renamed_script(self, path: PurePosixPath, file: File, start: str) -> None:
        kind = "zip" if file.suffix == ".zip" else "notebook"
        refusal = unreadable(file.label, f"is not a {kind}, or its beginning is damaged")
        if "\0" in start or '"cell_type"' in start:
            raise refusal
        try:
            self._add(path, file, is_script=True)
        except Refusal:
            raise refusal from None

    def _add(self, path: PurePosixPath, file: File, is_script: bool) -> None:
        most = limits.SCRIPT_BYTES if is_script else limits.NOTEBOOK_BYTES
        if file.size > most:
            cause = f"is larger than the limit of {most // limits.MB} MB"
            raise too_large(file.label, cause, "Clear the notebook's outputs and hand it in again.")
        self._budget.spend(limits.SCRIPTS if is_script else limits.UNPACKED, file.size, file.label)
        if is_script:
            text = decode(file.read())
            if not any(question.name in text for question in self._homework.questions):
                raise other_work(file.label, self._homework)  # spares a module the slow reading
            given = [cell.source for cell in self._homework.demonstration_cells]
            cells = script_cells(text, file.label, given)
        else:
            cells = notebook_cells(file.read(), file.label)
        covered = coverage(cells, self._homework, file.label)
        self._budget.spend(limits.COPIES, 1, file.label)
        self._budget.spend(limits.KEPT_TEXT, text_size(cells), file.label)
        lines = sum(cell.source.count("\n") + 1 for cell in cells)
        self._budget.spend(limits.KEPT_LINES, lines, file.label)
        self._attempts[Candidate(file, cells, self._homework, covered, is_script)] = path.parent

    def _unzip(self, file: File, zips: int) -> Folder:
        if zips >= limits.ZIP_DEPTH:
            raise too_large(file.label, f"is a zip nested more than {limits.ZIP_DEPTH} deep")
        self._budget.spend(limits.ZIPS, 1, file.label)
        stream: IO[bytes]
        if file.on_disk:
            stream = self._open_zips.enter_context(file.open())
        else:
            # Seeking back in a packed stream unpacks it again, so use a nameless copy.
            self._budget.spend(limits.UNPACKED_ZIPS, file.size, file.label)
            stream = self._open_zips.enter_context(SpooledTemporaryFile(limits.MB))  # noqa: SIM115
            for chunk in file.chunks():
                stream.write(chunk)
        archive = Archive(stream, file.label, self._budget.left(limits.ZIP_ENTRIES))
        self._budget.spend(limits.ZIP_ENTRIES, archive.entries, file.label)
        return archive.folder(file.name, file.label)

    def _best_refusal(self, label: str) -> Refusal:
        if not self._refusals:
            return Refusal(Status.MISSING, f"{label} holds no notebook. Hand in the .ipynb file.")

        def vagueness(pair: tuple[Entry, Refusal]) -> tuple[int, bool, bool, bool]:
            entry, refusal = pair
            is_export = isinstance(entry, File) and entry.suffix in (".pdf", ".html")
            return (
                2 if is_export else _unlikeliness(entry),
                refusal.status != Status.TOO_LARGE,
                refusal.status == Status.OTHER_HOMEWORK,
                NOT_OURS in refusal.message,
            )

        return min(self._refusals, key=vagueness)[1]


def _unlikeliness(entry: Entry) -> int:
    """By name: 0 for a notebook, 1 for a zip, 2 for a script, and more for the rest."""
    if isinstance(entry, Folder) or entry.is_notebook:
        return 0
    return {".zip": 1, ".py": 2}.get(entry.suffix, 3 if entry.suffix in _WRONG_FORMS else 4)


def _may_be_the_work(entry: Entry, refusal: Refusal) -> bool:
    """A notebook or zip that could not be read, or a script that was not."""
    most = 2 if refusal.status == Status.TOO_LARGE else 1
    return _unlikeliness(entry) <= most and refusal.status != Status.OTHER_HOMEWORK


def _wrong_form(file: File, suffix: str) -> Refusal:
    return unreadable(file.label, f"is {_WRONG_FORMS[suffix]}, and cannot be run")


def _is_oversized(file: File) -> bool:
    return file.size > limits.NOTEBOOK_BYTES
