"""Zips files so that the same files always give the same bytes."""

import io
import stat
import zipfile
import zlib
from collections.abc import Mapping

_UNIX = 3


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Nothing is compressed, because builds of zlib differ in their output."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            # Python trusts old bytecode if a file's size and time are unchanged, so the time
            # follows the content: a corrected release may be unpacked over the last one.
            stamp = zlib.crc32(content)
            entry = zipfile.ZipInfo(name, (2025, 1, 1, stamp % 23, stamp % 59, stamp % 29 * 2))
            entry.create_system = _UNIX
            mode = 0o755 if content.startswith(b"#!") else 0o644
            entry.external_attr = (stat.S_IFREG | mode) << 16
            archive.writestr(entry, content)
    return buffer.getvalue()
