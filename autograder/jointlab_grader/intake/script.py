"""The cells of a script that was exported from a notebook. Jupytext finds them."""

import ast
import re
from collections.abc import Collection

lazy import jupytext

from jointlab_grader.intake import limits
from jointlab_grader.intake.notebook import check_size, tidy
from jointlab_grader.intake.refusal import too_large, unreadable
from jointlab_grader.model.work import Cell

_PERCENT_MARKER = re.compile(r"^# ?(%%([ \t].*)?|<codecell>)$", re.MULTILINE)
_NBCONVERT_PROMPT = re.compile(r"^# In ?\[[\d *]*\]:? *$", re.MULTILINE)
_STRING = r"""u?(?:'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")"""
_NBCONVERT_MAGIC = re.compile(
    rf"^( *+)get_ipython\(\)\.(\w+)\(({_STRING}(?:, {_STRING}){{0,2}})\)$", re.MULTILINE
)
_COLAB_PROSE = re.compile(r'r?"""(.*)"""', re.DOTALL)
_COLAB_CELL_MAGIC = re.compile(r"^# Commented out IPython magic.*\n(?:# %%.*\n((?:#.*\n)*))?", re.M)


def script_cells(text: str, label: str, whole: Collection[str] = ()) -> tuple[Cell, ...]:
    """`whole` lists the code of cells that are to be found again just as they were."""
    text = tidy(text)
    if text.count("\n") > limits.SCRIPT_LINES:
        raise too_large(
            label, f"has more than {limits.SCRIPT_LINES:,} lines", "Remove pasted data."
        )
    # Colab comments out the whole of a cell such as `%%time`, and nbconvert hides it in a string.
    text = _COLAB_CELL_MAGIC.sub(lambda cell: re.sub(r"(?m)^# ?", "", cell[1] or ""), text)
    text = tidy(_NBCONVERT_MAGIC.sub(_magic, _NBCONVERT_PROMPT.sub("", text)))
    text = re.sub(r"\n(?:[ \t]*+\n){10,}+", "\n\n\n", text)  # which cost jupytext their square
    is_marked = bool(_PERCENT_MARKER.search(text))
    cells: list[Cell] = []
    # Each piece is read by itself, so that a quote left open costs nothing beyond its own check.
    cuts = [r"grader\.check\(.*\)", *(() if is_marked else map(re.escape, whole))]
    for number, piece in enumerate(re.split(f"(?m)^({'|'.join(cuts)})$", text)):
        if number % 2:
            cells.append(Cell("code", piece))
        elif is_marked:
            cells += _read(piece, "py:percent", label)
        else:
            cells += _rejoined(_read(piece, "py:light", label))
    check_size(cells, label)
    return tuple(cells)


def _read(text: str, form: str, label: str) -> list[Cell]:
    try:
        cells = jupytext.reads(text.strip("\n"), form).cells
    except Exception as error:  # it reports a damaged header or marker with many unrelated types
        raise unreadable(label, "is a script whose cell markers are damaged") from error
    found = []
    for cell in cells:
        if cell.cell_type == "code" and (prose := _COLAB_PROSE.fullmatch(cell.source.strip())):
            found.append(Cell("markdown", prose[1].strip("\n")))
        elif cell.source.strip():
            found.append(Cell("code" if cell.cell_type == "code" else "markdown", cell.source))
    return found


def _rejoined(paragraphs: list[Cell]) -> list[Cell]:
    """With no markers, an empty line need not end a cell, nor a comment at the margin a block."""
    cells: list[Cell] = []
    last_code = None
    for cell in paragraphs:
        goes_on = last_code == len(cells) - 1 or cell.source.lstrip("\n")[0].isspace()
        if cell.kind == "code" and last_code is not None and goes_on:
            cell = Cell("code", f"{cells.pop(last_code).source}\n\n{cell.source}")
        if cell.kind == "code":
            last_code = len(cells)
        cells.append(cell)
    return cells


def _magic(call: re.Match[str]) -> str:
    indent, method, arguments = call.groups()
    try:
        values = ast.literal_eval(f"[{arguments}]")
    except SyntaxError, ValueError:
        return call[0]
    match method, values:
        case "system", [command]:
            return f"{indent}!{command}"
        case "run_line_magic" | "magic", _:
            return f"{indent}%{' '.join(values)}".rstrip()
        case "run_cell_magic", ["time" | "capture", _, body]:
            return str(body)
    return call[0]
