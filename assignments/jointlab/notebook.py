"""What the notebooks' given cells call: set-up, and the guard of a demonstration."""

import inspect
from contextlib import ExitStack
from functools import cache
from typing import Any

import matplotlib.pyplot as plt
from IPython.core.getipython import get_ipython
from IPython.display import Image, display

from jointlab import history, messages
from jointlab.advice import advice_for, describe
from jointlab.answers import is_blank
from jointlab.definitions import statements
from jointlab.progress import FAILING, Progress
from jointlab.show import STYLE
from jointlab.show.gallery import figures_to


def setup() -> None:
    """Sets colour-blind-safe plot colours, and makes checks and errors easier to read.

    From then on a cell that fails shows its error but does not end Run All, as in the grader.
    """
    plt.rcParams.update(STYLE)
    _companion()


def answered(*names: str) -> bool:
    """Whether all these answers are given. If not, it says which the cell is waiting for.

    If they are, the rest of the cell is a demonstration: all its figures are shown, and an error
    becomes one line that points to a question.
    """
    notebook = inspect.stack(0)[1].frame.f_globals
    waiting = [name for name in names if is_blank(notebook.get(name))]
    if waiting:
        print(f"This cell will run once you have answered: {', '.join(waiting)}.")
    elif companion := _companion():
        companion.begin_demonstration(names)
    return not waiting


@cache
def _companion() -> "_Companion | None":
    """Only a Jupyter kernel has one. The grader's shell must see errors as they are."""
    shell = get_ipython()
    return _Companion(shell) if getattr(shell, "kernel", None) else None


class _Companion:
    """Looks after each cell that the student runs."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._before: dict[str, Any] = {}
        self._demonstration = ExitStack()
        self._shown_answers: tuple[str, ...] = ()
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)
        formatter = shell.display_formatter.mimebundle_formatter
        formatter.for_type_by_name("otter.test_files.abstract_test", "TestFile", self._check_result)

    def begin_demonstration(self, names: tuple[str, ...]) -> None:
        if not self._shown_answers:
            self._demonstration.enter_context(figures_to(lambda png: display(Image(png))))
            self._shell.set_custom_exc((Exception,), self._in_place_of_a_traceback)
            self._demonstration.callback(self._shell.set_custom_exc, (), None)
        self._shown_answers += names

    def _in_place_of_a_traceback(self, shell: Any, *error: Any, tb_offset: Any = None) -> None:
        """Drops the half-drawn figures. `_after_cell` then says what went wrong."""
        self._demonstration.__exit__(*error)

    def _check_result(self, check: Any) -> messages.Forms:
        return messages.check_result(check.name, Progress(self._shell).of_check(check))

    def _before_cell(self, info: Any) -> None:
        self._before = dict(self._shell.user_ns)

    def _after_cell(self, outcome: Any) -> None:
        shown_answers, self._shown_answers = self._shown_answers, ()
        before, self._before = self._before, {}
        error = outcome and (outcome.error_before_exec or outcome.error_in_exec)
        if outcome is None or isinstance(error, KeyboardInterrupt):
            self._demonstration.close()
            return
        # The kernel drops the waiting cells only if it still finds an error here.
        outcome.error_before_exec = outcome.error_in_exec = None
        try:
            self._demonstration.close()
        except Exception as undrawable:  # a figure may fail only when it is rendered
            error = error or undrawable

        defined = {name for found in statements(outcome.info.raw_cell) for name in found.defines}
        for name in defined:
            history.stopped.pop(name, None)
            if error and self._shell.user_ns.get(name) is before.get(name):
                history.stopped[name] = describe(error)
        if error and shown_answers:
            self._point_to_a_question(error, shown_answers)
        elif error and (advice := advice_for(describe(error))):
            display(messages.box(FAILING, f"Hint: {advice}"), raw=True)

    def _point_to_a_question(self, error: BaseException, names: tuple[str, ...]) -> None:
        progress = Progress(self._shell)
        suspects = set(names).union(*(history.names_used(name, progress.cells) for name in names))
        if first := progress.first_to_mend(suspects):
            pointer = f"Look first at {first}."
        else:
            labels = {question.name: str(question) for question in progress.questions}
            used = " and ".join(labels.get(name, f"`{name}`") for name in names)
            pointer = f"Look again at {used}: a check does not catch every mistake."
        problem = describe(error).splitlines()[0]
        line = f"This demonstration stopped with `{problem}`. {pointer}"
        display(messages.box(FAILING, line), raw=True)
