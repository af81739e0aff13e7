"""Measures and removes folders that student code has written to."""

import os
import stat
from contextlib import suppress
from itertools import count
from pathlib import Path

MAX_ENTRIES = 2000
# On Windows a dying worker or a virus scanner can hold a file. It then goes when the run ends.
_STILL_IN_USE = (PermissionError,) if os.name == "nt" else ()


def contents(folder: Path) -> dict[str, int] | None:
    """The size of everything below `folder`, or None if that is too much or cannot be read."""
    sizes: dict[str, int] = {}
    pending = [str(folder)]
    while pending:
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    sizes[entry.path] = entry.stat(follow_symlinks=False).st_size
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
                    if len(sizes) > MAX_ENTRIES:
                        return None
        except FileNotFoundError:  # the notebook has just removed it
            continue
        except OSError:
            return None
    return sizes


def remove_tree(root: Path) -> None:
    """Like `shutil.rmtree`, which fails on deep nesting and on folders without permissions.

    Subfolders are moved up to the root before they are emptied, so no path grows long.
    """
    with suppress(FileNotFoundError, *_STILL_IN_USE):
        if not stat.S_ISDIR(root.lstat().st_mode):
            root.unlink()
            return
        root.chmod(0o700)
        free_names = (root / str(n) for n in count() if not (root / str(n)).exists())
        pending = [root]
        while pending:
            folder = pending.pop()
            for entry in list(folder.iterdir()):
                if stat.S_ISDIR(entry.lstat().st_mode):
                    entry.chmod(0o700)
                    pending.append(entry if folder == root else entry.rename(next(free_names)))
                else:
                    entry.unlink()
            if folder != root:
                folder.rmdir()
        root.rmdir()


def remove_new(folder: Path, before: dict[str, int]) -> None:
    """Removes what has appeared or changed in size since `before`, a result of `contents`."""
    with suppress(OSError):
        for entry in list(folder.iterdir()):
            if str(entry) in before and entry.is_dir():
                remove_new(entry, before)
            elif entry.lstat().st_size != before.get(str(entry)):
                remove_tree(entry)
