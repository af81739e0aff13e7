"""Loads otter's test files."""

from pathlib import Path
from typing import Any

from otter.test_files import ExceptionTestFile


def load_test_file(path: Path) -> Any:
    """Otter's own loader reads in the locale's encoding, which may not hold a hint's symbols."""
    return ExceptionTestFile.from_string(path.read_text(encoding="utf-8"), path=str(path))
