"""Students' names and ids as digests and as file names."""

import hashlib
import re
import sys
from collections.abc import Iterable

from jointlab_grader.platforms.spelling import folded

_UNSAFE = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff\u202a-\u202e]|^[. ]|[. ]$')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
LONGEST_STEM = 200  # bytes


def digest(text: str, length: int = 10) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:length]


def encodable(text: str, encoding: str) -> str:
    return text.encode(encoding, "replace").decode(encoding)


def file_stems(students: Iterable[str]) -> dict[str, str]:
    """A stem for each student that is safe, and distinct, on every file system."""
    stems = {}
    taken = set()
    for student in sorted(students):
        spelled = encodable(student, sys.getfilesystemencoding())
        stem = _UNSAFE.sub("_", spelled).encode()[:LONGEST_STEM].decode(errors="ignore")
        if _WINDOWS_DEVICE.match(stem):
            stem = f"_{stem}"
        if stem != student or not stem or folded(stem) in taken:
            stem = f"{stem}-{digest(student)}"
        taken.add(folded(stem))
        stems[student] = stem
    return stems
