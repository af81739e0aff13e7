"""Files held in memory, on their way into a zip or a container."""

from collections.abc import Mapping
from pathlib import Path

from jointlab_grader.model.course import files_below

Files = dict[str, bytes]  # by relative POSIX path


def tree(folder: Path, prefix: str) -> Files:
    return {
        f"{prefix}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for path in files_below(folder)
    }


def below(folder: str, files: Mapping[str, bytes]) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}
