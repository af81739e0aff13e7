"""Learning platforms. Each has a module with its download, its gradebook and its feedback."""

from collections.abc import Sequence
from pathlib import Path

from jointlab_grader.intake.entries import Entry
from jointlab_grader.intake.roster import Download, Layout, Roster
from jointlab_grader.intake.submission import Submission
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.platforms.base import Platform
from jointlab_grader.platforms.blackboard import Blackboard
from jointlab_grader.platforms.brightspace import Brightspace
from jointlab_grader.platforms.canvas import Canvas
from jointlab_grader.platforms.gradebook import Gradebook, own_table
from jointlab_grader.platforms.gradescope import Gradescope
from jointlab_grader.platforms.moodle import Moodle
from jointlab_grader.platforms.table import Table

# By name. The empty name stands for plain files and a table of your own.
PLATFORMS = {
    platform.name: platform
    for platform in (Gradescope(), Blackboard(), Brightspace(), Canvas(), Moodle(), Platform())
}


def find_submissions(
    path: Path, homework: Homework, ignore: Path | None = None, layout: Layout | None = None
) -> list[Submission]:
    return Roster(homework, _named_by_platform, layout).find(path, ignore)


def _named_by_platform(entries: Sequence[Entry], homework: Homework) -> Download:
    """A student can name a file in any platform's way, so the one that fits most files counts."""
    readings = [platform.download(entries, homework) for platform in PLATFORMS.values()]
    # Canvas's names are the loosest, and other platforms' can fit them by chance.
    return min(readings, key=lambda r: (len(r[1]), not r[0], any(map(_from_canvas, r[0]))))


def _from_canvas(submission: Submission) -> bool:
    return submission.platform == Canvas.name


def read_gradebook(table: Table) -> Gradebook:
    if not table.body:
        raise UsageError(f"{table.path} lists no students")
    for row in table.body:
        if any(row.cells[len(table.header.cells) :]):
            raise UsageError(f"{table.path}, row {row.number}: it has more cells than the header")
    for platform in PLATFORMS.values():
        if book := platform.gradebook(table):
            return book
    return own_table(table)
