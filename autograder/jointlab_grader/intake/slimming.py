"""Cuts a large notebook down to what we keep of it, without parsing its outputs."""

import codecs
import re

import msgspec
from msgspec import Raw

from jointlab_grader.intake import limits
from jointlab_grader.intake.notebook import PASTED_PICTURE

_NULL = Raw(b"null")
_LEFT_OUT = Raw(b'[{"output_type": "stream", "name": "stdout", "text": "[too large to keep]"}]')


class _Cell(msgspec.Struct):
    cell_type: str
    source: Raw = _NULL
    id: Raw = _NULL
    level: Raw = _NULL
    outputs: Raw = _NULL
    attachments: Raw = _NULL


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def slimmed(data: bytes) -> bytes:
    """What is no sound notebook comes back as it is, for the limits or the parser to refuse."""
    if data.count(b'"cell_type"') > limits.JSON_VALUES:
        return data
    start = len(codecs.BOM_UTF8) if data.startswith(codecs.BOM_UTF8) else 0
    try:
        notebook = msgspec.json.decode(memoryview(data)[start:], type=_Notebook)
    except ValueError, RecursionError:
        return data
    room, values = limits.SHOWN_BYTES, limits.JSON_VALUES // 2
    # A picture pasted into an answer matters more to its marker than any output.
    for cell in notebook.cells:
        if len(cell.source) > room:
            cell.source = Raw(re.sub(PASTED_PICTURE.encode(), b"too-large", bytes(cell.source)))
        room -= len(cell.source)
        if len(cell.attachments) > room:
            cell.attachments = _NULL
        room -= len(cell.attachments)
    for cell in sorted(notebook.cells, key=lambda cell: len(cell.outputs)):
        if len(cell.outputs) <= room:
            room -= len(cell.outputs)
            values -= limits.json_values(bytes(cell.outputs))
            if values >= 0:
                continue
        if cell.cell_type == "code":
            cell.outputs = _LEFT_OUT
        else:
            cell.outputs = _NULL
    return msgspec.json.encode(notebook)
