"""An IPython shell that runs cells as Jupyter would, but shows and installs nothing."""

import ast
import builtins
import getpass
import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from jointlab.advice import describe, lacks_a_library
from jointlab.answers import is_blank
from jointlab.definitions import statements

# These set up the student's own machine or front end. None can change an answer.
_INSTALLERS = {"conda", "mamba", "micromamba", "pip", "uv"}
_IGNORED_MAGICS = {*_INSTALLERS, "cd", "config", "load_ext", "reload_ext"}
_IGNORED_CELL_MAGICS = {"bash", "script", "sh"}
# These only change what is shown, and would make one statement of the whole cell.
_WRAPPER = re.compile(r"\A\s*%%(time|capture) *$", re.MULTILINE)
# These compute nothing from what went before, so they are still run below an error.
_DEFINITIONS = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef
_ASYNC = re.compile("await|async")
_MOST_INPUTS = 100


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

    def reconfigure(self, **settings: Any) -> None:
        """As a real stream allows."""


def _one_import_each(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    """So that a name which cannot be imported does not take the rest of its line with it."""
    for statement in statements:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            for name in statement.names:
                yield type(statement)(**{**vars(statement), "names": [name]})
        else:
            yield statement


@dataclass(frozen=True)
class Failure:
    error: BaseException
    number: int = 0  # of the statement, within its cell
    statement: ast.stmt | None = None

    def names_lacking(self) -> list[str]:
        """What the statement would have defined, had the grader the library that it needs."""
        if not (self.statement and lacks_a_library(describe(self.error))):
            return []
        (found,) = statements(ast.unparse(self.statement))
        return ["*"] if found.text.endswith("import *") else sorted(found.defines)


def _plain_python(source: str) -> list[ast.stmt] | None:
    """None if it may hold IPython's own syntax, whose search takes longer than most cells do."""
    try:
        found = ast.parse(source).body
    except SyntaxError:
        return None
    match found:
        case [ast.Expr(value)] if not isinstance(value, ast.Call):
            return None  # as `ls -l`, which is a magic too
    return found


def _past_syntax_errors(source: str) -> str:
    """The cell with each broken statement made into one that raises its error."""
    return "\n".join(
        f"raise SyntaxError({found.error!r})" if found.error else found.text
        for found in statements(source)
    )


class GradingShell(InteractiveShell):
    after_statement: Callable[[], None]
    _unfinished: list[list[ast.stmt]]
    _inputs = 0

    @classmethod
    def start(cls) -> GradingShell:
        config = Config()
        config.HistoryManager.enabled = False
        config.InteractiveShell.ast_node_interactivity = "none"
        config.DisplayFormatter.active_types = ["text/plain"]
        shell = cls.instance(config=config)
        shell._unfinished = []
        shell.after_statement = lambda: None
        vars(builtins)["input"] = vars(getpass)["getpass"] = shell._input
        return shell

    def _input(self, prompt: object = "") -> str:
        """Nobody is there to type. A loop that insists on an answer is ended."""
        self._inputs += 1
        if self._inputs > _MOST_INPUTS:
            raise EOFError("input() got no answer")
        return ""

    def run(self, source: str, may_run: Callable[[int], bool] = lambda _: True) -> list[Failure]:
        """Runs a cell. A statement that `may_run` refuses is passed over as if it had failed."""
        source = _WRAPPER.sub("", source)
        failures = self._run_source(source, may_run)
        if failures and failures[0].statement is None:  # the cell as a whole is not Python
            with suppress(SyntaxError):
                source = self.transform_cell(source)  # type: ignore[no-untyped-call]
            failures = self._run_source(_past_syntax_errors(source), may_run) or failures
        plt.close("all")  # as the inline backend does after a cell
        return failures

    def _run_source(self, source: str, may_run: Callable[[int], bool]) -> list[Failure]:
        try:
            if (parsed := _plain_python(source)) is None:
                source = self.transform_cell(source)  # type: ignore[no-untyped-call]
                parsed = ast.parse(source).body
        except Exception as error:
            return [Failure(error)]
        file = self.compile.cache(source)  # so that a traceback can quote it
        waits = bool(_ASYNC.search(source)) and self.should_run_async("", transformed_cell=source)
        with self.builtin_trap:
            run = partial(self._run_statement, file, waits)
            return self._run_statements(list(_one_import_each(parsed)), run, may_run)

    def _run_statements(
        self,
        parsed: list[ast.stmt],
        run: Callable[[ast.stmt], BaseException | None],
        may_run: Callable[[int], bool],
    ) -> list[Failure]:
        failures, stopped, excused = [], False, False
        for number, statement in enumerate(parsed):
            if stopped and not self._needs_nothing_above(statement):
                continue
            if not may_run(number):
                stopped = True
                continue
            inputs = self._inputs
            error = run(statement)
            self.after_statement()
            excused |= self._inputs > inputs and not stopped
            if error is not None:
                failures.append(Failure(error, number, statement))
                if not isinstance(error, Exception):  # an exit, or the end of the time allowed
                    break
                # The student had other libraries and files, and could type, so there it went on.
                excused |= isinstance(error, ImportError | OSError) and not stopped
                stopped = not excused
                if isinstance(error, NameError) and len(failures) == 1:
                    self._unfinished.append(parsed[number:])
        return failures

    def _run_statement(self, file: str, waits: bool, statement: ast.stmt) -> BaseException | None:
        """With `waits` it is run in an event loop, as a cell with a bare `await` must be."""

        async def in_a_loop() -> None:
            if pending := eval(code, self.user_ns):
                await pending

        module: Any = ast.Module([statement], [])
        try:
            with self.compile.extra_flags(ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
                code = self.compile(module, file, "exec")
            if waits:
                self.loop_runner(in_a_loop())
            else:
                exec(code, self.user_ns)
        except BaseException as error:
            return error
        return None

    def _needs_nothing_above(self, statement: ast.stmt) -> bool:
        """A definition, or a value that is typed for a name which has none."""
        if isinstance(statement, ast.Assign | ast.AnnAssign):
            (found,) = statements(ast.unparse(statement))
            is_new = all(is_blank(self.user_ns.get(name)) for name in found.defines)
            return found.is_typed and is_new and not found.changes
        return isinstance(statement, _DEFINITIONS)

    def resume_cells(self) -> None:
        """Takes up each cell that lacked a name, as a student does who has defined it lower down.

        Names that already have a value keep it.
        """
        kept = {name: value for name, value in self.user_ns.items() if value is not ...}
        for rest in self._unfinished:
            try:
                with suppress(Exception):  # the cell's first error has been reported
                    exec(compile(ast.Module(rest, []), "<cell>", "exec"), self.user_ns)
            finally:
                self.user_ns.update(kept)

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
