"""How each answer stands with its public check, and where to look first if it does not pass."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from IPython.utils.capture import capture_output

from jointlab import history
from jointlab.advice import advice_for
from jointlab.answers import is_blank

QUESTION_LIST = "questions.json"
PASSED, FAILING, BLANK = "passed", "failing", "blank"


@dataclass(frozen=True)
class Listed:
    """A question, as the list beside the public tests has it."""

    number: int
    name: str
    written: bool

    def __str__(self) -> str:
        return f"Question {self.number} (`{self.name}`)"


@dataclass(frozen=True)
class Standing:
    state: str
    notes: tuple[str, ...] = ()
    caveat: str = ""  # of a check that was passed, and that tests only the format


class Progress:
    """The notebook's answers at this moment. Each check is run at most once."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self.cells = history.cells_run(shell)
        self._checks: dict[str, Any] = {}
        folders = Path.cwd(), shell.starting_dir
        lists = (Path(folder, "tests", QUESTION_LIST) for folder in folders)
        self._list = next((path for path in lists if path.is_file()), None)
        entries = json.loads(self._list.read_bytes()) if self._list else []
        self.questions = [Listed(**entry) for entry in entries]

    def of_check(self, check: Any) -> Standing:
        """What to say of a check that otter has just run."""
        self._checks[check.name] = check
        return self.standing(check.name)

    def standing(self, name: str) -> Standing:
        state = self._state(name)
        notes = self._problems(name) if state == FAILING else []
        caveat = ""
        if state == PASSED:
            said = (case.success_message for case in self._check(name).test_cases)
            caveat = " ".join(filter(None, said))
        # A check of the format passes even on a number that a wrong function has computed.
        in_doubt = state != PASSED or caveat
        if in_doubt and (earlier := self.first_to_mend(self._earlier_answers_used(name))):
            notes.insert(0, f"It uses {earlier}. Look there first.")
        return Standing(state, tuple(notes), caveat)

    def first_to_mend(self, names: Collection[str]) -> str:
        """The first of these questions that does not pass, with how it stands."""
        for question in self.questions:
            if question.name in names and not question.written:
                state = self._state(question.name)
                if state == BLANK:
                    return f"{question}, which is not answered yet"
                if state == FAILING:
                    return f"{question}, which fails its check"
        return ""

    def _earlier_answers_used(self, name: str) -> set[str]:
        order = [question.name for question in self.questions]
        earlier = order[: order.index(name)] if name in order else []
        return history.names_used(name, self.cells).intersection(earlier)

    def _state(self, name: str) -> str:
        if name in history.stopped:
            return FAILING
        if is_blank(self._shell.user_ns.get(name)):
            return BLANK
        return PASSED if self._check(name).passed_all else FAILING

    def _problems(self, name: str) -> list[str]:
        if error := history.stopped.get(name):
            return [f"Its cell stopped with `{error}`. {advice_for(error)}".strip()]
        # Otter's message begins with the source line of the test, which is no help.
        problems = [
            re.split(r"\n\w+: ", case.message, maxsplit=1)[-1]
            for case in self._check(name).test_case_results
            if not case.passed
        ]
        if line := history.line_with_dots(name, self.cells):
            problems.insert(
                0, f"A `...` is still there, on the line `{line}`. Replace or delete it."
            )
        return list(dict.fromkeys(problems))

    def _check(self, name: str) -> Any:
        if name not in self._checks:
            from otter.test_files import ExceptionTestFile  # the grader's otter has no such part

            assert self._list
            check = ExceptionTestFile.from_file(str(self._list.with_name(f"{name}.py")))
            with capture_output():  # whatever the student's function prints
                check.run(self._shell.user_ns)
            self._checks[name] = check
        return self._checks[name]
