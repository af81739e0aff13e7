"""The self-contained HTML pages: a report for staff, and feedback for each student."""
