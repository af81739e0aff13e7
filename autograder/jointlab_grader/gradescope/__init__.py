"""Grades one submission in the container of Gradescope or of `otter grade`."""

from pathlib import PurePosixPath

# The Python that setup.sh installs. It is not under /root, which other users cannot enter.
PREFIX = PurePosixPath("/opt/jointlab")
PYTHON_VERSION = "3.15.1"
