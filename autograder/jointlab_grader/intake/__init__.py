"""From what the instructor points at to one `Work` per student. See docs/submissions.md."""

from jointlab_grader.intake.refusal import Refusal
from jointlab_grader.intake.roster import find_submissions, read_folder
from jointlab_grader.intake.submission import Submission

__all__ = ["Refusal", "Submission", "find_submissions", "read_folder"]
