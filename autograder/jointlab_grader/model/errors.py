"""The errors that the command line turns into a message."""


class UsageError(Exception):
    """Something that the user can mend. It is printed as one line, without a traceback."""


class GraderFault(Exception):
    """The grader could not do its work. This is never the student's zero."""
