"""Puts each total into its gradebook row. A doubtful pair is reported, never made."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from jointlab_grader.classroom.outcome import Outcome
from jointlab_grader.model.scorecard import points_text
from jointlab_grader.platforms import PLATFORMS
from jointlab_grader.platforms.gradebook import Column
from jointlab_grader.platforms.matching import Matcher
from jointlab_grader.platforms.table import Row, parse_number


@dataclass
class Filling:
    points: dict[Row, float] = field(default_factory=dict)
    replaced: int = 0  # cells that held another number
    unmatched: list[Outcome] = field(default_factory=list)
    anonymous: int = 0  # students whose platform hides who they are


def fill(matcher: Matcher, column: Column, outcomes: Sequence[Outcome]) -> Filling:
    """Also tells each outcome what the gradebook knows: its lateness, or why it has no cell."""
    book, filling = matcher.book, Filling()
    pairs = [(outcome, matcher.rows(outcome.student)) for outcome in outcomes]
    # Only a total claims a row, so an unreadable file does not block the copy that mends it.
    claims: dict[Row, list[str]] = defaultdict(list)
    for outcome, rows in pairs:
        for row in rows if outcome.card.total is not None else ():
            claims[row].append(outcome.student.key)

    for outcome, rows in pairs:
        student, total = outcome.student, outcome.card.total
        numbers = ", ".join(str(row.number) for row in rows)
        if PLATFORMS[student.platform].is_anonymous(student):
            filling.anonymous += 1
        elif outcome.handin and not student.team and matcher.members(student):
            outcome.concerns.append(
                "Another team has its members too, so none has its mark. Remove one with --remove."
            )
        elif not rows:
            if outcome.handin or total is not None:
                filling.unmatched.append(outcome)
                outcome.concerns.append("Matches nobody in the gradebook.")
        elif not matcher.one_person(rows):
            outcome.concerns.append(
                f"Fits gradebook rows {numbers}, so none was filled. Say which with --teams."
            )
        else:
            if outcome.handin and outcome.late is None and book.late_rows is not None:
                outcome.late = rows[0] in book.late_rows
            if total is None or outcome.has_conflict:
                continue
            if rivals := [key for key in claims[rows[0]] if key != student.key]:
                outcome.concerns.append(
                    f"Shares gradebook row {numbers} with {', '.join(rivals)}, so it was not "
                    "filled. Remove one with --remove."
                )
            elif book.is_excused(rows[0], column):
                outcome.concerns.append(
                    f"The gradebook says {rows[0][column.index]}, which was left in place of "
                    f"{points_text(total)} points."
                )
            else:
                points = _scaled(matcher, column, outcome, total)
                filling.points |= dict.fromkeys(rows, points)
                filling.replaced += parse_number(rows[0][column.index]) not in (None, points)
    return filling


def _scaled(matcher: Matcher, column: Column, outcome: Outcome, total: float) -> float:
    maximum = matcher.book.maximum(column) or outcome.card.possible
    points = round(total * maximum / outcome.card.possible, 2)
    if points > maximum and matcher.book.has_ceiling:
        outcome.concerns.append(
            f"{matcher.book.platform.title()} takes no mark above {points_text(maximum)}, so the "
            f"upload has that in place of {points_text(points)}. Add the rest in its gradebook."
        )
        return maximum
    return points
