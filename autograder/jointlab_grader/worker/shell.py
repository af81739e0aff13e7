"""An IPython shell that runs cells as Jupyter would, but shows and installs nothing."""

import ast
import io
import sys
from collections.abc import Callable
from typing import Any

import matplotlib.pyplot as plt
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from jointlab_grader.worker.newer_syntax import triple_quote_f_strings

# These set up the student's own machine or front end. None can change an answer.
_INSTALLERS = {"conda", "mamba", "micromamba", "pip", "uv"}
_IGNORED_MAGICS = {*_INSTALLERS, "cd", "config", "load_ext", "reload_ext"}
_IGNORED_CELL_MAGICS = {"bash", "script", "sh"}


class TooMuchOutput(Exception):
    pass


class CountedOutput(io.TextIOBase):
    """Discards what is printed, up to a limit."""

    encoding = "utf-8"

    def __init__(self, megabytes: float) -> None:
        self._megabytes = megabytes
        self._written = 0

    def write(self, text: str) -> int:
        self._written += len(text)
        if self._written > self._megabytes * 2**20:
            raise TooMuchOutput(f"more than {self._megabytes:g} MB was printed")
        return len(text)


class GradingShell(InteractiveShell):
    _before_statement: Callable[[int], bool] | None = None
    _failed_import: BaseException | None = None

    @classmethod
    def start(cls) -> "GradingShell":
        config = Config()
        config.HistoryManager.enabled = False
        config.InteractiveShell.ast_node_interactivity = "none"
        config.DisplayFormatter.active_types = ["text/plain"]
        shell = cls.instance(config=config)
        if sys.version_info < (3, 12):
            shell.input_transformers_post.append(triple_quote_f_strings)
        return shell

    def run(self, source: str, before_statement: Callable[[int], bool]) -> BaseException | None:
        """Runs a cell and returns its error. The cell ends when `before_statement` says no."""
        self._before_statement, self._failed_import = before_statement, None
        # `run_cell` would also keep everything printed, in the history.
        outcome = self._run_cell(source, False, False, True, "", None)
        plt.close("all")  # as the inline backend does after a cell
        return outcome.error_before_exec or outcome.error_in_exec or self._failed_import

    async def run_ast_nodes(self, nodelist: list[ast.stmt], *args: Any, **kwargs: Any) -> bool:
        before_statement, self._before_statement = self._before_statement, None
        if before_statement is None:  # a magic is running a cell inside the cell
            return bool(await super().run_ast_nodes(nodelist, *args, **kwargs))
        for number, statement in enumerate(nodelist):
            if not before_statement(number):
                break
            if await super().run_ast_nodes([statement], *args, **kwargs):
                outcome = kwargs["result"]
                if not isinstance(statement, ast.Import | ast.ImportFrom):
                    return True
                # The student's machine may have more libraries. Only code that uses one fails.
                self._failed_import, outcome.error_in_exec = outcome.error_in_exec, None
        return False

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if magic_name in _IGNORED_MAGICS or not self._find_with_lazy_load("line", magic_name):
            return None
        return super().run_line_magic(magic_name, line, _stack_depth + 1)

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        if magic_name in _IGNORED_CELL_MAGICS:
            return None
        return super().run_cell_magic(magic_name, line, cell)  # type: ignore[no-untyped-call]

    def enable_pylab(self, *args: Any, **kwargs: Any) -> Any:
        """Since NumPy 2, its star import also hides these built-ins. Pylab means to keep them."""
        outcome = super().enable_pylab(*args, **kwargs)  # type: ignore[no-untyped-call]
        for name in ("abs", "bool", "max", "min", "pow", "round"):
            self.user_ns.pop(name, None)
        return outcome

    def system(self, cmd: str) -> None:
        """`!command` is not run."""

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        return SList() if split else ""

    def enable_matplotlib(self, gui: Any = None) -> tuple[str, str]:
        return "inline", "agg"

    def enable_gui(self, gui: Any = None) -> None:
        """There is no event loop to join."""

    def ask_exit(self) -> None:
        sys.exit()

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """Nobody would see it, and formatting it is slow."""

    def showsyntaxerror(self, *args: Any, **kwargs: Any) -> None:
        """As above."""
