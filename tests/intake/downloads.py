"""Synthetic bulk downloads of Canvas, Moodle, Blackboard, Brightspace and Gradescope.

Each platform's function takes a path and a list of `Upload`s, and returns the path. It writes a
zip if the path ends in .zip, and the unpacked folder otherwise:

    canvas(tmp_path / "submissions.zip", [Upload("Student One", "0042", notebook_bytes)])
"""

import re
import zipfile
from dataclasses import dataclass
from datetime import datetime
from io import BytesIO


@dataclass(frozen=True)
class Upload:
    """One file of one attempt. Uploads with the same id and time belong to the same attempt."""

    name: str  # given name first
    id: str  # Canvas's user id, Moodle's participant id, Blackboard's username, Gradescope's SID
    data: bytes
    file: str = "hw4_pca.ipynb"
    late: bool = False  # only Canvas shows it
    time: datetime = datetime(2030, 3, 1, 12, 0, 0)  # Canvas and Moodle do not show it


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    """The bytes of a zip. `files` maps each path, or `ZipInfo`, to its content."""
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, data in files.items():
            entry = zipfile.ZipInfo(path) if isinstance(path, str) else path
            archive.writestr(entry, data, compression, compresslevel=1)
    return buffer.getvalue()


def write(path, files):
    """Writes `files` as a zip or a folder, by the suffix of `path`."""
    if path.suffix == ".zip":
        path.write_bytes(zipped(files))
        return path
    for name, data in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def canvas(path, uploads, anonymous=False, first_upload=90001):
    """The student is `<lastfirst>_<id>`, or `anon_<id>`."""
    files = {}
    for number, upload in enumerate(uploads, start=first_upload):
        given, _, family = upload.name.rpartition(" ")
        name = "" if anonymous else re.sub(r"\W", "", family + given).lower()
        user = f"anon_{upload.id}" if anonymous else upload.id
        parts = name, "LATE" if upload.late else "", user, str(number), upload.file
        files["_".join(filter(None, parts))] = upload.data
    return write(path, files)


def moodle(path, uploads, separator="/"):
    """The student is `<name>_<id>`. The separator is "/" or "_/" for folders, or "_" for none."""
    prefix = "{0.name}_{0.id}_assignsubmission_file"
    return write(path, {prefix.format(u) + separator + u.file: u.data for u in uploads})


def blackboard(path, uploads, assignment="Homework 4", receipts=True):
    """The student is the username."""
    files = {}
    for upload in uploads:
        prefix = f"{assignment}_{upload.id}_attempt_{upload.time:%Y-%m-%d-%H-%M-%S}"
        files[f"{prefix}_{upload.file}"] = upload.data
        if receipts:
            files.setdefault(
                f"{prefix}.txt",
                f"Name: {upload.name} ({upload.id})\nAssignment: {assignment}\n"
                f"Date Submitted: {upload.time:%A, %d %B %Y %H:%M:%S}\n\nFiles:\n",
            )
            files[f"{prefix}.txt"] += (
                f"\tOriginal filename: {upload.file}\n\tFilename: {prefix}_{upload.file}\n\n"
            )
    return write(path, files)


def brightspace(path, uploads, separator="/"):
    """The student is `<name>_<id>`. The separator is "/" for folders, or " - " for none."""
    files = {"index.html": "<html>"}
    for upload in uploads:
        time = upload.time
        when = f"{time:%b} {time.day}, {time.year} {time.hour % 12 or 12}{time:%M %p}"
        files[f"{upload.id}-5000 - {upload.name} - {when}{separator}{upload.file}"] = upload.data
    return write(path, files)


def gradescope(path, uploads):
    """The student is the address `<id>@example.edu`."""
    root, files, folders, metadata = "assignment_123456_export", {}, {}, "---\n"
    for upload in uploads:
        attempt = upload.id, upload.time
        if attempt not in folders:
            folders[attempt] = f"submission_{70001 + len(folders)}"
            metadata += (
                f"{folders[attempt]}:\n  :submitters:\n  - :name: {upload.name}\n"
                f"    :sid: '{upload.id}'\n    :email: {upload.id}@example.edu\n"
                f"  :created_at: {upload.time:%Y-%m-%d %H:%M:%S}.000000000 Z\n  :score: 0.0\n"
            )
        files[f"{root}/{folders[attempt]}/{upload.file}"] = upload.data
    return write(path, {**files, f"{root}/submission_metadata.yml": metadata})
