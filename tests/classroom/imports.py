"""What each platform would make of our uploads, by its own rules, written apart from our code.

Canvas's follow gradebook_importer.rb and abstract_assignment.rb, and Moodle's follow
importgradeslib.php and importziplib.php. Blackboard's and Brightspace's follow their manuals, as
third-party tools apply them.
"""

import csv
import io
import re
import zipfile
from pathlib import PurePosixPath


def _rows(data, encoding="utf-8-sig", delimiter=","):
    rows = list(csv.reader(io.StringIO(data.decode(encoding), newline=""), delimiter=delimiter))
    assert len({len(row) for row in rows}) == 1
    return rows


def canvas_marks(data):
    """By user and assignment id. An empty cell would erase a mark, so it is kept as one."""
    header, *body = _rows(data)
    assert len(header) > 3 and "Student" in header[0] and "ID" in header[1]
    has_sis = header[2:4] == ["SIS User ID", "SIS Login ID"]
    first = 5 if has_sis else 3
    assert "Section" in header[first - 1]
    assignments = [re.fullmatch(r".* \((\d+)\)", heading)[1] for heading in header[first:]]
    return {
        (row[1], assignment): cell
        for row in body
        if "Points Possible" not in row[0]
        for assignment, cell in zip(assignments, row[first:], strict=True)
    }


ENGLISH = "Identifier", "Grade", "Last modified (grade)", "Participant ", "Feedback comments"
GERMAN = "ID", "Bewertung", "Zuletzt geändert (Bewertung)", "Teilnehmer/in", "Feedback"


def moodle_marks(data, language=ENGLISH, maximum=25):
    """By participant. Moodle demands three columns, and skips a mark that is out of range."""
    identifier, grade, modified, prefix, comments = language
    header, *body = _rows(data)
    assert {identifier, grade, modified} <= set(header)
    assert comments not in header  # it would replace the comments given since the export
    rows = [dict(zip(header, row, strict=True)) for row in body]
    assert all(row[modified] == "-" or row[modified][0].isalnum() for row in rows)
    marks = {row[identifier][len(prefix) :]: row[grade] for row in rows}
    return {key: mark for key, mark in marks.items() if mark and 0 <= float(mark) <= maximum}


def blackboard_marks(data, encoding="utf-16", delimiter="\t"):
    """By username and column id."""
    header, *body = _rows(data, encoding, delimiter)
    return {
        (row[header.index("Username")], heading.rpartition("|")[2]): cell
        for row in body
        for heading, cell in zip(header, row, strict=True)
        if "|" in heading
    }


def brightspace_marks(data):
    """By id and item."""
    header, *body = _rows(data)
    assert header[0] in ("OrgDefinedId", "Username") and header[-1] == "End-of-Line Indicator"
    assert all(row[-1] == "#" for row in body)
    return {
        (row[0].removeprefix("#"), heading.partition(" Points Grade")[0]): cell
        for row in body
        for heading, cell in zip(header, row, strict=True)
        if " Points Grade" in heading
    }


def files_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        assert len(set(archive.namelist())) == len(archive.namelist())
        return {name: archive.read(name) for name in archive.namelist()}


def canvas_feedback(data, attachments):
    """By user: the name that the student sees, and the content.

    `attachments` maps each (user id, attachment id) that Canvas holds to the file's own name.
    """
    delivered = {}
    for path, content in files_of(data).items():
        parts = PurePosixPath(path).name.split("_")
        if "anon" in parts:
            at = parts.index("anon")
            user, attachment = f"anon_{parts[at + 1]}", parts[at + 2]
        else:
            user, attachment = [part for part in parts if part.isdigit()][:2]
        assert not parts[-1].startswith("link") and user not in delivered
        delivered[user] = attachments[user, attachment], content
    return delivered


def moodle_feedback(data):
    """By participant."""
    delivered = {}
    for path, content in files_of(data).items():
        folder, name = path.split("/")
        _, participant, *plugin = folder.split("_", 4)
        assert plugin == ["assignsubmission", "file"] and participant not in delivered
        assert participant.isdigit() and name[0] not in ".~"
        delivered[participant] = content
    return delivered


def brightspace_feedback(data, downloaded):
    """By user. Each file must lie in a folder of the download."""
    delivered = {}
    for path, content in files_of(data).items():
        folder = path.partition("/")[0]
        assert any(name.startswith(f"{folder}/") for name in downloaded)
        assert folder.partition("-")[0] not in delivered
        delivered[folder.partition("-")[0]] = content
    return delivered
