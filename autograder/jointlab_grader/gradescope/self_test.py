"""Whether a homework's solution earns full marks."""

from jointlab_grader.model.course import Homework
from jointlab_grader.model.results import Result


def shortfalls(homework: Homework, result: Result) -> list[str]:
    """All that is amiss in the result of the solved notebook, graded with its public checks."""
    found = [result.message] if result.message else []
    for failure in result.cell_failures:
        found.append(f"cell {failure.number}: {failure.error}")
    for check in result.public_checks:
        found += [f"{check.name}, in its public test: {problem}" for problem in check.problems]
    for mark in result.marks:
        found += [f"{mark.name}: {step.problem}" for step in mark.steps if not step.passed]
    possible = sum(question.points for question in homework.automatic)
    if not found and abs(result.earned - possible) > 1e-4:
        found.append(f"it earns {result.earned:g} of {possible:g} points")
    return list(dict.fromkeys(found))
