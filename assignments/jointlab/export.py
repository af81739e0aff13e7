"""Packs the notebook for handing in."""

import contextlib
import html
import re
import sys
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote

from IPython.core.getipython import get_ipython
from IPython.display import display

from jointlab.answers import is_blank
from jointlab.saved import NotSaved, Saved, saved_notebook

_WRITTEN = re.compile(r"\*\*Written answer `(\w+)`[^\n]*(.*?)\*End of the written", re.DOTALL)
_PLACEHOLDER = re.compile(r"[_*]*Type your answer here, replacing this text\.[_*]*")
_LARGEST_FILE = 5 * 2**20  # the grader ignores a larger one


def export(grader: Any, homework: str) -> None:
    """Makes a zip of this notebook as it is now, and lists what is still unanswered."""
    if grader._grading_mode:
        return
    shell = get_ipython()
    if shell is None:
        print("Run this in the notebook, or hand in the saved .ipynb file.")
        return
    questions = sorted(path.stem for path in Path(__file__).parents[1].glob("tests/*.py"))
    blank = [name for name in questions if _has_blanks(shell.user_ns.get(name))]
    if "google.colab" in str(shell):  # its notebooks are not files that the kernel can see
        _show("To hand in, choose File > Download > Download .ipynb.", _unanswered(blank))
        return
    try:
        saved = saved_notebook(shell, homework, questions)
    except NotSaved as problem:
        _show(f"No zip was made. {problem} You can also hand in the saved .ipynb file itself.")
        return

    blank.sort(key=lambda name: saved.code.find(f'check("{name}")'))
    written = _WRITTEN.findall(saved.text)
    blank += [name for name, answer in written if not _PLACEHOLDER.sub("", answer).strip()]
    # Otter's own form of the time, by which the grader tells the later of two exports.
    zip_name = f"{homework}_{datetime.now():%Y_%m_%dT%H_%M_%S_%f}.zip"
    files = _own_files(saved)
    with contextlib.chdir(saved.path.parent):
        grader.export(
            saved.path.name, zip_name, pdf=False, files=files, display_link=False, ignore_log=True
        )
    contents = ", ".join([saved.path.name, *files])
    _show(f"Hand in {zip_name}, which holds {contents}.", _unanswered(blank), link=zip_name)


def _has_blanks(answer: Any) -> bool:
    return is_blank(answer) or (isinstance(answer, dict) and any(map(is_blank, answer.values())))


def _unanswered(names: list[str]) -> str:
    if not names:
        return "Nothing is left unanswered."
    return f"Still unanswered, or not run since the kernel started: {', '.join(names)}."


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


def _show(*paragraphs: str, link: str = "") -> None:
    page = "".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in paragraphs)
    if link:
        page = page.replace(link, f'<a href="{quote(link)}" download="{link}">{link}</a>', 1)
    display({"text/plain": "\n".join(paragraphs), "text/html": page}, raw=True)
