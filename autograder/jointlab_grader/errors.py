"""The errors that the command line turns into a message."""


class UsageError(Exception):
    """Something that the user can mend. It is printed as one line, without a traceback."""
