"""From files, folders and zips to one `Work` per student. See docs/submissions.md."""

from jointlab_grader.intake.reader import read_folder
from jointlab_grader.intake.refusal import Refusal
from jointlab_grader.intake.submission import Submission

__all__ = ["Refusal", "Submission", "read_folder"]
