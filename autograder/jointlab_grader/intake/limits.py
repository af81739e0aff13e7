"""How much a submission may hold. docs/submissions.md states the same figures."""

import time
from collections import Counter
from typing import NamedTuple

from jointlab_grader.intake.refusal import too_large

MB = 2**20

NOTEBOOK_BYTES = 64 * MB
TEXT_BYTES = 8 * MB  # a notebook without its outputs and pictures
SHOWN_BYTES = 16 * MB  # of a notebook with its outputs and pictures, kept for staff to see
SCRIPT_BYTES = 2 * MB
SCRIPT_LINES = 20_000
CELLS = 5_000
LINES = 100_000
JSON_DEPTH = 100
JSON_VALUES = 500_000

ZIP_DEPTH = 3
CLASS_ZIP_ENTRIES = 200_000
ZIP_INDEX_BYTES = 32 * MB
PATH_LENGTH = 1_000
PATH_DEPTH = 30

METADATA_BYTES = 512 * MB  # Gradescope's list of submissions
METADATA_KEPT = 2 * MB  # the same without stored results: about 10,000 students

HELPER_BYTES = 5 * MB
HELPERS_BYTES = 16 * MB
HELPERS = 200

CPU_SECONDS = 10


def json_values(data: bytes) -> int:
    """At most this many. Each costs about 100 bytes once parsed, so they are counted first."""
    return sum(map(data.count, b",[{"))


class Total(NamedTuple):
    """A limit on a whole submission, however many files and zips it is spread over."""

    most: int
    text: str


ZIPS = Total(25, "25 zips")
ZIP_ENTRIES = Total(100_000, "100,000 zip entries")
UNPACKED_ZIPS = Total(512 * MB, "512 MB of zips inside zips")
UNPACKED = Total(256 * MB, "256 MB of notebooks")
SCRIPTS = Total(8 * MB, "8 MB of scripts")
COPIES = Total(100, "100 copies of the homework")
FILES = Total(20_000, "20,000 files")
KEPT_TEXT = Total(TEXT_BYTES, "8 MB of text in copies of the homework")
KEPT_LINES = Total(2 * LINES, "200,000 lines in copies of the homework")


class ReadingBudget:
    """What reading one submission has used so far."""

    def __init__(self) -> None:
        self._used: Counter[Total] = Counter()
        self._deadline = time.thread_time() + CPU_SECONDS

    def left(self, total: Total) -> int:
        return total.most - self._used[total]

    def spend(self, total: Total, amount: int, file: str) -> None:
        if amount > self.left(total):
            raise too_large(file, f"takes the submission past the limit of {total.text}")
        if time.thread_time() > self._deadline:
            raise too_large(file, f"was not reached in the {CPU_SECONDS} s allowed for reading")
        self._used[total] += amount
