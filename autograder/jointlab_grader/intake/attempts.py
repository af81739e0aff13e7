"""Which homework some cells belong to, and which of several copies is the work."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from jointlab.definitions import checked, statements
from jointlab_grader.intake.entries import File
from jointlab_grader.intake.refusal import Refusal
from jointlab_grader.model.course import Homework
from jointlab_grader.model.results import Status
from jointlab_grader.model.work import Cell

# What `grader.export` adds to the name of its zip.
EXPORT_TIME = re.compile(r"\d{4}_\d\d_\d\dT\d\d_\d\d_\d\d_\d+")

NOT_OURS = "has neither the text nor several of the answers of"

_MOST_RIVALS = 20  # each attempt is compared with all of them
_SEVERAL = 3  # answers, or headings of questions, that make a notebook this homework's
_IMPORTS = re.compile(r"^[ \t]*+(?:from|import|%run) .*", re.MULTILINE)


def coverage(cells: Sequence[Cell], homework: Homework, label: str) -> int:
    """How many of the homework's questions the code names. Refuses work on something else."""
    code = [cell.source for cell in cells if cell.kind == "code"]
    checks = {name for source in code for name in checked(source)}
    questions = {question.name for question in homework.automatic}
    has_text = _has_text_of(homework, cells)
    if has_text and questions <= checks:  # as nearly always, and it needs no parsing
        return len(questions)
    defined = {name for source in code for found in statements(source) for name in found.defines}

    def count(candidate: Homework) -> int:
        return len({question.name for question in candidate.automatic} & (checks | defined))

    others = (other for other in homework.course.homeworks if other.name != homework.name)
    best = max(others, key=count, default=homework)
    if count(best) > max(count(homework), 1):
        raise other_work(label, homework, f"is {best.name}, not")
    # Checks alone prove little, as `q1` is a question's name in many courses.
    if has_text or len(questions & defined) >= min(_SEVERAL, len(questions)):
        return count(homework)
    raise other_work(label, homework)


def other_work(label: str, homework: Homework, cause: str = NOT_OURS) -> Refusal:
    advice = f"Hand in the notebook {homework.name}.ipynb with your answers in it."
    return Refusal(Status.OTHER_HOMEWORK, f"{label} {cause} {homework.name}. {advice}")


def _has_text_of(homework: Homework, cells: Sequence[Cell]) -> bool:
    titles = [question.title for question in homework.questions if question.title]
    shared = _headings(cells) & _headings(homework.blank_cells)
    of_questions = [heading for heading in shared if any(title in heading for title in titles)]
    return len(of_questions) >= min(_SEVERAL, len(homework.questions))


def _headings(cells: Iterable[Cell]) -> set[str]:
    prose = "\n".join(cell.source for cell in cells if cell.kind == "markdown")
    return {heading.strip() for heading in re.findall(r"(?m)^#+ (.*)", prose)}


def answers(cells: Sequence[Cell], homework: Homework) -> dict[str, set[str]]:
    """The definitions of each question's name, other than the ones handed out."""
    given = _definitions(homework.blank_cells, homework)
    found = {name: forms - given[name] for name, forms in _definitions(cells, homework).items()}
    return {name: forms for name, forms in found.items() if forms}


def _definitions(cells: Iterable[Cell], homework: Homework) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {question.name: set() for question in homework.automatic}
    for cell in cells:
        if cell.kind == "code" and any(name in cell.source for name in found):
            for statement in statements(cell.source):
                for name in () if statement.is_blank else statement.defines & found.keys():
                    found[name].add(statement.form)
    return found


def imported(code: str) -> set[str]:
    """Every word of the lines that import or run other files."""
    return set(re.findall(r"\w+", " ".join(_IMPORTS.findall(code))))


@dataclass(frozen=True, eq=False)
class Candidate:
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


def is_module(attempt: Candidate, attempts: Sequence[Candidate]) -> bool:
    """Whether another attempt imports this one, which is then only a part of that work."""
    module = attempt.file.name.removesuffix(".py")
    return attempt.is_script and any(
        module in other.imports for other in attempts if other is not attempt
    )


def choose(attempts: Sequence[Candidate]) -> Candidate:
    # The order settles only which of two equal copies is named.
    ordered = sorted(
        [attempt for attempt in attempts if not is_module(attempt, attempts)] or attempts,
        key=lambda a: (a.is_script, a.file.label.count("/"), len(a.file.label), a.file.label),
    )
    standing: list[Candidate] = []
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


def _replaces(work: Candidate, other: Candidate) -> bool:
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


def _effort(attempt: Candidate) -> tuple[int, bool, int]:
    return attempt.coverage, not attempt.is_script, len(attempt.lines)


def _code(cells: Iterable[Cell]) -> str:
    return "\n".join(cell.source for cell in cells if cell.kind == "code")


def _squeezed(line: str) -> str:
    return line.replace(" ", "").replace("\t", "")


def _lines(cells: Iterable[Cell]) -> set[str]:
    return {
        line
        for cell in cells
        for line in _squeezed(cell.source).split("\n")
        if line and (cell.kind == "markdown" or line[0] not in "#%!")
    }
