"""Decides whether student code can be confined here, and which files it may read."""

import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

import jointlab
from jointlab_grader.model.course import PACKAGE

WAYS_OUT = "Grade on Gradescope or another machine, or pass --unconfined if you trust each notebook"

_SYSTEM = (
    "/dev/urandom",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/lib",
    "/lib64",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/usr/local/share/fonts",
    "/usr/share/fonts",
    "/usr/share/zoneinfo",
)


def obstacle(*, separate_user: bool = False) -> str | None:
    """Why student code cannot be confined on this machine, if it cannot."""
    if sys.platform != "linux":
        return "this is not Linux"
    from jointlab_grader.worker import confine

    if not (separate_user or confine.has_landlock()):
        return "this kernel does not offer Landlock"
    try:
        confine.system_call_filter()
    except RuntimeError:
        return "libseccomp is not installed"
    return None


def package_folders() -> list[Path]:
    folders = [*site.getsitepackages(), site.getusersitepackages()]
    return [Path(folder).resolve() for folder in folders if folder in sys.path]


def readable_paths(private: Iterable[Path]) -> list[str]:
    """The libraries, less the staff packages and `private`. Folders end in a slash."""
    libraries = [
        *map(Path, _SYSTEM),
        Path(sys.base_prefix, "lib"),
        Path(sysconfig.get_path("stdlib")),
    ]
    packages = [child for folder in package_folders() for child in folder.iterdir()]
    # The staff packages may also be installed for another Python beside this one.
    copies = [p for root in libraries for p in root.glob("python*/*-packages/jointlab_*")]
    copies += [child for child in packages if child.match("jointlab_*")]
    closed = {path.resolve() for path in (*private, PACKAGE, *copies)}
    around_closed = {parent for path in closed for parent in path.parents}

    def allowed(path: Path) -> Iterator[str]:
        if path in closed:
            return
        # Landlock can only allow, so a folder that holds something closed is opened child by child.
        if path in around_closed:
            for child in path.iterdir():
                if not child.is_symlink():
                    yield from allowed(child)
        elif path.exists():
            yield f"{path}/" if path.is_dir() else str(path)

    linked = [child for child in packages if child.is_symlink()]
    ours = Path(jointlab.__file__).parent
    roots = {root.resolve() for root in (*libraries, *package_folders(), *linked, ours)}
    return sorted({path for root in roots for path in allowed(root)})


def widened(readable: Iterable[str], closed: Path) -> list[str]:
    """The same paths within a few folders, each as wide as it can be without holding `closed`."""
    around_closed = set(closed.parents)

    def widest(path: str) -> str:
        apart = [folder for folder in Path(path).parents if folder not in around_closed]
        return f"{apart[-1]}/" if apart else path

    return sorted(set(map(widest, readable)))


def probe_cell() -> str:
    """A cell that fails if the worker can do what confinement should prevent."""
    secret = str(PACKAGE / "model" / "course.py")
    return f"""
import os, socket, tempfile
for what, attempt in {{
    "read the grader's files": lambda: open({secret!r}).close(),
    "write outside its folder": lambda: tempfile.mkstemp(dir=".."),
    "open a socket": socket.socket,
    "signal the grader": lambda: os.kill(os.getppid(), 0),
}}.items():
    try:
        attempt()
    except PermissionError:
        continue
    raise RuntimeError("student code could " + what)
"""
