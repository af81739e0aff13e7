"""Finds the file of the running notebook, and makes sure that it holds the latest work.

A kernel is not told its notebook's present name. So it shows a random mark and asks for a save:
the file in which the mark turns up is this notebook, and is up to date.
"""

import json
import re
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from IPython.display import clear_output

WAIT_SECONDS = 30
_LOOKS_PER_SECOND = 4


class NotSaved(Exception):
    """The message says what the student should do."""


@dataclass(frozen=True)
class Saved:
    path: Path
    modified: float
    cells: list[Any]

    @property
    def code(self) -> str:
        return "\n".join("".join(c["source"]) for c in self.cells if c["cell_type"] == "code")

    @property
    def text(self) -> str:
        return "\n".join("".join(cell["source"]) for cell in self.cells)


def saved_notebook(shell: Any, homework: str, questions: list[str]) -> Saved:
    folders = {Path(shell.starting_dir).resolve(), Path.cwd()}
    # Tools that run a notebook with nobody at the screen allow no input, and never save.
    attended = getattr(getattr(shell, "kernel", None), "_allow_stdin", False)
    before = {saved.path: saved.modified for saved in _notebooks(folders)}
    if attended and (marked := _ask_for_a_save(shell, folders)):
        return marked

    # Some editors save no outputs, and so no mark. The likeliest file has the code that was run.
    ran: list[str] = shell.history_manager.input_hist_raw
    answers = {name: _last_definition(name, ran) for name in questions}

    def missing(saved: Saved) -> list[str]:
        code = _squeeze(saved.code)
        return [name for name, cell in answers.items() if _squeeze(cell) not in code]

    copies = [
        saved for saved in _notebooks(folders) if f'export(grader, "{homework}")' in saved.code
    ]
    if not copies:
        raise NotSaved(
            f"This notebook is not saved in {min(folders)}. Save it there and try again."
        )
    best = min(copies, key=lambda saved: (len(missing(saved)), -saved.modified))
    again = "Run this cell again, and save (Ctrl+S, or Cmd+S on a Mac) while it waits."
    if stale := missing(best):
        raise NotSaved(f"{best.path.name} lacks your latest {', '.join(stale)}. {again}")
    if attended and best.modified == before.get(best.path):
        raise NotSaved(f"{best.path.name} may lack your latest changes. {again}")
    return best


def _ask_for_a_save(shell: Any, folders: set[Path]) -> Saved | None:
    mark = uuid.uuid4().hex[:12]
    print("Saving. If this message stays, press Ctrl+S (Cmd+S on a Mac) now.", mark, flush=True)
    front_end = None
    if "__vsc_ipynb_file__" not in shell.user_ns:  # VS Code has no use for JupyterLab's commands
        import ipylab  # type: ignore[import-untyped]

        front_end = ipylab.JupyterFrontEnd()
    read: dict[Path, float] = {}
    try:
        for look in range(WAIT_SECONDS * _LOOKS_PER_SECOND):
            if front_end and look % (3 * _LOOKS_PER_SECOND) == 0:
                front_end.commands.execute("docmanager:save")
            time.sleep(1 / _LOOKS_PER_SECOND)
            for saved in _notebooks(folders, read):
                if any(mark in str(cell.get("outputs")) for cell in saved.cells):
                    return saved
        return None
    finally:
        clear_output()


def _notebooks(folders: set[Path], read: dict[Path, float] | None = None) -> Iterator[Saved]:
    """With `read`, only those that have changed since they were noted there."""
    read = {} if read is None else read
    for path in sorted(path for folder in folders for path in folder.glob("*.ipynb")):
        with suppress(OSError, ValueError, LookupError, TypeError):  # damaged, or half written
            if (modified := path.stat().st_mtime) != read.get(path):
                cells = json.loads(path.read_bytes())["cells"]
                read[path] = modified
                yield Saved(path, modified, cells)


def _last_definition(name: str, cells: list[str]) -> str:
    defines = re.compile(rf"^(def +{name}\b|{name} *=)", re.MULTILINE)
    return next((cell for cell in reversed(cells) if defines.search(cell)), "")


def _squeeze(code: str) -> str:
    return "".join(code.split())
