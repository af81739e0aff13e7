"""The student's own modules and data files, which travel with the notebook."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from jointlab.definitions import definitions
from jointlab_grader.intake import limits
from jointlab_grader.intake.attempts import imported
from jointlab_grader.intake.entries import COURSE_FOLDERS, File
from jointlab_grader.intake.notebook import decode
from jointlab_grader.intake.refusal import Refusal
from jointlab_grader.model.course import Homework
from jointlab_grader.model.work import Work

_SUFFIXES = {
    *(".py", ".csv", ".tsv", ".txt", ".dat", ".data", ".json", ".yaml", ".yml", ".toml"),
    *(".npy", ".npz", ".mat", ".pkl", ".parquet", ".xlsx", ".png", ".jpg", ".jpeg", ".mplstyle"),
}
# A student's copy of one of these would stand in for the real one.
_RESERVED = {*COURSE_FOLDERS, "jointlab.py", "otter", "otter.py", "otter_config.json"}


def companions(
    home: PurePosixPath, files: Iterable[tuple[PurePosixPath, File]]
) -> dict[str, bytes]:
    """What lies in or under `home`. Modules come first; what is past the limits is left out."""
    wanted = [
        (path.relative_to(home), file)
        for path, file in files
        if file.suffix in _SUFFIXES and not file.is_notebook and path.is_relative_to(home)
    ]
    wanted.sort(key=lambda pair: (pair[1].suffix != ".py", len(pair[0].parts), pair[1].size))
    kept: dict[str, bytes] = {}
    room = limits.HELPERS_BYTES
    for path, file in [pair for pair in wanted if _is_allowed(pair[0])][: limits.HELPERS]:
        if file.size <= min(room, limits.HELPER_BYTES) and not _clashes(path, kept):
            room -= file.size
            with suppress(Refusal):
                kept[str(path)] = file.read()
    return kept


def with_modules(work: Work, loose: Mapping[str, File], homework: Homework) -> Work:
    """Adds the modules that the work imports from among a class's loose files.

    Nothing says whose these are, so one that answers a question is never lent.
    """
    lent: dict[str, bytes] = {}
    seen: set[str] = set()
    sources = ["\n".join(cell.source for cell in work.cells if cell.kind == "code")]
    for source in sources:
        names = sorted({f"{word}.py" for word in imported(source)} - seen)
        seen.update(names)
        found = companions(
            PurePosixPath(), ((PurePosixPath(n), loose[n]) for n in names if n in loose)
        )
        for name, data in found.items():
            text = decode(data)
            if not any(definitions(text, question.name) for question in homework.automatic):
                lent[name] = data
                sources.append(text)
    return replace(work, helpers={**lent, **work.helpers})


def _is_allowed(path: PurePosixPath) -> bool:
    return len(str(path).encode()) < 256 and not any(
        part.lower() in _RESERVED or part.startswith(".") or "\\" in part or ":" in part
        for part in path.parts
    )


def _clashes(path: PurePosixPath, kept: Iterable[str]) -> bool:
    """A zip, unlike a disk, can hold a file and a folder of one name."""
    new = f"{path}/".casefold()
    others = (f"{name}/".casefold() for name in kept)
    return any(new.startswith(other) or other.startswith(new) for other in others)
