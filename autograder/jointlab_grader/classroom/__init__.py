"""Everything that `jointlab grade` does around the grading of one notebook."""
