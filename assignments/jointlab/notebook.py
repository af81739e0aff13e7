"""What the notebooks' given cells call: set-up, and the guard of a demonstration."""

import html
import inspect
import re
from typing import Any

import matplotlib.pyplot as plt
from IPython.core.getipython import get_ipython

from jointlab.advice import advice_for, describe
from jointlab.answers import is_blank
from jointlab.show import STYLE

_BOX = '<div style="border-left: 4px solid {colour}; padding: 0.2em 0.8em">{body}</div>'


def setup() -> None:
    """Sets colour-blind-safe plot colours, and makes checks and common errors easier to read."""
    plt.rcParams.update(STYLE)
    shell = get_ipython()
    if shell is None or shell.display_formatter is None:
        return
    as_html = shell.display_formatter.formatters["text/html"]
    as_html.for_type_by_name("otter.test_files.abstract_test", "TestFile", _check_as_html)
    if _advise not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _advise)


def answered(*names: str) -> bool:
    """Whether all these answers are given. If not, it says which the cell is waiting for."""
    notebook = inspect.stack(0)[1].frame.f_globals
    waiting = [name for name in names if is_blank(notebook.get(name))]
    if waiting:
        print(f"This cell will run once you have answered: {', '.join(waiting)}.")
    return not waiting


def _advise(outcome: Any) -> None:
    error = outcome and outcome.error_in_exec
    if error and (advice := advice_for(describe(error))):
        print("Hint:", advice)


def _check_as_html(check: Any) -> str:
    """Otter's result without the test's source lines, and each problem once."""
    name = f"<code>{html.escape(check.name)}</code>"
    problems = dict.fromkeys(
        re.split(r"\n\w+: ", case.message, maxsplit=1)[-1]
        for case in check.test_case_results
        if not case.passed
    )
    if not problems:
        notes = [case.success_message for case in check.test_cases if case.success_message]
        body = " ".join(notes) or "Passed the public checks."
        return _BOX.format(colour="#009E73", body=f"✓ {name} {html.escape(body)}")
    if any(problem.endswith("is not answered yet.") for problem in problems):
        return _BOX.format(colour="#999999", body=f"{name} is not answered yet.")
    items = "".join(f"<li>{_marked_up(problem)}</li>" for problem in problems)
    return _BOX.format(colour="#D55E00", body=f"✗ {name} needs another look:<ul>{items}</ul>")


def _marked_up(text: str) -> str:
    return re.sub(r"`([^`]*)`", r"<code>\1</code>", html.escape(text))
