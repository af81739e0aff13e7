"""The cells of an .ipynb file. Plain `json` reads it, as nbformat is slow to import and strict."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from jointlab_grader.intake import limits
from jointlab_grader.intake.refusal import too_large, unreadable
from jointlab_grader.model.work import Cell
lazy from jointlab_grader.intake.slimming import slimmed

_CLEAR_OUTPUTS = "Clear its outputs, remove pasted data, save it and hand it in again."
_SAVE_AGAIN = "Save the notebook again and hand it in."
_SURROGATE = re.compile("[\ud800-\udfff]")
_PYTHON = re.compile(r"^(def \w+\(|import \w|from [\w.]+ import |grader\.check\()", re.MULTILINE)
_R = re.compile(r"^(library\(|[\w.]+ *<- )", re.MULTILINE)
# The files that the Colab notebook carries. The grader has its own, and would only be slowed.
_PACKED_FILES = re.compile(r"""(?<=set_up_colab\()\s*["'][\w+/=]++["']""")
_LAST_BRACE = re.compile(rb"\}[\0\s]*+")
PASTED_PICTURE = r"data:image/[\w+]{1,20};base64,[\w+/=]++"


def decode(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), "replace")


def tidy(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = _PACKED_FILES.sub('""', text) if "set_up_colab(" in text else text
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def notebook_cells(data: bytes, label: str) -> tuple[Cell, ...]:
    document = _parse(data, label)
    cells = tuple(_cell(cell, label) for cell in _listed_cells(document, label))
    check_lines(sum(cell.source.count("\n") for cell in cells), label)
    if text_size(cells) > limits.TEXT_BYTES:
        raise _too_much_text(label)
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


def text_size(cells: Iterable[Cell]) -> int:
    return sum(len(re.sub(PASTED_PICTURE, "", cell.source)) for cell in cells)


def check_size(cells: Sequence[object], label: str) -> None:
    if len(cells) > limits.CELLS:
        raise too_large(label, f"has more than {limits.CELLS:,} cells", "Remove the spare ones.")


def check_lines(lines: int, label: str) -> None:
    if lines > limits.LINES:
        raise too_large(label, f"has more than {limits.LINES:,} lines", "Remove pasted data.")


def _too_much_text(label: str) -> Exception:
    cause = f"holds more than {limits.TEXT_BYTES // limits.MB} MB besides its outputs"
    return too_large(label, cause, _CLEAR_OUTPUTS)


def _parse(data: bytes, label: str) -> Any:
    if not _LAST_BRACE.fullmatch(data, data.rfind(b"}")):
        raise unreadable(label, "is cut short or damaged", _SAVE_AGAIN)
    if len(data) > limits.SHOWN_BYTES or limits.json_values(data) > limits.JSON_VALUES:
        data = slimmed(data)
        if len(data) > limits.SHOWN_BYTES + limits.TEXT_BYTES:
            raise _too_much_text(label)
        if limits.json_values(data) > limits.JSON_VALUES:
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
        raise unreadable(label, cause, _SAVE_AGAIN) from None
    return document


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
        level = cell.get("level", 1)
        source = "#" * (int(level) if level in range(1, 7) else 1) + " " + source
    is_code = cell.get("cell_type") == "code" or (
        # Where the type is lost or garbled, only code has been run.
        cell.get("cell_type") not in ("markdown", "heading", "raw") and "execution_count" in cell
    )
    outputs, attachments = cell.get("outputs"), cell.get("attachments")
    return Cell(
        "code" if is_code else "markdown",
        tidy(source),
        id=tidy(cell["id"][:64]) if isinstance(cell.get("id"), str) else _colab_id(cell),
        outputs=tuple(map(_joined, outputs)) if isinstance(outputs, list) else (),
        attachments=_joined(attachments) if isinstance(attachments, dict) else {},
    )


def _colab_id(cell: dict[str, Any]) -> str:
    match cell.get("metadata"):
        case {"id": str(identifier)}:
            return tidy(identifier[:64])
    return ""


def _joined(value: Any) -> Any:
    """A file holds long text as a list of lines. A traceback is a list in any case."""
    if isinstance(value, dict):
        return {key: item if key == "traceback" else _joined(item) for key, item in value.items()}
    if isinstance(value, list) and all(isinstance(line, str) for line in value):
        return "".join(value)
    return value


def _language(document: Any) -> str:
    match document.get("metadata"):
        case {"kernelspec": {"language": str(name)}} | {"language_info": {"name": str(name)}}:
            return name.capitalize()
        case {"kernelspec": {"name": "ir"}}:
            return "R"
    return ""
