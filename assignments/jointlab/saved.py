"""Finds the file of the running notebook, and makes sure that it holds the latest work.

A kernel is not told its notebook's present name. So it shows a random mark and asks for a save:
the file in which the mark turns up is this notebook, and is up to date.
"""

import json
import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from IPython.display import clear_output, display

from jointlab import history

WAIT_SECONDS = 30
_LOOKS_PER_SECOND = 4

# Presses Ctrl+S in the notebook that shows it, even behind another tab. A command sent through
# ipylab would save the tab in front instead, and in every window that has this notebook open.
_PRESS_SAVE = """
setTimeout(() => {
  const notebook = element.closest(".jp-NotebookPanel");
  // This script is saved with the notebook, and must not act again when that is reopened.
  if (!notebook || localStorage.jointlabSaved === "MARK") return;
  localStorage.jointlabSaved = "MARK";
  const modifier = navigator.platform.startsWith("Mac") ? "metaKey" : "ctrlKey";
  const keys = { key: "s", keyCode: 83, [modifier]: true, bubbles: true, cancelable: true };
  notebook.dispatchEvent(new FocusEvent("focus"));
  notebook.dispatchEvent(new KeyboardEvent("keydown", keys));
  setTimeout(() => document.activeElement.dispatchEvent(new FocusEvent("focus")), 300);
}, 100);
"""


class NotSaved(Exception):
    """The message says what the student should do."""


@dataclass(frozen=True)
class Saved:
    path: Path
    content: bytes
    code_cells: tuple[str, ...]
    text: str  # of all the cells
    printed: str

    @property
    def code(self) -> str:
        return "\n".join(self.code_cells)


def saved_notebook(shell: Any, homework: str, questions: Sequence[str]) -> Saved:
    folders = {Path(shell.starting_dir).resolve(), Path.cwd()}
    # Tools that run a notebook with nobody at the screen allow no input, and never save.
    if getattr(getattr(shell, "kernel", None), "_allow_stdin", False):
        copies = _ask_for_a_save(shell, folders)
    else:
        copies = _holding_what_was_run(shell, folders, homework, questions)
    if len({saved.text for saved in copies}) > 1:
        names = " and ".join(saved.path.name for saved in copies)
        raise NotSaved(
            f"{names} differ, and each could be this notebook. "
            "Move the others out of the folder, and run this cell again."
        )
    return copies[0]


def _ask_for_a_save(shell: Any, folders: set[Path]) -> list[Saved]:
    mark = uuid.uuid4().hex[:12]
    print("Saving. If this message stays, press Ctrl+S (Cmd+S on a Mac) now.", mark, flush=True)
    display(
        {"application/javascript": _PRESS_SAVE.replace("MARK", mark), "text/plain": ""}, raw=True
    )
    read: dict[Path, int] = {}
    try:
        for _ in range(WAIT_SECONDS * _LOOKS_PER_SECOND):
            time.sleep(1 / _LOOKS_PER_SECOND)
            if marked := [saved for saved in _notebooks(folders, read) if mark in saved.printed]:
                return marked
    finally:
        clear_output()
    raise NotSaved(
        f"This notebook was not saved in {min(folders)} within {WAIT_SECONDS} seconds, so the "
        "files and zips there may lack your latest work. Run this cell again, and press Ctrl+S "
        "(Cmd+S on a Mac) in this notebook while it waits. If you have moved the notebook, "
        "put it back first."
    )


def _holding_what_was_run(
    shell: Any, folders: set[Path], homework: str, questions: Sequence[str]
) -> list[Saved]:
    ran = history.cells_run(shell)
    answers = {name: history.last_form(name, ran) for name in questions}

    def is_current(saved: Saved) -> bool:
        return f'export(grader, "{homework}")' in saved.code and all(
            form == history.last_form(name, saved.code_cells)
            for name, form in answers.items()
            if form
        )

    if copies := list(filter(is_current, _notebooks(folders, {}))):
        return copies
    raise NotSaved(
        f"No notebook in {min(folders)} holds the answers that were run. "
        "Save this one there, and run it again."
    )


def _notebooks(folders: set[Path], read: dict[Path, int]) -> Iterator[Saved]:
    """Those that have changed since they were noted in `read`."""
    for path in sorted(path for folder in folders for path in folder.glob("*.ipynb")):
        with suppress(OSError, ValueError, LookupError, TypeError):  # damaged, or half written
            if (modified := path.stat().st_mtime_ns) != read.get(path):
                saved = _read(path)
                read[path] = modified
                yield saved


def _read(path: Path) -> Saved:
    content = path.read_bytes()
    cells = json.loads(content)["cells"]
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    outputs = [output for cell in code for output in cell.get("outputs", ())]
    return Saved(
        path,
        content,
        code_cells=tuple("".join(cell["source"]) for cell in code),
        text="\n".join("".join(cell["source"]) for cell in cells),
        printed="".join("".join(output["text"]) for output in outputs if "text" in output),
    )
