"""Does with file permissions what Landlock would do. Only for root, in a throwaway container."""

import stat
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from jointlab_grader.grading.confinement import package_folders, readable_paths
from jointlab_grader.worker.confine import has_landlock

_KERNEL_FOLDERS = {Path("/dev"), Path("/proc"), Path("/sys")}


@contextmanager
def sealed(private: Path, scratch: Path) -> Iterator[None]:
    """Meanwhile other users can reach only the libraries, and folders made in `scratch`."""
    with ExitStack() as undo:
        if not has_landlock():
            scratch.mkdir(mode=0o711, exist_ok=True)
            undo.callback(setattr, tempfile, "tempdir", tempfile.tempdir)
            tempfile.tempdir = str(scratch)
            for path, lost in _rights_to_take(private, scratch):
                mode = stat.S_IMODE(path.stat().st_mode)
                try:
                    path.chmod(mode & ~lost)
                except OSError:
                    # The platform's read-only mounts hold none of our secrets.
                    if mode & stat.S_IWOTH or path.is_relative_to(private):
                        raise
                else:
                    undo.callback(path.chmod, mode)
        yield


def _rights_to_take(private: Path, scratch: Path) -> Iterator[tuple[Path, int]]:
    """Whatever is not open, nor on the way to something open, is closed at its top."""
    is_open = {*map(Path, readable_paths([private])), scratch, *_KERNEL_FOLDERS}
    on_the_way = {parent for path in is_open for parent in path.parents}
    listable = package_folders()
    for folder in on_the_way:
        if is_open.isdisjoint((folder, *folder.parents)):
            yield folder, stat.S_IWOTH if folder in listable else stat.S_IWOTH | stat.S_IROTH
            for path in set(folder.iterdir()) - is_open - on_the_way:
                if not path.is_symlink():
                    yield path, stat.S_IRWXO
    for path in Path("/dev").iterdir():  # such as /dev/shm
        if path.is_dir() and not path.is_symlink() and path.stat().st_mode & stat.S_IWOTH:
            yield path, stat.S_IRWXO
