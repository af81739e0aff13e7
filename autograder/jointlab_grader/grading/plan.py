"""Which of a notebook's cells are run, and which of them each answer needs."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cache, cached_property
from itertools import pairwise

from jointlab.definitions import Statement, checked, definitions, statements
from jointlab_grader.model.course import Homework
from jointlab_grader.model.work import Cell

Cells = Mapping[int, str]  # code, by its cell's place among all the notebook's cells

_ONLY_CHECKS = re.compile(r"""(?:grader\.check\("\w+"\)\s*)*""")


class Plan:
    def __init__(self, homework: Homework, cells: Iterable[Cell]) -> None:
        code = {index: cell.source for index, cell in enumerate(cells) if cell.kind == "code"}
        self.sources = code
        self._homework = homework
        self._checks = {name: index for index, source in code.items() for name in checked(source)}
        wanted = {
            index: source
            for index, source in code.items()
            if not _ONLY_CHECKS.fullmatch(source)
            and _normal(source) not in demonstrations(homework)
        }
        self.cells = _without_erasing_blanks(homework, wanted)

    def answer_names(self, question: str) -> tuple[str, ...]:
        return answer_names(self._homework, question)

    def definitions(self, question: str, *, blanks: bool = False) -> dict[int, Statement]:
        """The last statement in each cell that gives the question's answer."""
        return {
            index: found
            for index, source in self.cells.items()
            for name in self.answer_names(question)
            for found in definitions(source, name)
            if blanks or not found.is_blank
        }

    def code_of(self, question: str) -> str:
        """The cells that give the answer or, if none does, its blank."""
        cells = self.definitions(question) or self.definitions(question, blanks=True)
        return "\n\n".join(self.sources[index] for index in cells)

    def names_behind(self, question: str) -> set[str]:
        """The notebook's names that the answer uses, at once or through others."""
        alone = ((found,) for group in self._statements.values() for found in group)
        return self._needs(question, dict(enumerate(alone)))[0]

    def ways_to(self, question: str, *, whole: bool = False) -> list[Cells]:
        """The cells that the answer needs at the notebook's end and, if they differ, at its check.

        A plain test may look at any name, so it needs the `whole` notebook.
        """
        check = self._checks.get(question, max(self.cells, default=0))
        ways = [self.cells, {index: cell for index, cell in self.cells.items() if index <= check}]
        at_end, at_check = ways if whole else (self._cells_for(question, way) for way in ways)
        is_given_by_check = any(index <= check for index in self.definitions(question))
        return [at_end, at_check] if is_given_by_check and at_check != at_end else [at_end]

    def _cells_for(self, question: str, cells: Cells) -> Cells:
        needed = self._needs(question, {index: self._statements[index] for index in cells})[1]
        return {index: cells[index] for index in sorted(needed)}

    def _needs(
        self, question: str, groups: Mapping[int, Collection[Statement]]
    ) -> tuple[set[str], set[int]]:
        """The names and the groups of statements that the question's answer leads to."""
        answers = self.answer_names(question)
        givers: dict[str, list[int]] = {}
        for index, group in groups.items():
            for found in group:
                given = found.defines | (found.changes - self._imported)
                for name in (*given, *answers) if found.is_opaque else given:
                    givers.setdefault(name, []).append(index)
        names, needed, pending = set(answers), set[int](), list(answers)
        while pending:
            for index in set(givers.get(pending.pop(), ())) - needed:
                needed.add(index)
                new = {read for found in groups[index] for read in found.reads} - names
                names |= new
                pending += new
        return names, needed

    @cached_property
    def _statements(self) -> dict[int, tuple[Statement, ...]]:
        return {index: statements(source) for index, source in self.cells.items()}

    @cached_property
    def _imported(self) -> set[str]:
        """Calling a library's function changes no answer."""
        found = (each for group in self._statements.values() for each in group)
        imports = (each for each in found if each.text.startswith(("import ", "from ")))
        return {name for each in imports for name in each.defines}


def _without_erasing_blanks(homework: Homework, cells: Cells) -> Cells:
    """An untouched blank below an answer would erase it, so its lines are emptied."""
    given = given_forms(homework)
    answered: set[str] = set()
    kept = {}
    for index, source in cells.items():
        lines = source.split("\n")
        for found in statements(source) if any(name in source for name in given) else ():
            for name in found.defines & given.keys():
                if name not in answered and _is_scaffold(found) and found.form in given[name]:
                    lines[found.lines.start : found.lines.stop] = [""] * len(found.lines)
                    lines[found.lines.start] = f"def {name}(*args, **kwargs): ..."
                elif name not in answered:
                    if not found.is_blank:
                        answered.add(name)
                elif found.is_blank or found.form in given[name]:
                    lines[found.lines.start : found.lines.stop] = [""] * len(found.lines)
        kept[index] = "\n".join(lines)
    return kept


def _is_scaffold(found: Statement) -> bool:
    """A function with given lines around its gaps. While it is untouched, it counts as a blank."""
    return found.text.startswith("def ") and not found.is_blank and "Ellipsis" in found.form


@cache
def answer_names(homework: Homework, question: str) -> tuple[str, ...]:
    """Its own name, or else, as otter allows, the names left blank in the cell above its check."""
    code = _blank_code(homework)
    if any(definitions(cell, question) for cell in code):
        return (question,)
    cells = (above for above, below in pairwise(code) if question in checked(below))
    blanks = (found for cell in cells for found in statements(cell) if "..." in found.text)
    return tuple(sorted({name for found in blanks for name in found.defines})) or (question,)


@cache
def given_forms(homework: Homework) -> dict[str, set[str]]:
    """By answer, the statements in which the notebook gives more of it than a blank."""
    names = (name for each in homework.answered_in_order for name in answer_names(homework, each))
    code = _blank_code(homework)
    return {
        name: {found.form for c in code for found in definitions(c, name) if not found.is_blank}
        for name in names
    }


def _blank_code(homework: Homework) -> list[str]:
    return [cell.source for cell in homework.blank_cells if cell.kind == "code"]


@cache
def demonstrations(homework: Homework) -> set[str]:
    """Demonstrations bind no names, so an unchanged one need not be run."""
    return {_normal(cell.source) for cell in homework.demonstration_cells}


def _normal(source: str) -> str:
    """Without the blank lines and trailing spaces that editors and exports change."""
    return "\n".join(line.rstrip() for line in source.splitlines() if line.strip())
