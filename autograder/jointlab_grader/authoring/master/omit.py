"""Takes omitted questions out of a master, with the cells that are there only for them.

A cell outside the questions *serves* some of them, and goes when they have all gone. An omitted
answer that a remaining cell needs is *supplied*: its solution becomes a given cell.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from jointlab_grader.authoring.master import code
from jointlab_grader.authoring.master.cells import Block, MasterCell
from jointlab_grader.model.errors import did_you_mean
from jointlab_grader.model.settings import Settings

_SERVES = re.compile(r" *(?:<!-- *serves:(.*?)-->|# *serves:(.*)) *$")
_SUPPLIED = "*This one is done for you, and carries no points. Read it, run its cell and go on.*"
_PART = re.compile(r"\bPart (\d+)\b")


def apply_omissions(
    cells: list[MasterCell], blocks: list[Block], settings: Settings
) -> tuple[list[MasterCell], dict[str, str]]:
    """The cells that remain, and for each supplied answer the question that needs it."""
    kept = {block.name for block in blocks} - set(settings.omit)
    served = _served(cells, blocks, kept)
    supplied = _supplied(cells, blocks, kept, served) if settings.omit else {}
    for block in blocks:
        if block.name in supplied:
            _require_independence(block, blocks, supplied, kept, settings)
    present = kept | supplied.keys()

    def stays(cell: MasterCell) -> bool:
        if cell.question:
            return cell.question in kept or (cell.question in supplied and _is_given(cell))
        if not served[cell] or served[cell] & kept:
            return True
        # What shows a supplied answer stays too, if it has all that it needs.
        shown = _demonstration_of(cell, cells)
        return bool(served[cell] & present) and _answers_used(shown, blocks) <= present

    remaining = [cell for cell in cells if cell.source.strip() and stays(cell)]
    remaining = _without_empty_parts(cells, remaining)
    for block in blocks:
        if block.name in supplied:
            _turn_into_given_cells(block)
    return remaining, supplied


def _served(
    cells: list[MasterCell], blocks: list[Block], kept: set[str]
) -> dict[MasterCell, set[str]]:
    """Which questions each cell is there for. An empty set means that it always stays."""
    names = [block.name for block in blocks]
    declared = {cell: _take_markers(cell, names, kept) for cell in cells}
    served = {cell: {cell.question} if cell.question else declared[cell] for cell in cells}
    for cell in cells:
        if cell.is_demonstration and not served[cell]:
            latest = sorted(_answers_used(cell, blocks), key=names.index)[-1:]
            served[cell] = set(latest)
    for previous, cell in pairwise(cells):
        if _is_loose_prose(cell) and not served[cell]:
            shown = _demonstration_of(cell, cells)
            served[cell] = served[previous if shown is cell else shown]
    return served


def _take_markers(cell: MasterCell, names: list[str], kept: set[str]) -> set[str]:
    """Removes the `serves:` comments, and lines that serve nothing. Returns the cell's own."""
    lines, own = [], set()
    for number, line in enumerate(cell.source.split("\n"), start=1):
        marker = _SERVES.search(line)
        if not marker:
            lines.append(line)
            continue
        listed = set(re.findall(r"\w+", marker[1] or marker[2] or ""))
        for name in listed - set(names):
            advice = did_you_mean(name, names)
            raise cell.error(f"no question is called {name!r}. {advice}", number)
        if marker.start() == 0:
            own |= listed
        elif listed & kept:
            lines.append(line[: marker.start()])
    cell.source = "\n".join(lines).strip("\n")
    return own


def _is_prose(cell: MasterCell) -> bool:
    return cell.kind == "markdown"


def _is_loose_prose(cell: MasterCell) -> bool:
    return _is_prose(cell) and not cell.question and not cell.source.startswith("#")


def _demonstration_of(cell: MasterCell, cells: list[MasterCell]) -> MasterCell:
    """The code cell that this prose leads up to, or else the cell itself."""
    following = (each for each in cells[cells.index(cell) :] if not _is_loose_prose(each))
    found = next(following, cell)
    return found if found.kind == "code" else cell


def _answers_used(cell: MasterCell, blocks: list[Block]) -> set[str]:
    """The questions whose answers this cell's code uses."""
    if cell.kind != "code":
        return set()
    return (code.used(cell) & {block.name for block in blocks}) - {cell.question}


def _supplied(
    cells: list[MasterCell], blocks: list[Block], kept: set[str], served: dict[MasterCell, set[str]]
) -> dict[str, str]:
    pending = [cell for cell in cells if not served[cell] or served[cell] & kept]
    supplied: dict[str, str] = {}
    for cell in pending:
        for block in _needed_by(cell, cells, blocks):
            if block.name not in kept and block.name not in supplied:
                users = served[cell] & (kept | supplied.keys())
                supplied[block.name] = min(users, default=f"the cell at line {cell.line}")
                pending += filter(_is_given, block.cells)
    return supplied


def _needed_by(cell: MasterCell, cells: list[MasterCell], blocks: list[Block]) -> Iterator[Block]:
    """The earlier answers that the cell's code uses, or that a prompt names."""
    if cell.kind == "code":
        names = code.used(cell) - code.defined(cell)
    else:
        names = set(re.findall(r"`(\w+)[`(]", cell.source)) if cell.part == "QUESTION" else set()
    for earlier in reversed(cells[: cells.index(cell)]):
        if not names or earlier.kind != "code" or earlier.part == "TESTS":
            continue
        provided = names & code.defined(earlier)
        names -= provided
        if provided and earlier.question and (cell.kind == "code" or earlier.question in provided):
            yield next(block for block in blocks if block.name == earlier.question)


def _require_independence(
    block: Block, blocks: list[Block], supplied: dict[str, str], kept: set[str], settings: Settings
) -> None:
    """A given cell must run before anything is answered."""
    by_name = {each.name: each for each in blocks}
    pending = [cell for cell in block.part("SOLUTION") if not code.only_defines_functions(cell)]
    for cell in pending:
        for name in sorted(_answers_used(cell, blocks)):
            if name in kept:
                raise settings.error(
                    block.name,
                    f"{supplied[block.name]} needs {block.name}, which cannot be supplied: it is "
                    f"computed from the student's own {name}. Keep {block.name}, or omit {name} "
                    f"or {supplied[block.name]} as well.",
                )
            pending += [each for each in by_name[name].part("SOLUTION") if each not in pending]


def _is_given(cell: MasterCell) -> bool:
    """What is shown of a question whose answer is supplied."""
    return cell.part in ("QUESTION", "SOLUTION")


def _turn_into_given_cells(block: Block) -> None:
    first = block.part("QUESTION")[0]
    heading, _, prompt = first.source.partition("\n")
    first.source = f"### Given: {heading.removeprefix('### ')}\n\n{_SUPPLIED}\n{prompt}"
    for cell in block.part("SOLUTION"):
        cell.source = code.without_markers(cell.source).rstrip()


def _without_empty_parts(cells: list[MasterCell], remaining: list[MasterCell]) -> list[MasterCell]:
    """Drops each `##` section that has lost all its questions, and renumbers the parts."""
    section, sections = 0, {}
    for cell in cells:
        section += _is_prose(cell) and cell.source.startswith("## ")
        sections[cell] = section
    had_questions = {sections[cell] for cell in cells if cell.question}
    result = []
    for section, group in groupby(remaining, key=sections.__getitem__):
        members = list(group)
        has_work = any(c.question or (c.kind == "code" and not c.is_demonstration) for c in members)
        if has_work or section not in had_questions:
            result += members
    if len(result) < len(remaining):
        _renumber_parts(result)
    return result


def _renumber_parts(cells: list[MasterCell]) -> None:
    prose = list(filter(_is_prose, cells))
    headings = (re.match(r"## Part (\d+)", cell.source) for cell in prose)
    numbers = {heading[1]: new for new, heading in enumerate(filter(None, headings), start=1)}
    for cell in prose:
        cell.source = _PART.sub(lambda part: f"Part {numbers.get(part[1], part[1])}", cell.source)
