"""Which homework some cells belong to, and which of several copies is the work."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from jointlab_grader.intake.entries import File
from jointlab_grader.intake.refusal import Refusal
from jointlab_grader.model.course import Homework
from jointlab_grader.model.results import Status
from jointlab_grader.model.work import Cell

# What `grader.export` adds to the name of its zip.
EXPORT_TIME = re.compile(r"\d{4}_\d\d_\d\dT\d\d_\d\d_\d\d_\d+")

_MOST_RIVALS = 20  # each attempt is compared with all of them
_DEFINES = re.compile(
    r"^[ \t]*+(?:def +(\w+)|(\w++(?: *+, *+\w++){0,9}) *+(?::[^=\n]{1,80}+)?=(?!=))", re.MULTILINE
)
_CHECKS = re.compile(r"""\.check\(\s*+["'](\w+)""")
_IMPORTS = re.compile(r"^[ \t]*+(?:from|import|%run) .*", re.MULTILINE)
_STUB = re.compile(r"""(\A.*:|\"\"\"|''')\n(return)?(\.\.\.|pass)\Z|\A\w+=\.\.\.\Z""")


def coverage(cells: Iterable[Cell], homework: Homework, label: str) -> int:
    """How many of the homework's questions the code names. Refuses work on something else."""
    code = _code(cells)
    checked = set(_CHECKS.findall(code))
    names = checked.union(*map(_names, _DEFINES.finditer(code)))

    def count(candidate: Homework, names: set[str] = names) -> int:
        return sum(question.name in names for question in candidate.automatic)

    ours = count(homework)
    if 2 * ours > len(homework.automatic):
        return ours
    best = max((homework, *homework.course.homeworks), key=count)
    # One name in common is chance, if the notebook checks only questions that are not ours.
    if best is homework and ours > (bool(checked) and not count(homework, checked)):
        return ours
    cause = "holds none of the questions of" if best is homework else f"is {best.name}, not"
    advice = f"Hand in the notebook {homework.name}.ipynb with your answers in it."
    raise Refusal(Status.OTHER_HOMEWORK, f"{label} {cause} {homework.name}. {advice}")


def answers(cells: Iterable[Cell], homework: Homework) -> dict[str, set[str]]:
    """The definitions of each question's name, other than the ones handed out."""
    given = _definitions(homework.blank_cells, homework)
    found = {
        name: {text for text in texts - given[name] if not _STUB.search(text)}
        for name, texts in _definitions(cells, homework).items()
    }
    return {name: texts for name, texts in found.items() if texts}


def imported(code: str) -> set[str]:
    """Every word of the lines that import or run other files."""
    return set(re.findall(r"\w+", " ".join(_IMPORTS.findall(code))))


@dataclass(frozen=True, eq=False)
class Attempt:
    """A notebook or script on this homework. Most submissions hold one, and need no comparing."""

    file: File
    cells: tuple[Cell, ...]
    homework: Homework
    coverage: int
    is_script: bool

    @cached_property
    def answers(self) -> dict[str, set[str]]:
        return answers(self.cells, self.homework)

    @cached_property
    def lines(self) -> set[str]:
        """The lines of code and prose that the student wrote."""
        return _lines(self.cells) - _lines(self.homework.blank_cells)

    @cached_property
    def imports(self) -> set[str]:
        return imported(_code(self.cells)) - imported(_code(self.homework.blank_cells))

    @property
    def exported(self) -> str:
        """When it was zipped by `grader.export`. The notebook itself sorts after any export."""
        times = EXPORT_TIME.findall(self.file.label)
        return str(times[-1]) if times else "now"

    @property
    def is_substantial(self) -> bool:
        return 2 * self.coverage > len(self.homework.automatic) and bool(self.answers)


def is_module(attempt: Attempt, attempts: Sequence[Attempt]) -> bool:
    """Whether another attempt imports this one, which is then only a part of that work."""
    module = attempt.file.name.removesuffix(".py")
    return attempt.is_script and any(
        module in other.imports for other in attempts if other is not attempt
    )


def choose(attempts: Sequence[Attempt]) -> Attempt:
    # The order settles only which of two equal copies is named.
    ordered = sorted(
        [attempt for attempt in attempts if not is_module(attempt, attempts)] or attempts,
        key=lambda a: (a.is_script, a.file.label.count("/"), len(a.file.label), a.file.label),
    )
    standing: list[Attempt] = []
    for attempt in ordered:
        if not any(_replaces(other, attempt) for other in standing):
            standing = [other for other in standing if not _replaces(attempt, other)]
            standing.append(attempt)
        if len(standing) > _MOST_RIVALS:
            break
    if len(standing) > 1:
        first, second = (attempt.file.label for attempt in standing[:2])
        raise Refusal(
            Status.AMBIGUOUS,
            f"{first} and {second} are different attempts, and nothing says which one counts. "
            "Hand in only the one to be graded.",
        )
    return standing[0]


def _replaces(work: Attempt, other: Attempt) -> bool:
    """Whether `other` is a blank, a copy, an export, an earlier save or notes beside `work`."""
    if len(work.answers) < len(other.answers):
        return False
    if not other.answers:
        return bool(work.answers) or _effort(work) >= _effort(other)
    if 2 * other.coverage <= work.coverage:
        return True
    changed = sum(work.answers.get(name) != texts for name, texts in other.answers.items())
    if not changed and len(work.answers) > len(other.answers):
        return True
    if work.is_script != other.is_script:
        return other.is_script
    if not changed and other.lines <= work.lines:
        return True
    # Exports that differ in most answers may be two people's.
    return work.exported > other.exported and 2 * changed <= work.coverage


def _effort(attempt: Attempt) -> tuple[int, bool, int]:
    return attempt.coverage, not attempt.is_script, len(attempt.lines)


def _code(cells: Iterable[Cell]) -> str:
    return "\n".join(cell.source for cell in cells if cell.kind == "code")


def _names(match: re.Match[str]) -> list[str]:
    return (match[1] or match[2]).replace(" ", "").split(",")


def _squeezed(line: str) -> str:
    return line.replace(" ", "").replace("\t", "")


def _lines(cells: Iterable[Cell]) -> set[str]:
    return {
        line
        for cell in cells
        for line in _squeezed(cell.source).split("\n")
        if line and (cell.kind == "markdown" or line[0] not in "#%!")
    }


def _definitions(cells: Iterable[Cell], homework: Homework) -> dict[str, set[str]]:
    """Each statement that binds a question's name, without its spaces and comment lines."""
    wanted = {question.name for question in homework.automatic}
    found: dict[str, set[str]] = defaultdict(set)
    names: set[str] = set()
    body: list[str] = []
    margin = 0
    for line in [*_code(cells).split("\n"), "end"]:
        text = _squeezed(line)
        if not text or text.startswith("#"):
            continue
        indent = len(line) - len(line.lstrip())
        if names and (indent > margin or text[0] in ")]}"):
            body.append(text)
            continue
        for name in names:
            found[name].add("\n".join(body))
        match = _DEFINES.match(line)
        names, body, margin = wanted.intersection(_names(match) if match else ()), [text], indent
    return found
