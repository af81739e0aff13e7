"""The cells of an .ipynb file. Plain `json` reads it, as nbformat is slow to import and strict."""

import json
import re
from collections.abc import Sequence
from typing import Any

from jointlab_grader.intake import limits
from jointlab_grader.intake.refusal import too_large, unreadable
from jointlab_grader.work import Cell

_CLEAR_OUTPUTS = "Clear its outputs, remove pasted data, save it and hand it in again."
_SURROGATE = re.compile("[\ud800-\udfff]")
_PYTHON = re.compile(r"^(def \w+\(|import \w|from [\w.]+ import |grader\.check\()", re.MULTILINE)
_R = re.compile(r"^(library\(|[\w.]+ *<- )", re.MULTILINE)


def _bulk_pattern(depth: int = 20) -> re.Pattern[bytes]:
    """Matches the value of a key that holds outputs, or a picture pasted into prose."""
    flat = rb'[^"\\\[\]{}]++|"(?:[^"\\]++|\\.)*+"'
    value = rb"[\[{](?:%s)*+[\]}]" % flat
    for _ in range(depth):
        value = rb"[\[{](?:%s|%s)*+[\]}]" % (flat, value)
    keys = rb'"(?:outputs|attachments|widgets)"\s*+:\s*+(%s)' % value
    return re.compile(keys + rb"|\]\(data:image/[\w+]{1,20};base64,([\w+/=]++)")


def decode(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), "replace")


def tidy(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def notebook_cells(data: bytes, label: str) -> tuple[Cell, ...]:
    document = _parse(data, label)
    cells = tuple(_cell(cell, label) for cell in _listed_cells(document, label))
    check_size(cells, label)
    code = "\n".join(cell.source for cell in cells if cell.kind == "code")
    if not code.strip():
        raise unreadable(label, "is an empty notebook, with no code", "Save it and hand it in.")
    # The kernel's name alone proves nothing: editors write what they like there.
    if not _PYTHON.search(code):
        language = "R" if _R.search(code) else _language(document)
        if language in ("R", "Julia"):
            cause = f"is {'an' if language == 'R' else 'a'} {language} notebook"
            raise unreadable(label, cause, "Answer in Python, in the homework's own notebook.")
    return cells


def check_size(cells: Sequence[object], label: str) -> None:
    if len(cells) > limits.CELLS:
        raise too_large(label, f"has more than {limits.CELLS:,} cells", "Remove the spare ones.")
    check_lines(sum(cell.source.count("\n") for cell in cells if isinstance(cell, Cell)), label)


def check_lines(lines: int, label: str) -> None:
    if lines > limits.LINES:
        raise too_large(label, f"has more than {limits.LINES:,} lines", "Remove pasted data.")


def _parse(data: bytes, label: str) -> Any:
    if len(data) > 2 * limits.MB:
        data = _without_bulk(data, label)
    # Each value costs about a hundred bytes once parsed, so count them first.
    if len(data) > limits.JSON_VALUES and sum(map(data.count, b",[{")) > limits.JSON_VALUES:
        data = _without_bulk(data, label)
        if sum(map(data.count, b",[{")) > limits.JSON_VALUES:
            cause = f"holds more than {limits.JSON_VALUES:,} JSON values"
            raise too_large(label, cause, _CLEAR_OUTPUTS)
    try:
        document = json.loads(decode(data), strict=False, parse_int=float)
        _check_depth(document)
    except RecursionError:
        cause = f"has JSON nested more than {limits.JSON_DEPTH} deep"
        raise too_large(label, cause, _CLEAR_OUTPUTS) from None
    except json.JSONDecodeError as error:
        cause = f"is cut short or damaged (its JSON breaks at line {error.lineno})"
        raise unreadable(label, cause, "Save the notebook again and hand it in.") from None
    return document


def _without_bulk(data: bytes, label: str) -> bytes:
    """Drops outputs unparsed: one emoji among them would make the text four times the size."""
    view, kept, start = memoryview(data), bytearray(), 0

    def keep(end: int) -> None:
        if len(kept) + end - start > limits.TEXT_BYTES:
            cause = f"holds more than {limits.TEXT_BYTES // limits.MB} MB besides whole outputs"
            raise too_large(label, cause, _CLEAR_OUTPUTS)
        kept.extend(view[start:end])

    for match in _bulk_pattern().finditer(data):
        keep(match.start(1 if match.lastindex == 1 else 2))
        kept.extend(b"0")
        start = match.end()
    keep(len(data))
    return bytes(kept)


def _check_depth(document: Any) -> None:
    level = [document] if isinstance(document, dict | list) else []
    for _ in range(limits.JSON_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) in (dict, list)
        ]
        if not level:
            return
    raise RecursionError


def _listed_cells(document: Any, label: str) -> list[Any]:
    match document:
        case {"cells": list(cells)}:
            pass
        case {"worksheets": list(sheets)} if all(_has_cells(sheet) for sheet in sheets):
            cells = [cell for sheet in sheets for cell in sheet["cells"]]
        case _:
            raise unreadable(label, "is JSON but not a notebook, as it lists no cells")
    check_size(cells, label)
    return cells


def _has_cells(sheet: Any) -> bool:
    return isinstance(sheet, dict) and isinstance(sheet.get("cells"), list)


def _cell(cell: Any, label: str) -> Cell:
    if not isinstance(cell, dict):
        raise unreadable(label, "is damaged: its list of cells holds something else")
    source = cell.get("source") or cell.get("input") or ""  # version 3 calls code "input"
    if isinstance(source, list) and all(isinstance(line, str) for line in source):
        source = "".join(source)
    if not isinstance(source, str):
        raise unreadable(label, "is damaged: the source of a cell is not text")
    if cell.get("cell_type") == "heading":
        level = cell.get("level")
        source = "#" * (int(level) if level in range(1, 7) else 1) + " " + source
    return Cell("code" if cell.get("cell_type") == "code" else "markdown", tidy(source))


def _language(document: Any) -> str:
    match document.get("metadata"):
        case {"kernelspec": {"language": str(name)}} | {"language_info": {"name": str(name)}}:
            return name.capitalize()
        case {"kernelspec": {"name": "ir"}}:
            return "R"
    return ""
