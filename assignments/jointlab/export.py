"""Packs the notebook for handing in, and shows how each question stands."""

import contextlib
import html
import re
import sys
import zipfile
from collections import Counter
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote

from IPython.core.getipython import get_ipython
from IPython.display import display

from jointlab import history, messages
from jointlab.progress import BLANK, FAILING, Listed, Progress, Standing
from jointlab.saved import NotSaved, Saved, saved_notebook

WRITTEN, NOT_RUN, UNKNOWN = "written", "not run", "unknown"

_WRITTEN = re.compile(r"\*\*Written answer `(\w+)`[^\n]*(.*?)\*End of the written", re.DOTALL)
_PLACEHOLDER = re.compile(r"[_*]*Type your answer here, replacing this text\.[_*]*")
_LARGEST_FILE = 5 * 2**20  # the grader ignores a larger one


def export(grader: Any, homework: str) -> None:
    """Makes a zip of this notebook as it is now, or says why not. Then it runs every check."""
    if grader._grading_mode:
        return
    shell = get_ipython()
    if shell is None:
        print("Run this in the notebook, or hand in the saved .ipynb file.")
        return
    progress = Progress(shell)
    saved = None
    if "google.colab" in str(shell):  # its notebooks are not files that the kernel can see
        _say("To hand in, choose File > Download > Download .ipynb, and hand in that file.")
    else:
        try:
            saved = saved_notebook(shell, homework, [q.name for q in progress.questions])
            _make_zip(homework, saved)
        except NotSaved as problem:
            display(messages.box(FAILING, f"No zip was made. {problem}"), raw=True)

    rows = [(question, _standing(progress, question, saved)) for question in progress.questions]
    if rows:
        counts = Counter(standing.state for _, standing in rows)
        _say(
            "Your answers: " + ", ".join(f"{n} {state}" for state, n in counts.most_common()) + "."
        )
        display(messages.table(rows), raw=True)


def _make_zip(homework: str, saved: Saved) -> None:
    # Otter's own form of the time, by which the grader tells the later of two exports.
    name = f"{homework}_{datetime.now():%Y_%m_%dT%H_%M_%S_%f}.zip"
    files = _own_files(saved)
    folder = saved.path.parent
    try:
        with zipfile.ZipFile(folder / name, "w", strict_timestamps=False) as archive:
            # Otter's export would read the file again, and another window may have saved over it.
            archive.writestr(saved.path.name, saved.content)
            archive.writestr("__zip_filename__", name)  # as in otter's export
            for file in files:
                archive.write(folder / file, file)
    except OSError as error:
        with contextlib.suppress(OSError):
            (folder / name).unlink()  # half a zip would look like the newest
        raise NotSaved(
            f"It could not be written: {error.strerror}. "
            "Make room or allow writing in the notebook's folder, and run this cell again."
        ) from error
    _say(f"Hand in {name}, which holds {', '.join([saved.path.name, *files])}.", link=name)


def _standing(progress: Progress, question: Listed, saved: Saved | None) -> Standing:
    """The file is what is graded, so a check counts only if the kernel has run the same code."""
    if question.written:
        return _written_standing(question, saved)
    if saved:
        in_file = history.last_form(question.name, saved.code_cells)
        in_kernel = history.last_form(question.name, progress.cells)
        if in_kernel and not in_file:
            return Standing(BLANK, ("No cell defines it any more.",))
        if in_file != in_kernel:
            note = "Its cell is new or changed. Restart the kernel and run all cells."
            return Standing(NOT_RUN, (note,))
    return progress.standing(question.name)


def _written_standing(question: Listed, saved: Saved | None) -> Standing:
    answers = dict(_WRITTEN.findall(saved.text)) if saved else {}
    if question.name not in answers:
        return Standing(UNKNOWN, ("This cell cannot see it. Make sure that you have written it.",))
    if _PLACEHOLDER.sub("", answers[question.name]).strip():
        return Standing(WRITTEN, ("Staff will mark it.",))
    return Standing(BLANK)


def _own_files(saved: Saved) -> list[str]:
    """The student's modules that were imported, and the files that the code names."""
    folder = saved.path.parent
    code = saved.code
    found = {
        path
        for path in (*folder.glob("*.*"), *folder.glob("[!.]*/*.*"))
        if path.name in code and path.suffix not in ("", ".ipynb", ".zip", ".py")
    }
    for name, module in list(sys.modules.items()):
        package = folder / name.split(".")[0]
        if file := getattr(module, "__dict__", {}).get("__file__"):
            path = Path(file)
            if path == folder / f"{name}.py" or path.is_relative_to(package):
                found.add(path)
    return sorted(
        path.relative_to(folder).as_posix()
        for path in found
        if not path.is_relative_to(folder / "jointlab")
        and path.is_file()
        and path.stat().st_size <= _LARGEST_FILE
    )


def _say(text: str, link: str = "") -> None:
    page = html.escape(text)
    if link:
        page = page.replace(link, f'<a href="{quote(link)}" download="{link}">{link}</a>', 1)
    display({"text/plain": text, "text/html": f"<p>{page}</p>"}, raw=True)
