"""Turns a master into the notebook that `otter assign` takes, and into the homework's outline."""

from dataclasses import asdict, dataclass
from typing import Any

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from jointlab_grader.authoring.master.cells import Block, MasterCell, question_blocks, read_cells
from jointlab_grader.authoring.master.code import without_markers
from jointlab_grader.authoring.master.duration import minutes
from jointlab_grader.authoring.master.faults import require_sound
from jointlab_grader.authoring.master.omit import apply_omissions
from jointlab_grader.grading import written
from jointlab_grader.marking.loading import written_cases
from jointlab_grader.model.course import Homework, Question

_ASSIGNMENT_CONFIG = """# ASSIGNMENT CONFIG
init_cell: false
export_cell: false
generate: false
tests: {files: true, ok_format: false}"""
_FORMAT_ONLY = '''""" # BEGIN TEST CONFIG
success_message: The format is fine. This check does not say whether the answer is right.
""" # END TEST CONFIG
'''
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
_NEW_CELL: dict[str, Any] = {
    "code": new_code_cell,
    "markdown": new_markdown_cell,
    "raw": new_raw_cell,
}


@dataclass(frozen=True)
class Master:
    notebook: Any
    outline: dict[str, Any]
    summary: str  # for the author: the points, and what became of omitted questions
    listing: str  # a line for each question


def read_master(homework: Homework) -> Master:
    cells = read_cells(homework)
    blocks = question_blocks(cells)
    require_sound(homework, cells, blocks)
    omitted = {
        block.name: "" if block.written else without_markers(block.solution)
        for block in blocks
        if block.name in homework.settings.omit
    }
    demonstrations = [cell for cell in cells if cell.is_demonstration]
    cells, supplied = apply_omissions(cells, blocks, homework.settings)

    kept = [block for block in blocks if block.name not in omitted]
    questions = [_question(homework, block, number) for number, block in enumerate(kept, start=1)]
    points = {q.name: homework.settings.points.get(q.name, q.points) for q in questions}
    for block, question in zip(kept, questions, strict=True):
        _show_number_and_points(block, question, points[question.name])
        if block.written:
            _mark_the_answer(block, cells)
        else:
            _prepare_public_tests(block)
    cells[0].source = cells[0].source.replace("{minutes}", str(minutes(cells, kept)))
    heading, _, introduction = cells[0].source.partition("\n")
    cells[0].source = f"{heading}{_course_and_due_date(homework)}\n{introduction}".rstrip("\n")

    outline: dict[str, Any] = {
        "title": heading.lstrip("# "),
        "questions": list(map(asdict, questions)),
    }
    if omitted:
        outline["omitted"] = omitted
        outline["order"] = [block.name for block in blocks]
        dropped = [cell.source for cell in demonstrations if cell not in cells]
        outline["omitted_demonstrations"] = dropped
    nodes = [new_raw_cell(_ASSIGNMENT_CONFIG), *map(_node, cells)]
    summary = _summary(homework, questions, points, supplied)
    width = max(len(question.name) for question in questions)
    listing = "\n".join(
        f"{q.number:4}  {q.name:{width}}  {points[q.name]:5g}  {q.title}" for q in questions
    )
    return Master(new_notebook(cells=nodes, metadata=_METADATA), outline, summary, listing)


def _question(homework: Homework, block: Block, number: int) -> Question:
    """With its author's points: settings.toml is applied whenever the outline is read."""
    prose = "\n\n".join(cell.source for cell in block.part("QUESTION") if cell.kind == "markdown")
    heading, _, prompt = prose.partition("\n")
    title = heading.removeprefix("### ")
    if block.written:
        points, rubric = block.config["points"], block.solution
    else:
        points = round(sum(case.points for case in written_cases(homework, block.name)), 6)
        rubric = ""
    return Question(block.name, title, points, prompt.strip(), rubric, number)


def _show_number_and_points(block: Block, question: Question, points: float) -> None:
    first = block.part("QUESTION")[0]
    heading = f"### Question {question.number}: {question.title} ({_points(points)})"
    first.source = first.source.replace(f"### {question.title}", heading, 1)


def _mark_the_answer(block: Block, cells: list[MasterCell]) -> None:
    """The grader finds a written answer by the text around it."""
    prose, closing = block.part("QUESTION")[-1], block.cells[-1]
    cells.insert(cells.index(prose) + 1, prose.with_text(written.START.format(name=block.name)))
    cells.insert(cells.index(closing), closing.with_text(written.END))


def _prepare_public_tests(block: Block) -> None:
    block.cells[0].source += "\npoints: 0"
    for test in block.part("TESTS"):
        if test.source.startswith("def test_format_only"):
            test.source = _FORMAT_ONLY + test.source


def _course_and_due_date(homework: Homework) -> str:
    facts = [f"**{homework.course_name}**"] if homework.course_name else []
    if due := homework.due:
        facts.append(f"Due {due:%A} {due.day} {due:%B %Y, %H:%M %Z}".strip())
    return f"\n\n{' · '.join(facts)}" if facts else ""


def _node(cell: MasterCell) -> Any:
    return _NEW_CELL[cell.kind](cell.source, metadata={"tags": cell.tags} if cell.tags else {})


def _summary(
    homework: Homework,
    questions: list[Question],
    points: dict[str, float],
    supplied: dict[str, str],
) -> str:
    by_staff = sum(points[question.name] for question in questions if question.written)
    total = _points(sum(points.values()))
    lines = [f"{homework.name}: {len(questions)} questions, {total} ({by_staff:g} marked by staff)"]
    for name in dict.fromkeys(homework.settings.omit):
        reason = (
            f", and its answer is given, as {supplied[name]} needs it" if name in supplied else ""
        )
        lines.append(f"  {name} is omitted{reason}")
    return "\n".join(lines)


def _points(points: float) -> str:
    return "1 point" if points == 1 else f"{points:g} points"
