"""How long a homework takes, by a fixed rule. docs/times.md states the same figures."""

from jointlab_grader.authoring.master.cells import Block, MasterCell

WORDS_PER_MINUTE = 150
MINUTES_PER_DEMONSTRATION = 1
MINUTES = {"choice": 4, "value": 6, "function": 12, "plot": 15, "written": 15}


def minutes(cells: list[MasterCell], questions: list[Block]) -> int:
    """For the cells and questions that students get, to the nearest ten minutes."""
    prose = [cell for cell in cells if cell.kind == "markdown" and cell.part != "SOLUTION"]
    reading = sum(len(cell.source.split()) for cell in prose) / WORDS_PER_MINUTE
    looking = MINUTES_PER_DEMONSTRATION * sum(cell.is_demonstration for cell in cells)
    answering = sum(MINUTES[_kind(question)] for question in questions)
    return max(10, 10 * round((reading + looking + answering) / 10))


def _kind(question: Block) -> str:
    tests = "\n".join(cell.source for cell in question.part("TESTS"))
    if question.written:
        return "written"
    if "check.plot(" in tests:
        return "plot"
    if "check.choice(" in tests or "check.matching(" in tests:
        return "choice"
    return "function" if f"def {question.name}(" in question.solution else "value"
