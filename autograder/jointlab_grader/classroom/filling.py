"""Puts each total into its gradebook row. A doubtful pair is reported, never made."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from jointlab_grader.classroom.matching import Matcher
from jointlab_grader.classroom.outcome import Outcome
from jointlab_grader.classroom.table import Row, parse_number
from jointlab_grader.model.scorecard import plain


@dataclass
class Filling:
    points: dict[int, float] = field(default_factory=dict)  # by row number
    replaced: int = 0  # cells that held another number
    unmatched: list[Outcome] = field(default_factory=list)


def fill(matcher: Matcher, outcomes: Sequence[Outcome]) -> Filling:
    """Also tells each outcome what the gradebook knows: its lateness, or why it has no cell."""
    book, filling = matcher.book, Filling()
    pairs = [(outcome, matcher.rows(outcome.student)) for outcome in outcomes]
    # Only a total claims a row, so an unreadable file does not block the copy that mends it.
    claims: dict[Row, list[str]] = defaultdict(list)
    for outcome, rows in pairs:
        for row in rows if outcome.card.total is not None else ():
            claims[row].append(outcome.student.key)

    for outcome, rows in pairs:
        total, numbers = outcome.card.total, ", ".join(str(row.number) for row in rows)
        if not rows:
            if outcome.handin or total is not None:
                filling.unmatched.append(outcome)
                outcome.concerns.append("Matches nobody in the gradebook.")
            continue
        if not matcher.one_person(rows):
            outcome.concerns.append(f"Fits gradebook rows {numbers}, so none was filled.")
            continue
        if outcome.handin and outcome.late is None:
            outcome.late = book.is_late(rows[0])
        if total is None:
            continue
        if rivals := [key for key in claims[rows[0]] if key != outcome.student.key]:
            outcome.concerns.append(
                f"Shares gradebook row {numbers} with {', '.join(rivals)}, so it was not filled."
            )
        elif book.is_excused(rows[0]):
            outcome.concerns.append(
                f"The gradebook says {rows[0][book.column]}, which was left in place of "
                f"{plain(total)} points."
            )
        else:
            points = book.scaled(total, outcome.card.possible)
            filling.points |= {row.number: points for row in rows}
            filling.replaced += parse_number(rows[0][book.column]) not in (None, points)
    return filling
